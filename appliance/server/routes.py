"""The routes of the joinstick protocol."""

from functools import partial

from aiohttp import web

from ..party import faces
from ..party.party import Party
from ..relay import limits
from ..relay.plain import PlainRoom
from . import http_link, qr, websocket
from .assets import SHARED, asset
from .box import Box
from .caching import NO_STORE

# An SVG opened as a page could run script; ours have none.
_IMAGE = SHARED | {"Content-Type": "image/svg+xml", "Content-Security-Policy": "default-src 'none'"}


def add_joinstick_routes(app: web.Application, box: Box) -> None:
    """All of `/joinstick/`, which each game's own origin serves too."""

    async def socket(request: web.Request) -> web.StreamResponse:
        return await websocket.serve(request, partial(box.relay.connect, client=box.client(request)))

    async def sdk(request: web.Request) -> web.StreamResponse:
        return asset(request, f"sdk/{request.match_info['name']}")

    async def web_file(request: web.Request) -> web.StreamResponse:
        return asset(request, request.match_info["path"])

    async def join_qr(request: web.Request) -> web.Response:
        # Whether a code has a QR gives the code away, so misses count as guesses.
        address, guesses = box.address(request), box.relay.guesses
        if guesses.is_blocked(address):
            raise web.HTTPTooManyRequests(text="Too many wrong codes. Wait a minute.", headers=SHARED)
        table = box.relay.find(request.query.get("room"))
        if not isinstance(table, PlainRoom | Party):
            guesses.note_failure(address, box.relay.now)
            raise web.HTTPNotFound(text="No room has that code.", headers=SHARED)
        size = len(table.room.slots) if isinstance(table, PlainRoom) else limits.SLOTS
        slot = request.query.get("slot")
        if slot and slot not in map(str, range(1, size + 1)):
            raise web.HTTPNotFound(text="That room has no such slot.", headers=SHARED)
        url = f"{table.join_base or box.join_base(request)}/j/{table.code}" + (f"/{slot}" if slot else "")
        return web.Response(body=qr.svg(url), headers=_IMAGE | NO_STORE)

    async def face(request: web.Request) -> web.Response:
        profile = box.parties.profiles.find(request.match_info["id"])
        if profile is None:
            raise web.HTTPNotFound(headers=SHARED)
        picture = faces.as_svg(profile.art, profile.skin).encode()
        return web.Response(body=picture, headers=_IMAGE | {"Cache-Control": "max-age=86400"})

    app.router.add_get("/joinstick/ws", socket)
    app.router.add_get("/joinstick/qr.svg", join_qr)
    app.router.add_get("/joinstick/faces/{id:[0-9a-f-]{36}}.svg", face)
    http_link.add_routes(app, box)
    app.router.add_get(r"/joinstick/{name:(?:host|client)\.(?:js|d\.ts)}", sdk)
    app.router.add_get("/joinstick/{path:[a-z]+/.+}", web_file)


def add_page(app: web.Application, page: str, *paths: str) -> None:
    async def handler(request: web.Request) -> web.StreamResponse:
        return asset(request, page)

    for path in paths:
        app.router.add_get(path, handler)


def add_pad_routes(app: web.Application) -> None:
    paths = ("/j", "/j/{code}", "/j/{code}/{slot}")
    add_page(app, "pad/index.html", *paths, *(f"{path}/" for path in paths))
    add_page(app, "llms.txt", "/llms.txt")

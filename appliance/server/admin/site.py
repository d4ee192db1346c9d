"""The admin page's own origin. Every route needs the owner's token, unless it is named in `OPEN`."""

import asyncio
import errno
import time

from aiohttp import web
from aiohttp.typedefs import Handler
from msgspec import Struct

from ...admin.errors import AdminError
from ...admin.settings import BadSetting
from ..addresses import is_this_machine, plain
from ..assets import asset
from ..box import Box
from . import Door, backup, games, party, system
from .context import Admin, decode, reply, token_of

OPEN = ("page", "asset", "sign_in", "download")  # the last asks for a ticket instead
_MOST_BYTES = 8 << 20  # of a request that is read into memory: the list of a folder's files
_MOST_SIGN_IN_BYTES = 1024
_HEADERS = {
    # Covers and faces come from the main origin, where a stranger's SVG can do no harm.
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data: http: https:; "
    "frame-ancestors 'none'; base-uri 'none'; form-action 'none'; object-src 'none'",
    "X-Frame-Options": "DENY",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


class _SignIn(Struct):
    password: str


def _refusal(status: int, text: str) -> web.Response:
    return reply({"error": text}, status)


def make_app(box: Box, door: Door) -> web.Application:
    admin = Admin(box, door)
    gate = admin.gate
    is_local_only = box.options.public_url and not box.options.admin_host

    @web.middleware
    async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
        own = f"http://{request.host}"
        if request.headers.get("Origin", own) != own:
            return _refusal(403, "Only the admin page itself may ask that.")
        if is_local_only and not is_this_machine(request.url.host or ""):
            return _refusal(403, "The admin page opens only on the server's own machine.")
        if request.match_info.route.name not in OPEN and not gate.admits(token_of(request), time.monotonic()):
            return _refusal(401, "Sign in first.")
        try:
            return await handler(request)
        except BadSetting as error:
            return reply({"error": str(error), "key": error.key}, error.status)
        except AdminError as error:
            return _refusal(error.status, str(error))
        except OSError as error:
            if error.errno == errno.ENOSPC:
                return _refusal(507, "The card is full. Remove a game, or use a larger card.")
            return _refusal(500, f"The box could not do that: {error.strerror or error}.")

    async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        response.headers.pop("Access-Control-Allow-Origin", None)

    async def page(request: web.Request) -> web.StreamResponse:
        return asset(request, "admin/index.html")

    async def own_file(request: web.Request) -> web.StreamResponse:
        return asset(request, request.match_info["path"])

    guessing = asyncio.Lock()

    async def sign_in(request: web.Request) -> web.Response:
        # Another origin cannot send this type unasked, so no game can use up the owner's guesses.
        if request.content_type != "application/json":
            return _refusal(415, "Send application/json.")
        body = await request.clone(client_max_size=_MOST_SIGN_IN_BYTES).read()
        typed, address = decode(body, _SignIn).password, plain(request.remote or "")
        async with guessing:  # one at a time, so that none slips past the limit or reads the card in vain
            if not gate.may_guess(address, time.monotonic()):
                return _refusal(429, "Too many wrong passwords. Wait a minute, then try again.")
            token = gate.sign_in(typed, await asyncio.to_thread(door.password), address, time.monotonic())
        if token:
            return reply({"token": token})
        return _refusal(403, "Wrong password. The admin page has its own, which is not the Wi-Fi's.")

    async def sign_out(request: web.Request) -> web.Response:
        gate.sign_out(token_of(request))
        return reply({})

    app = web.Application(middlewares=[guard], client_max_size=_MOST_BYTES)
    app.on_response_prepare.append(add_headers)
    add = app.router.add_route
    add("GET", "/", page, name="page")
    add("GET", r"/joinstick/{path:(?:admin|launcher|shim)/[a-z-]+\.(?:js|css|svg)}", own_file, name="asset")
    add("POST", "/api/sign-in", sign_in, name="sign_in")
    add("POST", "/api/sign-out", sign_out)
    for part in (games, party, system, backup):
        part.add_routes(app, admin)
    return app

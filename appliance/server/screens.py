"""The launcher's routes: its page, what it says of the box, and its claim to a party."""

import asyncio
import secrets
from contextlib import suppress
from typing import Literal

import msgspec
from aiohttp import web

from ..party.party import Party
from ..relay.wire import Refused
from ..status import Wifi
from ..version import VERSION
from . import qr
from .addresses import is_this_machine
from .bodies import read_json
from .box import Box
from .caching import NO_STORE
from .routes import add_page
from .status import party_table

TAKEOVER_WAIT = 30.0


class _Claim(msgspec.Struct):
    key: str | None = None
    secret: str | None = None
    want: Literal["new", "takeover"] | None = None


def _from_loopback(box: Box, request: web.Request) -> bool:
    """A tunnel arrives from loopback too, and so does a page that a rebound name has led here."""
    return (
        not box.options.public_url
        and is_this_machine(box.address(request))
        and is_this_machine(request.url.host or "")
    )


def _is_local(box: Box, request: web.Request, secret: str | None) -> bool:
    if box.options.kiosk_secret is None:
        return _from_loopback(box, request)
    with suppress(OSError):
        expected = box.options.kiosk_secret.read_bytes().strip()
        return bool(expected) and secrets.compare_digest(expected, (secret or "").encode())
    return False


def _wifi_for(box: Box, request: web.Request) -> Wifi | None:
    """Only the box's own screens, and those that are on the Wi-Fi already, learn its password."""
    with suppress(ValueError):  # a Host header that names no host
        if box.board.is_on_wifi(box.address(request)) or _from_loopback(box, request):
            return box.board.wifi
    return None


async def _leader_agrees(party: Party) -> bool:
    if party.leader is None or party.leader.pad is None:
        return True
    if party.takeover:
        return False
    answer: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
    party.takeover = answer.set_result
    party.sync()
    try:
        await asyncio.wait([answer], timeout=TAKEOVER_WAIT)
        return answer.done() and answer.result()
    finally:
        party.takeover = None
        party.sync()


def _refusal(status: int, error: str) -> web.Response:
    return web.json_response({"error": error}, status=status)


def setup(app: web.Application, box: Box) -> None:
    parties = box.parties

    async def about(request: web.Request) -> web.Response:
        wifi = _wifi_for(box, request)
        tables = [] if box.options.public_url else [party_table(party, "") for party in parties]
        body = {
            "version": VERSION,
            "address": box.join_base(request),
            "wifi": wifi and {"name": wifi.name, "password": wifi.password, "capacity": wifi.capacity},
            "notices": msgspec.to_builtins(box.board.notices),
            "parties": [
                {"code": t.code, "players": t.players, "game": t.game, "hasScreen": t.has_screen}
                for t in tables
            ],
        }
        return web.json_response(body, headers=NO_STORE)

    async def wifi_qr(request: web.Request) -> web.Response:
        wifi = _wifi_for(box, request)
        if wifi is None:
            raise web.HTTPNotFound
        return web.Response(body=qr.svg(wifi.qr), content_type="image/svg+xml", headers=NO_STORE)

    async def claim(request: web.Request) -> web.Response:
        # Another origin cannot send this type without asking first, so no game or web page can claim a party.
        if request.content_type != "application/json":
            raise web.HTTPUnsupportedMediaType(text="Send application/json.")
        wish = await read_json(request, _Claim)
        party = None if wish.want else parties.by_key(wish.key)
        if party is None:
            party = parties.home
            if party is None or wish.want == "new":
                try:
                    party = parties.start_another(box.address(request))
                except Refused as refusal:
                    return _refusal(503, refusal.code)
            elif parties.has_screen(party):
                if wish.want is None:
                    return _refusal(409, "has-screen")
                if not await _leader_agrees(party):
                    return _refusal(403, "refused")
            party.give_screen(_is_local(box, request, wish.secret))
        await box.store.flush()
        return web.json_response({"key": party.key, "code": party.code, "local": party.local})

    app.router.add_get("/api/box", about)
    app.router.add_get("/api/wifi.svg", wifi_qr)
    app.router.add_post("/api/screen", claim)
    add_page(app, "launcher/index.html", "/", "/play/{id}")

"""The captive portal: answers phones' probes, and leads each new guest to the party."""

import asyncio
import re
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

from ..hotspot import lan, probes
from ..hotspot.devices import Device, recognise
from ..hotspot.guests import Guests, mac_of
from ..status import Table
from . import addresses, status
from . import portal_pages as pages
from .box import Box, boot_id
from .caching import NO_STORE
from .portal_network import NetworkView

_REFRESH = 1.0
_SIGNS_OF_PLAY = ("/j/", "/api/screen/", "/joinstick/ws/")
_ARP_TABLE = Path("/proc/self/net/arp")


class _Stored(msgspec.Struct):
    boot: str  # the times are those of the monotonic clock, which starts anew at power-on
    released: dict[str, float]


def _host(request: web.Request) -> str:
    header = request.headers.get("Host", "").lower()
    return addresses.plain(re.sub(r":\d*$", "", header).strip("[]").rstrip("."))


def _device(request: web.Request) -> Device:
    return recognise(request.headers.get("User-Agent", ""))


class Portal:
    def __init__(self, box: Box) -> None:
        self._box = box
        stored = box.store.read("portal", _Stored)
        self.guests = Guests(stored.released if stored and stored.boot == boot_id() else {})
        self.network = NetworkView(box, self.guests)

    def _guest(self, address: str) -> str:
        with suppress(OSError):
            return mac_of(address, _ARP_TABLE.read_text()) or address
        return address

    def _covers(self, address: str) -> bool:
        return self._box.options.portal or self._box.board.is_on_wifi(address)

    def _is_released(self, request: web.Request) -> bool:
        guest = self._guest(self._box.address(request))
        return self.network.is_quiet or self.guests.is_released(guest, time.monotonic())

    def release(self, address: str, has_arrived: bool = False) -> None:
        if self._covers(address):
            guest = self._guest(address)
            if self.guests.release(guest, time.monotonic()):
                self._box.store.save("portal", _Stored(boot_id(), self.guests.released))
            if has_arrived:
                self.guests.arrived(guest)

    def _is_ours(self, host: str, request: web.Request) -> bool:
        reached = addresses.plain(request.get_extra_info("sockname", ("",))[0])
        names = (reached, lan.ADDRESS, f"{lan.HOST_NAME}.local")
        public = self._box.options.public_url
        return host != lan.PROBE_ADDRESS and (
            host in names
            or addresses.is_this_machine(host)
            or bool(public and host == urlsplit(public).hostname)
        )

    @web.middleware
    async def intercept(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        address = self._box.address(request)
        if self._covers(address):
            host = _host(request)
            if not self._is_ours(host, request):
                return self._answer_for(host, request)
            if f"{request.path}/".startswith(_SIGNS_OF_PLAY):
                self.release(address, has_arrived=True)
        return await handler(request)

    def _answer_for(self, host: str, request: web.Request) -> web.Response:
        """The answer to a request that was meant for the internet."""
        reply = probes.reply(host, request.path, request.headers.get("User-Agent", ""))
        is_released = self._is_released(request)
        if reply and (is_released or reply.even_when_new):
            headers = NO_STORE | dict(reply.headers)
            return web.Response(
                status=reply.status, body=reply.body, content_type=reply.content_type, headers=headers
            )
        return pages.redirect(self.network.base(request) + ("/" if is_released else "/welcome"))

    def _tables(self) -> tuple[Table, ...]:
        """The parties to choose from. An idle home party is no choice while others are playing."""
        if self._box.options.public_url:
            return ()
        tables = tuple(status.party_table(party, "") for party in self._box.parties)
        return tuple(table for table in tables if table.has_screen or table.players) or tables[:1]

    def _pad_url(self, request: web.Request) -> str:
        tables = self._tables()
        path = "/welcome/parties" if len(tables) > 1 else f"/j/{tables[0].code}" if tables else "/j"
        return self.network.base(request) + path

    async def welcome(self, request: web.Request) -> web.Response:
        device = _device(request)
        if device.shape == "tv":
            return await self.screen(request)
        if not self._is_released(request):
            go_on_to = "/welcome/join" if device.stays_open else None
            return pages.page(device.shape, self.network.base(request), go_on_to=go_on_to)
        if device.window == "apple":
            return await self.join(request)
        # Android hands the browser this address, whichever link was tapped in its window.
        is_phone = device.shape == "phone"
        return pages.redirect(self._pad_url(request) if is_phone else self.network.base(request) + "/")

    async def join(self, request: web.Request) -> web.Response:
        self.release(self._box.address(request))
        device = _device(request)
        if device.window is None:
            return pages.redirect(self._pad_url(request))
        name = "android" if device.window == "android" else f"apple-{device.shape}"
        return pages.page(name, self.network.base(request), play=self._pad_url(request))

    async def screen(self, request: web.Request) -> web.Response:
        self.release(self._box.address(request))
        if _device(request).window == "apple":
            return await self.join(request)
        return pages.redirect(self.network.base(request) + "/")

    async def parties(self, request: web.Request) -> web.Response:
        tables = self._tables()
        return pages.choice(tables) if len(tables) > 1 else pages.redirect(self._pad_url(request))


def setup(app: web.Application, box: Box) -> None:
    path = box.options.network
    if not (path or box.options.portal):
        return
    portal = Portal(box)
    app.middlewares.insert(0, portal.intercept)  # before a --static file could answer a probe
    app.router.add_get("/welcome", portal.welcome)
    for handler in (portal.join, portal.screen, portal.parties):
        app.router.add_get(f"/welcome/{handler.__name__}", handler)
    box.on_pad.append(lambda address: portal.release(address, has_arrived=True))
    if path is None:
        return
    if not box.options.public_url:
        box.own_base, box.join_base = portal.network.own_base, portal.network.base

    async def follow(path: Path) -> None:
        while True:
            await asyncio.sleep(_REFRESH)
            portal.network.refresh(path, time.monotonic())

    async def following(app: web.Application) -> AsyncIterator[None]:
        portal.network.refresh(path, time.monotonic())
        task = asyncio.create_task(follow(path))
        yield
        task.cancel()

    app.cleanup_ctx.append(following)

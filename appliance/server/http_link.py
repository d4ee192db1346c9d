"""The same messages over plain HTTP, for phones that cannot open a WebSocket.

Each direction counts its messages, so a request that is lost can be repeated with none lost or doubled.
"""

import asyncio
import secrets

import msgspec
from aiohttp import web

from ..relay import limits
from .box import Box
from .caching import NO_STORE
from .websocket import UNSENT_BYTES

_HEADERS = {"Access-Control-Allow-Origin": "*", **NO_STORE}
_KEPT_AFTER_CLOSE = 10.0  # so that the pad can still fetch the error that says why


class _HttpLink:
    def __init__(self, box: Box, request: web.Request) -> None:
        self.id = secrets.token_hex(16)
        self._links = box.http_links
        self._outbox: list[bytes] = []
        self._outbox_bytes = 0
        self._acknowledged = 0
        self._received = 0
        self._closed: str | None = None
        self._news = asyncio.Event()
        self.peer = box.relay.connect(self, box.client(request))
        self._links[self.id] = self

    def send(self, data: bytes, /) -> None:
        if self._closed:
            return
        self._outbox.append(data)
        self._outbox_bytes += len(data)
        self._news.set()
        if self._outbox_bytes > UNSENT_BYTES:
            self.close("not-reading")
            asyncio.get_running_loop().call_soon(self.peer.closed, False)

    def close(self, reason: str, /) -> None:
        if not self._closed:
            self._closed = reason
            self._news.set()
            asyncio.get_running_loop().call_later(_KEPT_AFTER_CLOSE, self._links.pop, self.id)

    def receive(self, start: int, lines: list[bytes]) -> None:
        if start > self._received:
            raise web.HTTPConflict(text=f"message {self._received} comes next", headers=_HEADERS)
        for line in lines[self._received - start :]:
            self._received += 1
            if len(line) > limits.MESSAGE_BYTES:
                self.peer.disconnect("too-big")
            self.peer.receive(line)

    async def poll(self, start: int) -> dict[str, object]:
        """The relay pings every two seconds, so this never waits for longer."""
        if not 0 <= start - self._acknowledged <= len(self._outbox):
            raise web.HTTPConflict(text=f"message {self._acknowledged} comes next", headers=_HEADERS)
        del self._outbox[: start - self._acknowledged]
        self._acknowledged, self._outbox_bytes = start, sum(map(len, self._outbox))
        if not self._outbox and not self._closed:
            self._news.clear()
            await self._news.wait()
        # A later poll may have moved on while this one waited; then nobody is reading this answer.
        current = self._outbox if start == self._acknowledged else []
        reply: dict[str, object] = {"messages": [msgspec.Raw(data) for data in current]}
        return reply | {"closed": self._closed} if self._closed else reply


def _json(value: object) -> web.Response:
    return web.Response(body=msgspec.json.encode(value), content_type="application/json", headers=_HEADERS)


def _count(request: web.Request) -> int:
    text = request.query.get("from", "0")
    if not (text.isascii() and text.isdigit() and len(text) < 16):
        raise web.HTTPBadRequest(text="`from` counts messages", headers=_HEADERS)
    return int(text)


def add_routes(app: web.Application, box: Box) -> None:
    def find(request: web.Request) -> _HttpLink:
        link: _HttpLink | None = box.http_links.get(request.match_info["id"])
        if link is None:
            raise web.HTTPNotFound(headers=_HEADERS)
        return link

    async def open_link(request: web.Request) -> web.Response:
        return _json({"id": _HttpLink(box, request).id})

    async def receive(request: web.Request) -> web.Response:
        find(request).receive(_count(request), (await request.read()).splitlines())
        return web.Response(status=204, headers=_HEADERS)

    async def poll(request: web.Request) -> web.Response:
        return _json(await find(request).poll(_count(request)))

    async def close(request: web.Request) -> web.Response:
        link = find(request)
        link.close("closed")
        link.peer.closed(request.query.get("code") == "1000")
        return web.Response(status=204, headers=_HEADERS)

    app.router.add_post("/joinstick/http", open_link)
    app.router.add_post("/joinstick/http/{id}", receive)
    app.router.add_get("/joinstick/http/{id}", poll)
    app.router.add_post("/joinstick/http/{id}/close", close)

"""A game's connection: JSON lines or a WebSocket, told apart by the first four bytes."""

import asyncio
import socket
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import cast

from aiohttp import WSMsgType, web

from appliance.gamenight.door import Door
from appliance.gamenight.unread import Unread

LARGEST_MESSAGE = 1 << 20
MOST_CONNECTIONS = 8
USUAL_UNREAD = 4096  # what gathers between two looks of a game that is keeping up


class Listener:
    def __init__(self, door: Door, diagnostics: socket.socket) -> None:
        self.door = door
        self.diagnostics = diagnostics
        self.transports: set[asyncio.Transport] = set()
        self._server: asyncio.Server | None = None

    async def serve(self, listening: socket.socket) -> None:
        listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # each connection inherits it
        self._server = await asyncio.get_running_loop().create_server(
            lambda: _Connection(self), sock=listening
        )

    def close(self) -> None:
        if self._server:
            self._server.close()
        for transport in list(self.transports):
            transport.abort()


class _Connection(asyncio.Protocol):
    _transport: asyncio.Transport
    _lines: "_Lines"

    def __init__(self, listener: Listener) -> None:
        self._listener = listener
        self._opening = b""
        self._read: Callable[[bytes], None] = self._choose_framing
        self._http: asyncio.Protocol | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._listener.transports.add(self._transport)
        self._lines = _Lines(self._transport, self._listener)
        self._listener.door.receive(self._lines, b"")
        if len(self._listener.transports) > MOST_CONNECTIONS:
            self._transport.abort()

    def data_received(self, data: bytes) -> None:
        self._read(data)

    def connection_lost(self, error: Exception | None) -> None:
        self._listener.transports.discard(self._transport)
        if self._http:
            self._http.connection_lost(error)
        else:
            self._listener.door.closed(self._lines)

    def _choose_framing(self, data: bytes) -> None:
        self._opening += data
        if len(self._opening) < 4:
            return
        if self._opening.startswith(b"GET "):
            self._http = web.Server(_WebSocket(self._transport, self._listener).serve, access_log=None)()
            self._http.connection_made(self._transport)
            self._read = self._http.data_received
        else:
            self._read = self._lines.read
        self._read(self._opening)


class _Framing:
    def __init__(self, transport: asyncio.Transport, listener: Listener) -> None:
        self._transport = transport
        self._door = listener.door
        game = transport.get_extra_info("peername") or ("0.0.0.0", 0)  # None if it has gone already
        self._unread = Unread(listener.diagnostics, game, transport.get_extra_info("sockname"))

    @property
    def backlog(self) -> int:
        if self._transport.is_closing():
            return 0
        return self._transport.get_write_buffer_size() + max(0, self._unread() - USUAL_UNREAD)


class _Lines(_Framing):
    def __init__(self, transport: asyncio.Transport, listener: Listener) -> None:
        super().__init__(transport, listener)
        self._unfinished = bytearray()

    def send(self, message: bytes) -> None:
        if not self._transport.is_closing():
            self._transport.write(message + b"\n")

    def close(self) -> None:
        self._transport.close()

    def read(self, data: bytes) -> None:
        for piece in data.splitlines(keepends=True):
            self._unfinished += piece
            if len(self._unfinished) > LARGEST_MESSAGE:
                self._door.fail("sent a message of more than 1 MB")
                self._transport.abort()
            if self._transport.is_closing():
                return
            if piece.endswith(b"\n"):
                line, self._unfinished = bytes(self._unfinished), bytearray()
                self._door.receive(self, line.strip())


class _WebSocket(_Framing):
    def __init__(self, transport: asyncio.Transport, listener: Listener) -> None:
        super().__init__(transport, listener)
        self._socket = web.WebSocketResponse(autoping=False, compress=False, max_msg_size=LARGEST_MESSAGE)
        self._outbox: deque[bytes] = deque()
        self._closing = False
        self._wake = asyncio.Event()

    def send(self, message: bytes) -> None:
        self._outbox.append(message)
        self._wake.set()

    def close(self) -> None:
        self._closing = True
        self._wake.set()

    async def serve(self, request: web.BaseRequest) -> web.StreamResponse:
        await self._socket.prepare(request)
        writer = asyncio.create_task(self._write())
        try:
            async for packet in self._socket:
                if packet.type is WSMsgType.ERROR:
                    self._door.fail("sent a WebSocket message that is broken, or larger than 1 MB")
                if self._closing or self._transport.is_closing():
                    break
                self._door.receive(self, packet.data.encode() if packet.type is WSMsgType.TEXT else b"")
                if packet.type is WSMsgType.PING:
                    await self._socket.pong(packet.data)
        except ConnectionError:
            pass
        finally:
            self._door.closed(self)
            self.close()
            await writer
        return self._socket

    async def _write(self) -> None:
        # aiohttp is never told that the transport is full, so sending does not wait: what the game
        # leaves unread gathers in the transport, where `backlog` sees it.
        with suppress(ConnectionError):
            while self._outbox or not self._closing:
                if self._outbox:
                    await self._socket.send_frame(self._outbox.popleft(), WSMsgType.TEXT)
                else:
                    await self._wake.wait()
                    self._wake.clear()
            await self._socket.close()

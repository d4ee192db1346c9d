"""The WebSocket transport.

aiohttp reads the upgrade request, and then lends its connection to picows, whose frame parser costs
far less. picows has no public way to adopt a connection, so its protocol class is built directly here,
and its version is pinned.
"""

import asyncio
import logging
import socket
import struct
import sys
from collections.abc import Callable
from functools import lru_cache, partial
from time import perf_counter
from typing import cast

from aiohttp import web
from picows import WSAutoPingStrategy, WSCloseCode, WSFrame, WSListener, WSMsgType, WSTransport
from picows.picows import WSProtocol  # type: ignore[attr-defined]

from ..relay import limits
from ..relay.peer import Link, Peer
from .backlog import Backlog

FATAL_ERROR = cast(WSCloseCode, 4000)
# A client with this much still unread, beyond the kernel's own buffers, is dropped.
UNSENT_BYTES = 1 << 20
_READ_BYTES = 1 << 13
_BURST_BYTES = 1 << 10  # more than this in one read waits its turn
_CLOSE_WAIT = 2.0
_NEVER_SENT = (0, 1006)  # close codes that picows lets through, against RFC 6455, 7.4.1
# aiohttp has checked the real request. picows gets a plain one: it refuses Firefox's `keep-alive, Upgrade`.
_HANDSHAKE = (
    b"GET / HTTP/1.1\r\nHost: joinstick\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: %b\r\n\r\n"
)
_CROWDED = 0.0005  # seconds
_TEXT = WSMsgType.TEXT

# picows logs each client's protocol errors, which that client is told of and the host need not be.
_log = logging.getLogger(__name__)
_log.addFilter(lambda record: record.exc_info is not None)


@lru_cache(maxsize=512)
def _head(size: int) -> bytes:
    """The header of a server's text frame (RFC 6455, 5.2). picows can only write frames one at a time."""
    if size < 126:
        return struct.pack("!BB", 0x81, size)
    return struct.pack("!BBH", 0x81, 126, size) if size < 1 << 16 else struct.pack("!BBQ", 0x81, 127, size)


class _Protocol(WSProtocol):  # type: ignore[misc]
    def keep_reads_small(self, tcp: asyncio.Transport) -> None:
        """picows parses all of a read at once, and would grow its reads to megabytes under a flood."""
        if "get_buffer" not in vars(self):
            self.get_buffer = self._small_buffer
            tcp.set_protocol(self)  # uvloop looks the method up only here

    def _small_buffer(self, size_hint: int) -> memoryview:
        return cast(memoryview, WSProtocol.get_buffer(self, size_hint))[:_READ_BYTES]


class _Socket(WSListener):
    """Both picows's listener and the relay's link."""

    __slots__ = (
        *("_backlog", "_batch", "_closing", "_connect", "_fragments", "_is_text"),
        *("_loop", "_peer", "_tcp", "_waiting", "_written_at", "_ws"),
    )

    def __init__(self, connect: Callable[[Link], Peer]) -> None:
        self._connect = connect
        self._fragments: bytearray | None = None
        self._is_text = False
        self._closing = False
        self._loop = asyncio.get_running_loop()
        self._batch: list[bytes] = []
        self._written_at = 0.0

    def on_ws_connected(self, transport: WSTransport) -> None:
        self._ws = transport
        self._tcp = transport.underlying_transport
        self._tcp.set_write_buffer_limits(UNSENT_BYTES)
        self._backlog = Backlog(self._tcp)
        self._waiting = self._backlog.waiting
        self._peer = self._connect(self)

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        kind, data = frame.msg_type, frame.get_payload_as_bytes()
        is_burst = frame.tail_size + len(data) > _BURST_BYTES
        if is_burst and not self._tcp.is_closing():
            cast(_Protocol, self._tcp.get_protocol()).keep_reads_small(self._tcp)
        if frame.rsv1 or frame.rsv2 or frame.rsv3:
            self._backlog.add(partial(self._fail, WSCloseCode.PROTOCOL_ERROR))
        elif (
            kind is _TEXT
            and frame.fin
            and self._fragments is None
            and data.isascii()
            and not (is_burst or self._waiting)
        ):
            self._peer.receive(data)
        elif kind == WSMsgType.CLOSE:
            is_bad = data and int.from_bytes(data[:2]) in _NEVER_SENT
            code = WSCloseCode.PROTOCOL_ERROR if is_bad else frame.get_close_code()
            self._backlog.add(partial(self._answer_close, code))
        elif kind == WSMsgType.PING:
            self._backlog.add(partial(self._answer_ping, data))
        elif kind != WSMsgType.PONG:
            self._backlog.add(partial(self._take_fragment, kind, data, frame.fin))

    def _take_fragment(self, kind: WSMsgType, data: bytes, is_last: bool) -> None:
        if (kind == WSMsgType.CONTINUATION) != (self._fragments is not None):
            self._fail(WSCloseCode.PROTOCOL_ERROR)
            return
        if self._fragments is None:
            self._fragments, self._is_text = bytearray(), kind == _TEXT
        self._fragments += data
        if len(self._fragments) > limits.MESSAGE_BYTES:
            self._fragments = None
            self._fail(WSCloseCode.MESSAGE_TOO_BIG)
        elif is_last:
            whole, self._fragments = bytes(self._fragments), None
            (self._take_text if self._is_text else self._peer.receive_binary)(whole)

    def _take_text(self, data: bytes) -> None:
        try:
            data.decode()
        except UnicodeDecodeError:
            self._fail(WSCloseCode.INVALID_TEXT)
        else:
            self._peer.receive(data)

    def _answer_ping(self, data: bytes) -> None:
        self._flush()
        if not self._closing:
            self._ws.send_pong(data)

    def _answer_close(self, code: WSCloseCode) -> None:
        self._send_close(code or WSCloseCode.OK, "")
        self._peer.closed(code == WSCloseCode.OK)
        self._tcp.close()

    def on_ws_disconnected(self, transport: WSTransport) -> None:
        self._closing = True
        self._backlog.add(partial(self._peer.closed, False))

    def round_trip(self) -> float | None:
        """In seconds, as Linux measures it: `tcpi_rtt` in `struct tcp_info`."""
        if sys.platform != "linux" or self._tcp.is_closing():
            return None
        info = self._tcp.get_extra_info("socket").getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, 72)
        return int.from_bytes(info[68:], sys.byteorder) / 1e6

    def pause_writing(self) -> None:
        self._closing = True
        self._tcp.abort()

    def send(self, data: bytes, /) -> None:
        """A lone message leaves at once. Those that crowd behind it share a write, after this loop turn."""
        if not self._batch:
            now = perf_counter()
            if now - self._written_at > _CROWDED:
                self._written_at = now
                if not self._closing:
                    self._ws.send(_TEXT, data)
                return
            self._loop.call_soon(self._flush)
        self._batch.append(data)

    def _flush(self) -> None:
        batch, self._batch = self._batch, []
        if batch and not self._closing and not self._tcp.is_closing():
            self._tcp.write(b"".join([_head(len(data)) + data for data in batch]))
            self._written_at = perf_counter()

    def close(self, reason: str, /) -> None:
        if reason == "timeout":
            self._closing = True
            self._tcp.abort()
        else:
            self._send_close(WSCloseCode.GOING_AWAY if reason == "shutdown" else FATAL_ERROR, reason)

    def _fail(self, code: WSCloseCode) -> None:
        self._send_close(code, "")
        self._peer.closed(False)

    def _send_close(self, code: WSCloseCode, reason: str) -> None:
        """The client gets a moment to read it and answer: closing first could reset what is in flight."""
        self._flush()
        if not self._closing:
            self._closing = True
            self._ws.send_close(code, reason)
            self._loop.call_later(_CLOSE_WAIT, self._tcp.abort)


async def serve(request: web.Request, connect: Callable[[Link], Peer]) -> web.StreamResponse:
    tcp = request.transport
    if tcp is None or not web.WebSocketResponse().can_prepare(request):
        raise web.HTTPUpgradeRequired(
            text="This address is for WebSockets.", headers={"Upgrade": "websocket"}
        )
    protocol = _Protocol(
        host_port=None,
        ws_path=None,
        is_client_side=False,
        ws_listener_factory=lambda _: _Socket(connect),
        logger=logging.LoggerAdapter(_log),
        disconnect_on_exception=True,
        websocket_handshake_timeout=None,
        enable_auto_ping=False,
        auto_ping_idle_timeout=0,
        auto_ping_reply_timeout=0,
        auto_ping_strategy=WSAutoPingStrategy.PING_WHEN_IDLE,
        enable_auto_pong=False,  # a flood of pings waits its turn too
        max_frame_size=limits.MESSAGE_BYTES,
        extra_headers=None,
        read_buffer_init_size=2048,
    )
    handshake = _HANDSHAKE % request.headers["Sec-WebSocket-Key"][:100].encode()
    http = tcp.get_protocol()
    tcp.set_protocol(protocol)
    try:
        protocol.connection_made(tcp)
        protocol.get_buffer(-1)[: len(handshake)] = handshake
        protocol.buffer_updated(len(handshake))
        await protocol.transport.wait_disconnected()
    finally:
        tcp.abort()
        http.connection_lost(None)
    return web.Response(status=101)  # for the access log: the connection is gone

"""What one rude client costs a party of eight. Each kind reconnects whenever it is dropped."""

import json
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress

from ._contest import meanwhile, number, ours, play, row

LONGEST_RUN = 60


def frame(text: str) -> bytes:
    size = len(text)
    length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
    return b"\x81" + length + bytes(4) + text.encode()


def connect(port: int) -> socket.socket:
    return socket.create_connection(("127.0.0.1", port), 10, ("127.9.9.9", 0))


def upgrade(port: int, first: dict[str, object]) -> tuple[socket.socket, bytes]:
    sock = connect(port)
    sock.sendall(
        b"GET /joinstick/ws HTTP/1.1\r\nHost: rude\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
        b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
    )
    sock.recv(4096)
    sock.sendall(frame(json.dumps({"v": 1, **first})))
    return sock, sock.recv(4096)


def discard(sock: socket.socket) -> None:
    with suppress(OSError):
        while sock.recv(1 << 20):
            pass


def flood(message: str, host_reads: bool = True) -> Callable[[int], None]:
    def run(port: int) -> None:
        host, created = upgrade(port, {"t": "create", "room": "RRRR", "hostToken": "0" * 32})
        pad, _ = upgrade(port, {"t": "join", "room": "RRRR", "token": "t" * 16})
        assert b"RRRR" in created
        with host, pad:
            for sock in (host, pad) if host_reads else (pad,):
                threading.Thread(target=discard, args=(sock,), daemon=True).start()
            for _ in range(10_000):
                pad.sendall(frame(message) * (1 + 100_000 // len(message)))
                host.sendall(frame('{"t":"pong"}'))

    return run


def ping_flood(port: int) -> None:
    with upgrade(port, {"t": "create"})[0] as sock:
        threading.Thread(target=discard, args=(sock,), daemon=True).start()
        for _ in range(10_000):
            sock.sendall(b"\x89\x80\0\0\0\0" * 10_000 + frame('{"t":"pong"}'))


def hoard(opening: bytes) -> Callable[[int], None]:
    def run(port: int) -> None:
        with ExitStack() as stack:
            for _ in range(900):
                stack.enter_context(connect(port)).sendall(opening)
                time.sleep(0.001)
            time.sleep(1.5)

    return run


INPUT = '{"t":"input","x":1,"y":0,"b":{"a":true}}'
KINDS = {
    "floods its room with input": flood(INPUT),
    "hosts a flood and never reads": flood(INPUT, host_reads=False),
    "floods with malformed messages": flood("{"),
    "floods with 8 KB of nesting": flood('{"t":"msg","data":' + "[" * 4000 + "]" * 4000 + "}"),
    "floods with 8 KB of empty lists": flood('{"t":"msg","data":[' + "[]," * 2700 + "[]]}"),
    "floods with WebSocket pings": ping_flood,
    "opens sockets and says nothing": hoard(b""),
    "never finishes its requests": hoard(b"GET / HTTP/1.1\r\nHost: ru"),
}


def main() -> None:
    for kind in KINDS:
        with ours() as server:
            with meanwhile([sys.executable, "-m", __spec__.name, server.port, kind]):
                delay = play(server, 1, 8, 60, seconds=4)["p99_ms"]
            result = f"{number(delay)} ms; peak memory {number(server.megabytes('VmHWM'))} MB"
        row(f"Input's p99 while one client {kind}", result, "under 5 ms")


def be_rude(port: int, kind: str) -> None:
    deadline = time.monotonic() + LONGEST_RUN
    while time.monotonic() < deadline:
        with suppress(ConnectionError):
            KINDS[kind](port)


if __name__ == "__main__":
    if sys.argv[1:]:
        be_rude(int(sys.argv[1]), sys.argv[2])
    else:
        main()

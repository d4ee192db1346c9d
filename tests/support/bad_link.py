"""A bad network between a client and a test's own server, as a proxy on loopback."""

import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress


class BadLink:
    """`sockets` says what becomes of a WebSocket: pass, refuse, hang or mute (it opens, and then carries
    nothing). Plain requests pass unless the link is `down()`."""

    def __init__(self, server, sockets="pass", round_trip=0.0):
        self.round_trip = round_trip
        self.sockets = sockets
        self.replies_to_lose = 0  # POSTs of input that reach the server, but whose sender never learns so
        self._target = ("127.0.0.1", server.port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.lan_url = f"http://party.test:{self.port}"
        self._open, self._websockets, self._dead = set(), set(), set()
        self._down = False
        threading.Thread(target=self._accept, daemon=True).start()

    def down(self):
        """Loses everything without a word, as Wi-Fi out of range does."""
        self._down = True
        self.stall_sockets()

    def up(self):
        """Connections that lost something stay silent, as while TCP waits out its back-off."""
        self._down = False

    def stall_sockets(self):
        self._dead |= self._websockets

    def cut_sockets(self):
        _end(*self._websockets)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        _end(self._listener, *self._open)

    def _accept(self):
        with suppress(OSError):
            while True:
                threading.Thread(target=self._serve, args=self._listener.accept()[:1], daemon=True).start()

    def _serve(self, client):
        self._open.add(client)
        try:
            time.sleep(self.round_trip)  # TCP's handshake
            first = client.recv(65536)
            mode = self.sockets if first.startswith(b"GET /joinstick/ws") else None
            if mode == "hang":
                return
            if mode == "refuse":
                client.sendall(b"HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n")
                return
            server = socket.create_connection(self._target)
            for end in (client, server):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        except OSError:
            _end(client)
            return
        self._open.add(server)
        if mode:
            self._websockets.add(client)
        threading.Thread(target=self._pump, args=(server, client, client, None), daemon=True).start()
        self._pump(client, server, client, mode, first)

    def _pump(self, source, sink, client, mode, data=None):
        with ThreadPoolExecutor(1) as in_flight, suppress(OSError):
            while data := data or source.recv(65536):
                if self._down:
                    self._dead.add(client)
                if client not in self._dead:
                    if self.replies_to_lose and source is client and b'"t":"input"' in data:
                        self.replies_to_lose -= 1
                        _end(client)
                    in_flight.submit(_send_at, time.monotonic() + self.round_trip / 2, sink, data)
                data = None
                if mode == "mute":
                    while source.recv(65536):
                        pass
        if client not in self._dead:
            _end(source, sink)


def _send_at(when, sink, data):
    time.sleep(max(0, when - time.monotonic()))
    sink.sendall(data)


def _end(*sockets):
    for each in sockets:
        with suppress(OSError):
            each.shutdown(socket.SHUT_RDWR)
        each.close()

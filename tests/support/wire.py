"""Hosts and pads that speak the wire protocol to a running server."""

import json
import queue
import secrets
import threading
import time
import urllib.request
from contextlib import ExitStack, suppress

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from .server import PATIENCE


class Wire:
    """Answers pings by itself. The end of the connection arrives as a message of type `closed`."""

    def __init__(self, server, tag=None, **options):
        url = f"ws://127.0.0.1:{server.port}/joinstick/ws" + (f"?tag={tag}" if tag else "")
        self.socket = ExitStack().enter_context(
            connect(url, proxy=None, ping_interval=None, open_timeout=PATIENCE, **options)
        )
        self.seen = []
        self._inbox = queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        with suppress(ConnectionClosed):
            for text in self.socket:
                message = json.loads(text)
                if message["t"] == "ping":
                    with suppress(ConnectionClosed):
                        self.send(t="pong")
                else:
                    self._inbox.put(message)
        self._inbox.put({"t": "closed", "code": self.socket.close_code, "reason": self.socket.close_reason})

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def next(self, timeout=PATIENCE):
        self.seen.append(self._inbox.get(timeout=timeout))
        return self.seen[-1]

    def expect(self, kind, where=lambda message: True, **fields):
        """The next message of that type with those fields. Others before it are passed over."""
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                message = self.next(max(0, deadline - time.monotonic()))
            except queue.Empty:
                raise AssertionError(f"no {kind} {fields} after {self.seen[-5:]}") from None
            if (
                message["t"] == kind
                and all(message.get(k) == v for k, v in fields.items())
                and where(message)
            ):
                return message
            assert message["t"] != "closed", f"closed before {kind} {fields}: {self.seen[-5:]}"

    def close(self, code=1000):
        self.socket.close(code)


def http_json(server, path, body=None):
    data = None if body is None else json.dumps(body).encode()
    request = urllib.request.Request(server.url + path, data, {"Content-Type": "application/json"})
    with urllib.request.urlopen(request, timeout=PATIENCE) as response:
        return json.load(response)


def screen(server, **claim):
    """A launcher, with its party's `code` and its own `key`."""
    claimed = http_json(server, "/api/screen", claim)
    wire = Wire(server, tag=claimed["key"])
    wire.key, wire.code = claimed["key"], claimed["code"]
    wire.send(t="create", v=1, slots=16, extras=True, layout={"buttons": [{"id": "a"}]})
    wire.expect("created")
    return wire


def pad(server, code, token=None, **fields):
    """A pad that has joined, with its `token` and its first `joined`."""
    wire = Wire(server)
    wire.token = token or secrets.token_hex(16)
    wire.send(t="join", v=1, room=code, token=wire.token, **fields)
    wire.joined = wire.expect("joined")
    return wire

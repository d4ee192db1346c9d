"""A host or pad inside the server's own process."""

import asyncio
import json
from collections.abc import Callable

from . import wire
from .peer import Client
from .relay import Relay
from .wire import Message


class _Mailbox:
    """Delivers on the loop's next turn, so that a handler may answer without re-entering the relay."""

    def __init__(self, deliver: Callable[[bytes], None]) -> None:
        self._deliver = deliver
        self._soon = asyncio.get_running_loop().call_soon

    def send(self, data: bytes, /) -> None:
        self._soon(self._deliver, data)

    def close(self, reason: str, /) -> None:
        """Nothing to do: the fatal `error` that came before says it all."""


class LocalPeer:
    """Speaks the wire protocol in dicts, and answers pings by itself."""

    def __init__(self, relay: Relay, on_message: Callable[[Message], None], tag: str | None = None) -> None:
        self._on_message: Callable[[Message], None] | None = on_message
        self._peer = relay.connect(_Mailbox(self._deliver), Client("local", "", tag))

    def send(self, message: Message) -> None:
        self._peer.receive(wire.write(message))

    def close(self, clean: bool = True) -> None:
        """A pad that closes cleanly gives up its seat; otherwise the seat waits for it."""
        self._on_message = None
        self._peer.closed(clean)

    def _deliver(self, data: bytes) -> None:
        message = json.loads(data)
        if message["t"] == "ping":
            self.send({"t": "pong"})
        elif self._on_message:
            self._on_message(message)

"""Admits the launched game and nobody else, and notices when it floods, hangs or goes away."""

import hmac
import math
from collections.abc import Callable
from typing import Any, Protocol

import msgspec

from appliance.gamenight import messages
from appliance.gamenight.messages import Hello, Message, Refused

HELLO_WITHIN = 60.0
UNREAD_FOR = 15.0  # a Pi may take a while to load the next level
EXIT_WITHIN = 1.0  # of closing its socket; how the program ended makes the better reason
LARGEST_BACKLOG = 8 << 20
# A message costs one unit, and one more for each 2 KB of it and of our answer.
# Rumble for 16 seats at 60 Hz costs 960 a second.
UNITS_A_SECOND = 2000
UNIT_BYTES = 2048

_WELCOME = {
    "type": "welcome",
    "protocol_version": 1,
    "party": {
        "players": [],
        "seats": [],
        "playlist": {"entries": []},
        "history": [],
        "vote": {"positions": []},
    },
}


class Link(Protocol):
    @property
    def backlog(self) -> int:
        """How many bytes the game is behind in its reading."""

    def send(self, message: bytes) -> None: ...

    def close(self) -> None: ...


class Door:
    def __init__(
        self,
        game: str,
        token: str,
        clock: Callable[[], float],
        on_message: Callable[[Message], None],
        fail: Callable[[str], None],
    ) -> None:
        self.fail = fail
        self._game = game
        self._token = token
        self._clock = clock
        self._on_message = on_message
        self._link: Link | None = None
        self._opened_at = self._read_at = self._paid_until = clock()
        self._closed_at = math.inf
        self._bytes_sent = 0

    @property
    def connected(self) -> bool:
        return self._link is not None and self._closed_at == math.inf

    def send(self, message: dict[str, Any]) -> None:
        if self._link:
            data = msgspec.json.encode(message)
            self._bytes_sent += len(data)
            self._link.send(data)
            if self._link.backlog > LARGEST_BACKLOG:
                self.fail("stopped responding")

    def offer(self, frame: dict[str, Any]) -> None:
        """Sends what is of use only if it arrives now."""
        if self._link and not self._link.backlog:
            self._read_at = self._clock()
            self._link.send(msgspec.json.encode(frame))

    def receive(self, link: Link, data: bytes) -> None:
        """Blank lines, pings and new connections arrive empty, so that they count as traffic."""
        now = self._clock()
        self._paid_until = max(self._paid_until, now) + (1 + len(data) / UNIT_BYTES) / UNITS_A_SECOND
        if self._paid_until > now + 1:
            self.fail("sent too many messages")
            link.close()
        elif data:
            before = self._bytes_sent
            self._handle(link, data)
            self._paid_until += (self._bytes_sent - before) / UNIT_BYTES / UNITS_A_SECOND

    def closed(self, link: Link) -> None:
        if link is self._link:
            self._closed_at = self._clock()

    def check(self, loading: bool) -> None:
        now = self._clock()
        if loading or not self.connected:
            self._read_at = now
        if self._link is None and now - self._opened_at >= HELLO_WITHIN:
            self.fail("never connected, so it may not be a GameNight game")
        elif now - self._closed_at >= EXIT_WITHIN:
            self.fail("closed its connection")
        elif now - self._read_at >= UNREAD_FOR:
            self.fail("stopped responding")

    def _handle(self, link: Link, data: bytes) -> None:
        try:
            message = messages.parse(data)
            if link is not self._link:
                self._admit(link, message)
            elif isinstance(message, Hello):
                raise Refused("this game has said hello already")
            elif message:
                self._on_message(message)
        except Refused as refusal:
            link.send(msgspec.json.encode({"type": "error", "message": str(refusal)[:200]}))
            if link is not self._link:
                link.close()

    def _admit(self, link: Link, hello: Message | None) -> None:
        if not isinstance(hello, Hello):
            link.close()
            return
        if hello.role != "game":
            raise Refused("only games may connect")
        if hello.game != self._game:
            raise Refused("no game with this id has been launched")
        if self._link:
            raise Refused("this game is connected already")
        if not hmac.compare_digest(hello.token.encode(), self._token.encode()):
            raise Refused("the launch token does not match")
        self._link = link
        self.send(_WELCOME)
        self._on_message(hello)

"""One connection, and the path that its input takes to a host."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple, Protocol

import msgspec

from . import wire
from .layout import check_button_ids
from .messages import GESTURES, Create, Input, Join, Ping
from .wire import Message, Refused

if TYPE_CHECKING:
    from .relay import Relay
    from .room import Slot

_decode_input = msgspec.json.Decoder(Input).decode
_encode = msgspec.json.Encoder().encode


class Link(Protocol):
    """A transport. Neither call may come back into the relay before it returns."""

    def send(self, data: bytes, /) -> None: ...

    def close(self, reason: str, /) -> None: ...


class Client(NamedTuple):
    address: str
    join_base: str
    tag: str | None = None


class Table(Protocol):
    """What a code leads to: a plain room or a party."""

    code: str

    def create(self, host: Peer, message: Create) -> None: ...

    def join(self, pad: Peer, message: Join) -> None: ...

    def handle(self, peer: Peer, message: Message) -> None: ...

    def depart(self, peer: Peer, reason: str) -> None: ...

    def tick(self, now: float) -> None: ...


class Peer:
    def __init__(self, relay: Relay, link: Link, client: Client) -> None:
        self.relay = relay
        self.link = link
        self.send = link.send
        self.client = client
        self.table: Table | None = None
        self.is_pad = False
        self.is_open = True
        self.extras = False
        self.failed_joins = 0
        self.heard_at = relay.now
        self.received = 0
        self.received_before = 0  # `received` at the start of this second, for a party's rate limit
        self.route: Slot | None = None  # where this pad's input goes now
        self._input: Input | None = None
        self._down: set[str] = set()  # held since before a change of route, and hidden until released
        self._checked_ids: frozenset[str] = frozenset()
        self._stale = False

    def tell(self, message: Message) -> None:
        self.send(wire.write(message))

    def receive(self, data: bytes) -> None:
        if not self.is_open:
            return
        self.heard_at = self.relay.now
        self.received += 1
        if self._stale:
            self._wake()
        try:
            try:
                state = _decode_input(data)
            except (msgspec.DecodeError, UnicodeError, RecursionError):
                self._handle(wire.read(data))
            else:
                self._take_input(state)
        except Refused as refusal:
            self.refuse(refusal)

    def receive_binary(self, data: bytes) -> None:
        self.heard_at = self.relay.now
        self.refuse(wire.bad_message(f"messages are text frames, and this was {len(data)} binary bytes"))

    def refuse(self, refusal: Refused) -> None:
        self.tell({"t": "error", "code": refusal.code, **refusal.details})
        if refusal.fatal:
            self.disconnect(refusal.code)

    def dismiss(self, code: str) -> None:
        """Ends the connection with a fatal error. The caller has already let go of this peer."""
        self.table = self.route = None
        self.refuse(Refused(code, fatal=True))

    def replace(self, old: Peer) -> None:
        """Takes over from the same pad's earlier link, and says how far that got, so that no tap is lost."""
        old.dismiss("replaced")
        if self.extras:
            self.tell({"t": "resumed", "received": old.received})

    def disconnect(self, reason: str) -> None:
        self.link.close(reason)
        self._leave("timeout" if reason == "timeout" else "disconnected")

    def closed(self, clean: bool) -> None:
        """The other end has gone, on purpose if `clean`."""
        self._leave("left" if clean else "disconnected")

    def _leave(self, reason: str) -> None:
        self.is_open = False
        self.relay.forget(self)
        table, self.table, self.route = self.table, None, None
        if table:
            table.depart(self, reason)

    def _handle(self, message: Message) -> None:
        kind = message["t"]
        if kind == "pong":
            return
        if kind == "ping":
            self.tell({"t": "pong", "n": wire.typed(message, Ping).n})
        elif self.table is None:
            self.relay.admit(self, message)
        elif kind == "input":
            self._take_input(wire.typed(message, Input))
        elif kind in GESTURES and self.is_pad:
            gesture = msgspec.structs.asdict(wire.typed(message, GESTURES[kind]))
            if self.route:
                self.route.tell_host(kind, **gesture)
        else:
            self.table.handle(self, message)

    def _take_input(self, state: Input) -> None:
        if not self.is_pad:
            raise wire.bad_message("only a pad that has joined sends input")
        buttons = state.b
        if buttons is None:
            buttons = state.b = {}
        if not self._checked_ids.issuperset(buttons):
            self._check_ids(buttons)
        if not (-1 <= state.x <= 1 and -1 <= state.y <= 1):
            state.x, state.y = max(-1, min(1, state.x)), max(-1, min(1, state.y))
        self._input = state
        if self._down:
            self._down &= state.buttons_down()
            state = msgspec.structs.replace(state, b=buttons | dict.fromkeys(self._down, False))
        slot = self.route
        if slot is not None:
            state.slot = slot.number
            slot.last_input = state
            slot.room.send_to_host(_encode(state))

    def _check_ids(self, buttons: dict[str, bool]) -> None:
        try:
            check_button_ids(buttons)
        except ValueError as error:
            raise wire.bad_message(str(error)) from None
        self._checked_ids = frozenset(buttons)

    def route_to(self, slot: Slot | None) -> None:
        """Sends input elsewhere from now on. No press carries over, in either direction."""
        if slot is self.route:
            return
        if self.route:
            self.route.release()
        self.route = slot
        self._stale = False
        self._down = self._input.buttons_down() if self._input else set()

    def go_stale(self) -> None:
        """This pad promised a heartbeat while it holds anything, and has fallen silent."""
        if not self._stale and self.route and self.route.release():
            self._stale = True

    def _wake(self) -> None:
        """Restores what was held before the silence, without making a press of it."""
        self._stale = False
        if self._input and self.route:
            host = self.route.room.host
            knows_held = host is not None and host.extras
            if not knows_held:
                self._down = self._input.buttons_down()
            self._take_input(msgspec.structs.replace(self._input, held=knows_held))

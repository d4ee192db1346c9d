"""A host and its slots. Who may take which slot is up to the room's table."""

from __future__ import annotations

import re
import secrets
from typing import Any, NamedTuple
from urllib.parse import urljoin

import msgspec

from . import limits, wire
from .layout import DEFAULT_LAYOUT, Layout
from .messages import Create, Input, PadPatch, SetLayout
from .peer import Peer
from .wire import Message, Refused


class Pages(NamedTuple):
    """Where a game's phone page is found."""

    port: int | None = None
    entry: str = "/"
    default: str | None = None


def is_host_token(token: object) -> bool:
    return isinstance(token, str) and re.fullmatch(r"[0-9a-fA-F]{32}", token) is not None


def _drop(data: bytes, /) -> None:
    """Stands in for a host that is away."""


class Slot:
    def __init__(self, room: Room, number: int) -> None:
        self.room = room
        self.number = number
        self.pad: Peer | None = None
        self.token: str | None = None  # of the present or the last occupant
        self.about: Message = {}  # what the host is told of the occupant
        self.state: Message = {}
        self.layout: Layout | None = None
        self.last_input: Input | None = None

    def tell_host(self, kind: str, **fields: object) -> None:
        self.room.send_to_host(wire.write({"t": kind, "slot": self.number, **fields}))

    def take(self, pad: Peer, token: str, about: Message) -> None:
        rejoin = token == self.token
        self.pad, self.token, self.about, self.last_input = pad, token, about, None
        self.tell_host("join", **about, rejoin=rejoin)

    def vacate(self, reason: str) -> None:
        if self.pad is None:
            return
        self.last_input = None
        if self.pad.route is self:
            self.pad.route_to(None)
        self.pad = None
        if reason == "kicked":
            self.token = None
        self.tell_host("leave", reason=reason)

    def release(self) -> bool:
        """Makes the slot neutral for the host. False if it was already."""
        last = self.last_input
        if last is None or last.is_neutral():
            return False
        self.last_input = Input("input", 0, 0, dict.fromkeys(last.b or (), False), slot=self.number)
        self.room.send_to_host(msgspec.json.encode(self.last_input))
        return True

    def tell_active_pad(self, message: Message) -> None:
        """A pad that is looking at another room catches up when it is next shown this one."""
        if self.pad and self.pad.route is self:
            self.pad.tell(message)

    def show(self) -> None:
        room = self.room
        layout = self.layout or room.layout
        joined = {"t": "joined", "room": room.code, "slot": self.number, "layout": layout, "pad": self.state}
        page = urljoin(room.pages.entry, layout.page) if layout.page else room.pages.default
        if page:
            joined["page"] = {"port": room.pages.port, "path": page}
        if room.view:
            joined["view"] = room.view
        self.tell_active_pad(joined)


class Room:
    def __init__(self, code: str, size: int, now: float, host_token: Any = None) -> None:
        self.code = code
        self.slots = [Slot(self, number) for number in range(1, size + 1)]
        self.host_token: str = host_token if is_host_token(host_token) else secrets.token_hex(16)
        self.layout = DEFAULT_LAYOUT
        self.pages = Pages()
        self.view: str | None = None
        self.host: Peer | None = None
        self.send_to_host = _drop
        self.host_left_at = now

    def slot(self, number: object) -> Slot:
        if type(number) is not int or not 1 <= number <= len(self.slots):
            raise Refused("bad-slot")
        return self.slots[number - 1]

    def attach_host(self, host: Peer, message: Create, join_base: str) -> None:
        if self.host:
            self.host.dismiss("replaced")
        self.host, self.send_to_host = host, host.send
        layout = message.layout or DEFAULT_LAYOUT
        changed, self.layout = layout != self.layout, layout
        host.tell(
            {
                "t": "created",
                "room": self.code,
                "hostToken": self.host_token,
                "joinBase": join_base,
                "layout": layout,
                "slots": [
                    {
                        "slot": slot.number,
                        "connected": bool(slot.pad),
                        **(slot.about if slot.pad else {"name": ""}),
                    }
                    for slot in self.slots
                ],
            }
        )
        for slot in self.slots:
            if slot.last_input:
                host.send(msgspec.json.encode(slot.last_input))
            if message.resetPads:
                slot.state, slot.layout = {}, None
            if changed or message.resetPads:
                slot.show()

    def detach_host(self, now: float) -> None:
        self.host, self.send_to_host, self.host_left_at = None, _drop, now

    def dismiss_host(self, code: str, now: float) -> None:
        if self.host:
            self.host.dismiss(code)
            self.detach_host(now)

    def is_abandoned(self, now: float) -> bool:
        return self.host is None and now - self.host_left_at >= limits.HOST_AWAY

    def from_host(self, message: Message) -> None:
        kind, number = message["t"], message.get("slot")
        if kind == "pad":
            slot = self.slot(number)
            patch = msgspec.to_builtins(wire.typed(message, PadPatch).patch)
            slot.state |= {key: value for key, value in patch.items() if key != "vibrate"}
            slot.tell_active_pad({"t": "pad", "patch": patch})
        elif kind == "send":
            data = wire.write({"t": "message", "data": message.get("data")})
            for slot in self._addressed(number):
                if slot.pad:
                    slot.pad.send(data)
        elif kind == "layout":
            self._set_layout(number, wire.typed(message, SetLayout).layout)
        else:
            raise wire.bad_message(f"a host cannot send {kind[:20]!a}")

    def _addressed(self, number: object) -> list[Slot]:
        return self.slots if number is None else [self.slot(number)]

    def _set_layout(self, number: object, layout: Layout) -> None:
        for slot in self._addressed(number):
            changed = layout != (slot.layout or self.layout)
            slot.layout = layout
            if changed:
                slot.show()


def from_pad(slot: Slot | None, message: Message) -> None:
    if message["t"] != "msg":
        raise wire.bad_message(f"a pad cannot send {message['t'][:20]!a}")
    if slot:
        slot.tell_host("message", data=message.get("data"))

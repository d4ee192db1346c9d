"""A plain joinstick room: one game, whose pads leave when it does."""

from __future__ import annotations

import secrets
from typing import TYPE_CHECKING

from . import wire
from .messages import Create, Join
from .peer import Peer
from .room import Room, Slot, from_pad, is_host_token
from .wire import Message, Refused

if TYPE_CHECKING:
    from .relay import Relay


class PlainRoom:
    def __init__(self, relay: Relay, room: Room) -> None:
        self.relay = relay
        self.room = room
        self.code = room.code
        self.join_base = ""

    def resumes_with(self, message: Create) -> bool:
        return (
            is_host_token(message.hostToken)
            and secrets.compare_digest(message.hostToken, self.room.host_token)
            and message.size == len(self.room.slots)
        )

    def create(self, host: Peer, message: Create) -> None:
        self.join_base = host.client.join_base
        self.room.attach_host(host, message, self.join_base)

    def join(self, pad: Peer, message: Join) -> None:
        slot = self._best_slot(message.token) if message.slot is None else self.room.slot(message.slot)
        if slot is None or (slot.pad and slot.token != message.token):
            raise Refused("slot-taken", free=[free.number for free in self.room.slots if not free.pad])
        if slot.pad:
            pad.replace(slot.pad)
        slot.take(pad, message.token, {"name": wire.tidy_name(message.name)})
        pad.route_to(slot)
        slot.show()

    def _best_slot(self, token: str) -> Slot | None:
        """Its own, else one never used, and only then one that a locked phone may want back."""
        candidates = [slot for slot in self.room.slots if slot.token == token or not slot.pad]
        return min(candidates, key=lambda slot: (slot.token != token, slot.token is not None), default=None)

    def handle(self, peer: Peer, message: Message) -> None:
        if peer.is_pad:
            from_pad(peer.route, message)
        elif message["t"] == "kick":
            slot = self.room.slot(message.get("slot"))
            if slot.pad:
                slot.pad.dismiss("kicked")
                slot.vacate("kicked")
                self.relay.changed()
        elif message["t"] != "options":  # only a party has a leader to show them to
            self.room.from_host(message)

    def depart(self, peer: Peer, reason: str) -> None:
        if peer is self.room.host:
            self.room.detach_host(self.relay.now)
        for slot in self.room.slots:
            if slot.pad is peer:
                slot.vacate(reason)
        self.relay.changed()

    def tick(self, now: float) -> None:
        if self.room.is_abandoned(now):
            self.relay.close_table(self)
            for slot in self.room.slots:
                if slot.pad:
                    slot.pad.dismiss("room-closed")

"""A party: one code and one set of seats, whose pads it moves from room to room."""

from __future__ import annotations

import secrets
from typing import TYPE_CHECKING

from msgspec import Struct

from ..relay import limits, wire
from ..relay.layout import Button, Layout
from ..relay.messages import Create, Join
from ..relay.peer import Peer
from ..relay.room import Pages, Room, from_pad
from ..relay.wire import Message, Refused
from . import commands, routing, views
from .back import BackGate
from .launch import Card, Launch, Stage
from .options import Option, Options
from .profiles import Edit, player_id
from .seats import Seat, Seats

if TYPE_CHECKING:
    from .parties import Parties

LEADER_AWAY = 10.0
SCREEN_AWAY = 600.0
# More from one pad would choke the game for everyone. Five seconds of a thumb, arriving at once, are fewer.
MESSAGES_PER_SECOND = 2000
SHELF_LAYOUT = Layout(buttons=(Button("a", "OK", size="large"),))


class _Back(Struct):
    down: bool


class Menu(Struct):
    by: Seat | None


class Party:
    def __init__(self, parties: Parties, code: str, key: str | None) -> None:
        self.parties = parties
        self.relay = parties.relay
        self.code = code
        self.key = key  # the secret of its screen
        self.local = False  # whether that screen is the box's own
        self.join_base = ""
        self.seats = Seats()
        self.leader: Seat | None = None
        self.heir: Seat | None = None  # the owner's choice, who leads as soon as their pad is here
        self.locked = False
        self.shelf = Room(code, limits.SLOTS, self.relay.now)
        self.shelf.layout = SHELF_LAYOUT
        self.launch: Launch | None = None
        self.game: Room | None = None
        self.remaps_made = 0  # at each, the screen has its game read the controls again
        self.menu: Menu | None = None
        self.options: list[Option] = []
        self.notice: str | None = None
        self.takeover: commands.Takeover | None = None
        self._back = BackGate()
        self._counted_at = self.relay.now
        self._audience = views.Audience()

    def sync(self) -> None:
        """Makes rooms, pads and screens agree with the party's state. Every change ends here."""
        now = self.relay.now
        if self.heir and self.heir.pad:
            self.leader, self.heir = self.heir, None
        leader = self.leader
        if leader is None or (leader.pad is None and now - leader.away_since >= LEADER_AWAY):
            self.leader = next((seat for seat in self.seats if seat.pad), leader)
        if self.game:
            # A web game's first slot has the keys for playing alone. A GameNight player keeps their index.
            by_seat = self.launch is not None and self.launch.game.kind == "gamenight"
            self.seats.deal(len(self.game.slots), now, by_seat)
        routing.place_pads(self)
        if self._audience.update(self):
            self.parties.changed()

    # The screen and its games

    def give_screen(self, local: bool) -> None:
        """A new screen takes the party, and starts its game afresh."""
        self.shelf.dismiss_host("replaced", self.relay.now)
        self.relay.tags.pop(self.key or "", None)
        self.key, self.local = secrets.token_hex(16), local
        self.shelf.host_left_at = self.relay.now
        self.relay.tags[self.key] = self
        self.restart()
        self.sync()
        self.parties.changed()

    def start(self, game: Card) -> None:
        self.quit()
        self.resume_launch(Launch(game))

    def restart(self) -> None:
        if self.launch:
            game = self.launch.game
            self._end_launch()
            for seat in self.seats:
                seat.benched = False
            self.resume_launch(Launch(game))

    def quit(self) -> None:
        self._end_launch()
        self.seats.clear_slots()

    def resume_launch(self, launch: Launch) -> None:
        self.launch = launch
        self.relay.tags[launch.tag] = self
        self.parties.games.start(self, launch)

    def staged(self, launch: Launch, stage: Stage) -> None:
        if launch is self.launch:
            launch.stage = stage
            self.sync()
            self.parties.changed()

    def fail(self, launch: Launch, reason: str) -> None:
        if launch is self.launch:
            self.quit()
            self.notice = reason
            self.sync()

    def open_menu(self) -> None:
        if self.launch and not self.menu:
            self.menu = Menu(None)
            self._back.note_toggle(self.relay.now)

    def _end_launch(self) -> None:
        launch, self.launch, self.menu, self.notice = self.launch, None, None, None
        self._close_game_room("room-closed")
        if launch:
            del self.relay.tags[launch.tag]
            self.parties.games.stop(launch)

    def _close_game_room(self, code: str) -> None:
        if self.game:
            self.game.dismiss_host(code, self.relay.now)
        self.game, self.options = None, []

    def create(self, host: Peer, message: Create) -> None:
        if host.client.tag == self.key:
            self.join_base = host.client.join_base
            self.shelf.attach_host(host, message, self.join_base)
        else:
            self._game_room(message).attach_host(host, message, self.join_base or host.client.join_base)
        self.sync()

    def _game_room(self, message: Create) -> Room:
        if self.game and len(self.game.slots) == message.size:
            return self.game
        self._close_game_room("replaced")
        self.game = Room(self.code, message.size, self.relay.now, message.hostToken)
        self.game.view = "game"
        if self.launch and (stage := self.launch.stage):
            self.game.pages = Pages(stage.port, stage.path, stage.pad_page)
        return self.game

    # Pads

    def join(self, pad: Peer, message: Join) -> None:
        wish = None if message.slot is None else self.shelf.slot(message.slot).number
        id_ = player_id(message.device or message.token)
        seat = self.seats.of_player(id_) or self._new_seat(id_, wire.tidy_name(message.name), wish)
        if seat.pad:
            pad.replace(seat.pad)
        seat.pad, seat.shown, seat.benched = pad, None, False
        self.sync()
        views.send_profile(seat)

    def _new_seat(self, id_: str, name: str, wish: int | None) -> Seat:
        if self.locked:
            raise Refused("slot-taken", free=[], reason="locked")
        now = self.relay.now
        if self.seats.free_number(wish) is None and (gone := self.seats.longest_gone(now)):
            self.remove(gone)
        number = self.seats.free_number(wish)
        if number is None:
            raise Refused("slot-taken", free=[], reason="full")
        seat = Seat(number, self.parties.profiles.greet(id_, name, [s.profile for s in self.seats]), now)
        if wish and self.game and wish <= len(self.game.slots) and not self.seats.in_slot(wish):
            seat.slot = wish
        self.seats.line.append(seat)
        return seat

    def remove(self, seat: Seat) -> None:
        if seat.pad:
            seat.pad.dismiss("kicked")
            routing.vacate(self, seat.pad, "kicked")
        self.seats.line.remove(seat)
        if self.leader is seat:
            self.leader = None
        if self.menu and self.menu.by is seat:
            self.menu.by = None  # a newcomer may get that seat's number
        if not self.seats.line:
            self.locked = False  # nobody is left to unlock it

    def depart(self, peer: Peer, reason: str) -> None:
        now = self.relay.now
        for room in (self.shelf, self.game):
            if room and room.host is peer:
                room.detach_host(now)
        if peer.is_pad:
            seat = self.seats.of_pad(peer)
            routing.vacate(self, peer, reason)
            seat.pad, seat.away_since = None, now
            self._back.edge(seat.number, False, now)
            if reason == "left":
                self.remove(seat)
        self.sync()
        self.relay.changed()

    # Messages

    def handle(self, peer: Peer, message: Message) -> None:
        if message["t"] == "party":
            commands.run(self, peer, message)
            self.sync()
        elif peer.is_pad:
            self._from_pad(self.seats.of_pad(peer), message)
        elif self.game and peer is self.game.host:
            self._from_game(self.game, message)
        else:
            self.shelf.from_host(message)

    def _from_pad(self, seat: Seat, message: Message) -> None:
        if message["t"] == "back":
            if self._back.edge(seat.number, wire.typed(message, _Back).down, self.relay.now) and self.launch:
                self.menu = None if self.menu else Menu(seat)
                self.sync()
        elif message["t"] == "profile":
            seat.wear(self.parties.profiles.edit(seat.profile, wire.typed(message, Edit)))
            views.send_profile(seat)
            self.sync()
        elif self.launch:
            from_pad(self.game.slot(seat.slot) if self.game and seat.slot else None, message)
        else:
            from_pad(self.shelf.slot(seat.number), message)

    def _from_game(self, game: Room, message: Message) -> None:
        if message["t"] == "kick":
            slot = game.slot(message.get("slot"))
            if seat := self.seats.in_slot(slot.number):
                slot.vacate("kicked")
                seat.slot, seat.benched = None, True
                self.seats.send_to_back(seat)
                self.sync()
        elif message["t"] == "options":
            self.options = wire.typed(message, Options).options
            self.sync()
        else:
            game.from_host(message)

    def tick(self, now: float) -> None:
        self._drop_floods(now)
        if self.shelf.host is None and now - self.shelf.host_left_at >= SCREEN_AWAY:
            if self is not self.parties.home:
                self._end()
                return
            if self.launch:
                self.quit()
        if self.game and self.game.is_abandoned(now):
            self._close_game_room("room-closed")
        if self.locked and not any(seat.is_around(now) for seat in self.seats) and self.shelf.host is None:
            self.locked = False
        self.sync()

    def _drop_floods(self, now: float) -> None:
        pads = [seat.pad for seat in self.seats if seat.pad]
        for pad in pads:
            if pad.received - pad.received_before > MESSAGES_PER_SECOND:
                pad.refuse(Refused("rate-limited", fatal=True))
        if now - self._counted_at >= 1:
            self._counted_at = now
            for pad in pads:
                pad.received_before = pad.received

    def _end(self) -> None:
        self._end_launch()
        self.relay.tags.pop(self.key or "", None)
        for seat in self.seats:
            if seat.pad:
                seat.pad.dismiss("room-closed")
        self.parties.remove(self)

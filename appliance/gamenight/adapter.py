"""One GameNight game as the host of a party's room. No I/O: the clock and the ways out are passed in.

Who sits where, when input is stale and what Back does are the party's business. The adapter hears
of them as any host does, and translates.
"""

import math
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple, Protocol

from appliance.gamenight import messages, phones, roster
from appliance.gamenight.door import Door
from appliance.gamenight.frames import Frames
from appliance.gamenight.lifecycle import Lifecycle
from appliance.gamenight.messages import Refused
from appliance.gamenight.rumble import Motors
from appliance.gamenight.settings import Record, Settings
from appliance.party.profiles import Profile
from appliance.relay.wire import Message

CHORES_EVERY = 0.1
LONGEST_RUMBLE_MS = 5000


class Game(NamedTuple):
    id: str  # the one that the game knows itself by
    min_players: int
    max_players: int


class Outside(Protocol):
    def to_room(self, message: Message) -> None: ...

    def profile(self, player_id: str) -> Profile | None: ...

    def fail(self, reason: str) -> None:
        """Stops the game. The reason follows its title in a sentence."""


class _Pad(NamedTuple):
    controller: str
    look: Message  # the party's summary of the profile, which changes when the profile does
    player: roster.Player


class Adapter:
    def __init__(
        self, game: Game, token: str, record: Record, outside: Outside, clock: Callable[[], float]
    ) -> None:
        self.door = Door(game.id, token, clock, self._from_game, outside.fail)
        self.settings = Settings(game.id, record, self.door.send)
        self._game = game
        self._outside = outside
        self._clock = clock
        self._lifecycle = Lifecycle(game.id, self._to_game, clock)
        self._frames = Frames()
        self._motors = Motors()
        self._controllers = roster.Controllers()
        self._party: Message | None = None
        self._pads: dict[int, _Pad] = {}  # by slot
        self._just_joined: set[int] = set()
        self._known: set[str] = set()  # the players whom the game has been told of
        self._computers = 0
        self._options: object = None  # as the room last got them
        self._left_out: set[int] = set()
        self._chores_at = -math.inf

    def enter_room(self) -> None:
        self._options, self._left_out = None, set()
        slots = self._game.max_players
        self._outside.to_room(
            {"t": "create", "v": 1, "slots": slots, "layout": phones.LAYOUT, "extras": True}
        )

    def leave_room(self) -> None:
        """Drops the match. The game stays connected, and the next room starts a new one."""
        self._party, self._pads = None, {}
        self._frames.connect(())
        self._lifecycle.dispose()
        self._follow()

    def from_room(self, message: Message) -> None:
        match message["t"]:
            case "input" if pad := self._pads.get(message["slot"]):
                held = message.get("held", False) or message["slot"] in self._just_joined
                self._just_joined.discard(message["slot"])
                self._frames.input(pad.controller, message, held)
            case "join":
                self._just_joined.add(message["slot"])
            case "leave" if pad := self._pads.get(message["slot"]):
                self._frames.release(pad.controller)
            case "party":
                self._take_party(message)
            case "option":
                self._set_option(message["key"], message["value"], message["player"])

    def due(self) -> float:
        """When `tick` next has work. Any message may bring that forward."""
        return min(self._chores_at, self._frames.due()) if self.door.connected else self._chores_at

    def tick(self) -> None:
        now = self._clock()
        if self.door.connected and now >= self._frames.due():
            self.door.offer(self._frames.take(now))
        for slot, milliseconds in self._motors.changes(now):
            self._outside.to_room({"t": "pad", "slot": slot, "patch": {"vibrate": milliseconds}})
        if now >= self._chores_at:
            self._chores_at = now + CHORES_EVERY
            self.door.check(loading=self._lifecycle.phase == "preparing")
            if self._lifecycle.overdue:
                self._outside.fail("never finished loading")
            if self._party:
                self._update_phones()

    def _take_party(self, party: Message) -> None:
        self._party, before, self._pads = party, self._pads, {}
        connected = []
        for seat in party["seats"]:
            look, slot = seat["player"], seat["slot"]
            controller = self._controllers.name(seat["seat"], look["id"])
            if seat["here"]:
                connected.append(controller)
            if slot in before and before[slot][:2] == (controller, look):
                self._pads[slot] = before[slot]
            elif slot and (profile := self._outside.profile(look["id"])):
                self._pads[slot] = _Pad(controller, look, roster.player(profile, self._game.id))
        self._frames.connect(connected)
        self._follow()

    def _follow(self) -> None:
        lifecycle, game = self._lifecycle, self._game
        if self._party:
            humans = {slot: (pad.player, pad.controller) for slot, pad in self._pads.items()}
            wanted = roster.roster(humans, game.max_players, self._computers)
            menu_open = self._party["menu"] is not None
            if len(humans) < game.min_players and lifecycle.needs_session(wanted, menu_open):
                self._outside.fail(f"needs {game.min_players} player{'s' * (game.min_players > 1)}")
            elif self.door.connected:
                lifecycle.follow(wanted, menu_open)
        running = lifecycle.phase == "running"
        self._frames.set_live(running)
        if not running:
            self._motors.stop(self._clock())

    def _to_game(self, message: dict[str, Any]) -> None:
        self.door.send(message)
        if message["type"] in ("prepare", "party_updated"):
            self._known.update(self._lifecycle.roster.ids)
            self.settings.introduce(self._lifecycle.roster.ids)

    def _from_game(self, message: messages.Message) -> None:
        lifecycle = self._lifecycle
        match message:
            case messages.Hello():
                self._follow()
            case messages.Participation() | messages.Progress() | messages.Ready() | messages.Finished():
                lifecycle.receive(message)
                self._follow()
            case messages.RequestOverlay() if lifecycle.phase == "running":
                self._outside.to_room({"t": "party", "do": "menu"})
            case messages.Rumble() if lifecycle.phase == "running" and message.session == lifecycle.session:
                self._rumble(message)
            case messages.DeclareSettings():
                self.settings.declare(message.settings, lifecycle.roster.ids)
            case messages.SetSetting():
                self.settings.change(message.key, message.value)
            case messages.SetPlayerSetting() if message.player_id in self._known:
                self.settings.change(message.key, message.value, message.player_id)
            case messages.SavePlayerData() if message.player_id in self._known:
                self.settings.save_data(message)

    def _rumble(self, rumble: messages.Rumble) -> None:
        controllers = {seat.index: seat.controller for seat in self._lifecycle.roster.seats}
        seconds = min(max(rumble.ms, 0), LONGEST_RUMBLE_MS) / 1000 if rumble.weak or rumble.strong else 0
        for slot, pad in self._pads.items():
            if pad.controller == controllers.get(rumble.seat):
                self._motors.request(slot, seconds, self._clock())

    def _set_option(self, key: str, value: messages.Value, player: str) -> None:
        if key == phones.COMPUTERS and type(value) is int and 0 <= value <= self._free_seats():
            self._computers = value
            self._follow()
        elif spec := phones.shown(self.settings).get(key):
            with suppress(Refused):  # the phone goes on showing the value that stands
                self.settings.change(spec.key, value, player if spec.scope == "player" else None)

    def _free_seats(self) -> int:
        return self._game.max_players - len(self._pads)

    def _update_phones(self) -> None:
        everyone = [pad.player.id for pad in self._pads.values()]
        options = phones.options(self.settings, everyone, self._computers, self._free_seats())
        if options != self._options:
            self._options = options
            self._outside.to_room({"t": "options", "options": options})
        playing = self._lifecycle.roster.ids if self._lifecycle.phase == "running" else everyone
        left_out = {slot for slot, pad in self._pads.items() if pad.player.id not in playing}
        for slot in left_out ^ self._left_out:
            title, layout = phones.LEFT_OUT if slot in left_out else ("", phones.LAYOUT)
            self._outside.to_room({"t": "layout", "slot": slot, "layout": layout})
            self._outside.to_room({"t": "pad", "slot": slot, "patch": {"title": title}})
        self._left_out = left_out

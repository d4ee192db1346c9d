"""Takes a connected game through its sessions: prepare, start, pause, resume, dispose."""

import uuid
from collections import deque
from collections.abc import Callable
from typing import Any, Literal

from appliance.gamenight.messages import Finished, Participation, Progress, Ready, Refused
from appliance.gamenight.roster import Roster

READY_WITHIN = 60.0  # renewed by each `progress`

Phase = Literal["idle", "preparing", "ready", "running", "paused"]


class Lifecycle:
    def __init__(self, game: str, send: Callable[[dict[str, Any]], None], clock: Callable[[], float]) -> None:
        self.phase: Phase = "idle"
        self.session = ""
        self.roster = Roster()  # what the game was last told
        self._game = game
        self._send = send
        self._clock = clock
        self._party = Roster()  # what the party wants
        self._seats_at_pause = self._party.seats
        self._menu_open = False
        self._instant_join: bool | None = None  # None until the game subscribes to `party_updated`
        self._ready_by = 0.0
        self._disposed: deque[str] = deque(maxlen=64)

    @property
    def overdue(self) -> bool:
        return self.phase == "preparing" and self._clock() >= self._ready_by

    def needs_session(self, party: Roster, menu_open: bool) -> bool:
        if self.phase == "paused":
            reseated = party.seats not in (self._seats_at_pause, self.roster.seats)
            return reseated and not menu_open and not self._instant_join
        return self.phase == "idle" or (self.phase != "running" and party.seats != self.roster.seats)

    def follow(self, party: Roster, menu_open: bool) -> None:
        """Brings the game in line with the party. Call it at any change, as often as you like."""
        self._party = party
        self._menu_open = menu_open
        if self.needs_session(party, menu_open):
            self.dispose()
            self._prepare()
        else:
            self._update_roster()
            self._play()

    def dispose(self) -> None:
        if self.phase != "idle":
            self._enter("idle", "dispose")
            self._disposed.append(self.session)

    def receive(self, message: Participation | Progress | Ready | Finished) -> None:
        if message.session in self._disposed:
            return  # it crossed our `dispose` on the wire
        phase = self.phase if message.session == self.session else None
        match message, phase:
            case Progress(), "preparing":
                self._ready_by = self._clock() + READY_WITHIN
            case (Progress(), _) | (Finished(), "running" | "paused"):
                pass
            case Participation(instant_join=instant_join), "preparing" | "ready" | "running" | "paused":
                self._instant_join = instant_join
                self._send_party()
            case Ready(), "preparing":
                self.phase = "ready"
                self._play()
            case _:
                raise Refused(f"{message.__struct_config__.tag} is for the wrong session or phase")

    def _prepare(self) -> None:
        self.session = str(uuid.uuid4())
        self.roster = self._party
        self._instant_join = None
        self._ready_by = self._clock() + READY_WITHIN
        self._enter(
            "preparing", "prepare", game=self._game, seats=self.roster.seats, players=self.roster.players
        )

    def _update_roster(self) -> None:
        before = self.roster
        self.roster = self._party if self._instant_join else before.with_profiles_of(self._party)
        if self.roster == before:
            return
        if self._instant_join is None:
            self._send({"type": "players_updated", "session": self.session, "players": self.roster.players})
        else:
            self._send_party()

    def _send_party(self) -> None:
        # Nobody is ever reported asleep: LÖVE games would hand that player to a bot.
        fields = {"seats": self.roster.seats, "players": self.roster.players, "presence": ()}
        self._send({"type": "party_updated", "session": self.session, **fields})

    def _play(self) -> None:
        match self.phase, self._menu_open:
            case "ready", False:
                self._enter("running", "start")
            case "running", True:
                self._seats_at_pause = self._party.seats
                self._enter("paused", "pause")
            case "paused", False:
                self._enter("running", "resume")

    def _enter(self, phase: Phase, command: str, **fields: Any) -> None:
        self.phase = phase
        self._send({"type": command, "session": self.session, **fields})

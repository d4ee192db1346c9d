"""A party with a GameNight game, with no I/O: the real relay, party and adapter on a clock of our own."""

import json
import secrets
from collections import deque

from appliance.gamenight.adapter import Adapter, Game
from appliance.gamenight.settings import Record
from appliance.party.launch import Card
from appliance.party.parties import Parties
from appliance.party.profiles import player_id
from appliance.relay import limits, wire
from appliance.relay.peer import Client
from appliance.relay.relay import Relay
from appliance.store import Store

GAME = "moon-tag"
TOKEN = "launch-token"


class Member:
    """A connection to the relay."""

    def __init__(self, night, tag=None, on_message=None):
        self.night = night
        self.got = []
        self._on_message = on_message or self.got.append
        self.peer = night.relay.connect(self, Client("test", "", tag))

    def send(self, data):
        self.night.mail.append(lambda: self._deliver(json.loads(data)))

    def close(self, reason):
        pass

    def _deliver(self, message):
        if message["t"] == "ping":
            self.peer.receive(b'{"t":"pong"}')
        else:
            self._on_message(message)

    def say(self, **message):
        self.peer.receive(wire.write(message))
        self.night.settle()

    def do(self, command, **fields):
        self.say(t="party", do=command, **fields)

    def all(self, kind):
        return [message for message in self.got if message["t"] == kind]

    @property
    def party(self):
        return self.all("party")[-1]


class Phone(Member):
    def __init__(self, night, name, token=None, holding=(), **fields):
        super().__init__(night, on_message=self._hear)
        self.token = token or secrets.token_hex(16)
        self.id = player_id(self.token)
        self._state = {"x": 0, "y": 0, "b": dict.fromkeys(holding, True)}
        self.say(t="join", v=1, room=night.party.code, token=self.token, name=name, extras=True, **fields)

    def _hear(self, message):
        self.got.append(message)
        if message["t"] == "joined":  # as the protocol asks
            self.peer.receive(wire.write({"t": "input", **self._state}))

    def hold(self, *buttons, **axes):
        self._state = {"x": 0, "y": 0, **axes, "b": dict.fromkeys(buttons, True)}
        self.say(t="input", **self._state)

    def back(self):
        self.say(t="back", down=True)
        self.say(t="back", down=False)

    def drop(self, clean=False):
        self.peer.closed(clean)
        self.night.settle()


class Program:
    """A connection to the GameNight port."""

    def __init__(self, night):
        self.night = night
        self.door = night.adapter.door
        self.raw = []
        self.got = []
        self.frames = []  # (time, {controller: pad})
        self.backlog = 0
        self.is_closed = False

    def send(self, data):
        self.raw.append(data)
        message = json.loads(data)
        if message["type"] == "controller_frame":
            self.frames.append((self.night.now, {pad["controller"]: pad for pad in message["controllers"]}))
        else:
            self.got.append(message)

    def close(self):
        self.is_closed = True

    def write(self, data):
        self.door.receive(self, data)
        self.night.settle()

    def say(self, kind, /, **fields):
        self.write(json.dumps({"type": kind, **fields}).encode())

    def hello(self, **changes):
        self.say("hello", **{"role": "game", "game": GAME, "token": TOKEN} | changes)
        return self

    def tell(self, kind, /, **fields):
        """Says something about the newest session."""
        self.say(kind, session=self.last("prepare")["session"], **fields)

    def all(self, kind):
        return [message for message in self.got if message["type"] == kind]

    def last(self, kind):
        return self.all(kind)[-1]

    def news(self):
        """The types of what has come since the last call, frames aside."""
        seen, self._seen = getattr(self, "_seen", 0), len(self.got)
        return [message["type"] for message in self.got[seen:]]

    def seats(self, kind="prepare"):
        """Each seat's player by name, or else its kind."""
        message = self.last(kind)
        names = {player["id"]: player["name"] for player in message["players"]}
        occupants = [seat["occupant"] for seat in message["seats"]]
        return [names.get(occupant.get("player_id"), occupant["kind"]) for occupant in occupants]

    def pad(self, seat):
        """A seat's input in the newest frame, found as a game finds it."""
        seats = [message["seats"] for message in self.got if "seats" in message][-1]
        return self.frames[-1][1].get(seats[seat]["controller"])


class Night:
    def __init__(self, players=(1, 4), record=None):
        self.now = 100.0
        self.mail = deque()
        self.players = players
        self.record = record or Record()
        self.adapter = self.room = None
        self.relay = Relay(self.now)
        parties = Parties(self.relay, Store(None), self, "boot")
        parties.open(with_home=True)
        self.party = parties.home
        self.party.give_screen(local=True)
        self.screen = Member(self, self.party.key)
        self.screen.say(t="create", v=1, slots=16, extras=True)

    def phone(self, name, **options):
        return Phone(self, name, **options)

    def launch(self):
        """Starts a new process, which has yet to say hello."""
        self.party.quit()
        self.adapter = Adapter(Game(GAME, *self.players), TOKEN, self.record, self, lambda: self.now)
        self.screen.do("start", game=GAME)
        return Program(self)

    def play(self, instant_join=None):
        game = self.launch().hello()
        if instant_join is not None:
            game.tell("participation", instant_join=instant_join)
        game.tell("ready")
        assert game.news()[-1] == "start"
        return game

    def settle(self):
        while True:
            if self.adapter:
                self.adapter.tick()
            if not self.mail:
                return
            self.mail.popleft()()

    def wait(self, seconds):
        """Like the server, wakes the adapter only when that says it has work."""
        end = self.now + seconds
        while self.now < end:
            relay_at = self.relay.now + limits.TICK
            self.now = max(self.now, min(end, relay_at, self.adapter.due() if self.adapter else end))
            if self.now >= relay_at:
                self.relay.tick(self.now)
            self.settle()

    # The party's shelf

    def card(self, game_id):
        return Card(game_id, "Moon Tag", "gamenight")

    def start(self, party, launch):
        self.room = Member(self, launch.tag, self.adapter.from_room)
        self.mail.append(self.adapter.enter_room)

    def stop(self, launch):
        self.room = None
        self.adapter.leave_room()

    # The adapter's ways out

    def to_room(self, message):
        if self.room:
            self.room.peer.receive(wire.write(message))

    def profile(self, id_):
        seat = self.party.seats.of_player(id_)
        return seat and seat.profile

    def fail(self, reason):
        if launch := self.party.launch:
            self.mail.append(lambda: self.party.fail(launch, reason))

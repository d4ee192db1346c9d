"""A relay and its parties with no sockets, on a clock that the test turns."""

import json

from appliance.party.launch import Card, Stage
from appliance.party.parties import Parties
from appliance.relay import limits
from appliance.relay.peer import Client
from appliance.relay.relay import Relay


def token(name):
    return str(name).ljust(32, "_")


class End:
    """The far end of a connection. It answers pings unless it is `silent`."""

    def __init__(self, world, address, tag):
        self.inbox = []
        self.closed = None
        self.silent = False
        self.pinged = False
        self.peer = world.relay.connect(self, Client(address, f"http://{address}:3000", tag))

    def send(self, data):
        assert b"matching regex" not in data, "a refusal says in words what is wanted"
        assert self.closed is None, f"{data} came after the close"
        message = json.loads(data)
        if message["t"] == "ping":
            self.pinged = True
        else:
            self.inbox.append(message)

    def close(self, reason):
        self.closed = reason

    def say(self, t, **fields):
        self.peer.receive(json.dumps({"t": t, **fields}).encode())
        return self

    def input(self, x=0, y=0, **buttons):
        return self.say("input", x=x, y=y, b=buttons)

    def do(self, command, **fields):
        return self.say("party", do=command, **fields)

    def hang_up(self, clean=False):
        self.closed = "hung up"
        self.peer.closed(clean)

    def take(self, *kinds):
        """Empties the inbox, and returns what was in it, of those types if any are named."""
        taken, self.inbox = self.inbox, []
        return [message for message in taken if not kinds or message["t"] in kinds]

    def last(self, kind):
        return next(message for message in reversed(self.inbox) if message["t"] == kind)

    def errors(self):
        return [message["code"] for message in self.take("error")]


class World:
    def __init__(self):
        self.relay = Relay()
        self.ends = []

    def connect(self, address="10.0.0.1", tag=None):
        self.ends.append(End(self, address, tag))
        return self.ends[-1]

    def host(self, address="10.0.0.1", tag=None, **fields):
        host = self.connect(address, tag).say("create", **{"v": 1, **fields})
        if host.inbox[0]["t"] == "created":
            host.created = host.inbox.pop(0)
            host.code = host.created["room"]
            host.resume = {"room": host.code, "hostToken": host.created["hostToken"]}
        return host

    def pad(self, code, who, address="10.0.0.2", **fields):
        return self.connect(address).say("join", **{"v": 1, "room": code, "token": token(who), **fields})

    def wait(self, seconds):
        """Long waits take long steps, as the relay's slow timers allow."""
        step = limits.TICK if seconds < 10 else 0.5
        start = self.relay.now
        for count in range(1, round(seconds / step) + 1):
            self.relay.tick(start + count * step)
            self.ends = [end for end in self.ends if end.closed is None]
            for end in self.ends:
                if end.pinged and not end.silent:
                    end.pinged = False
                    end.say("pong")


class Games:
    """A shelf whose games are ready as soon as the test says so."""

    def __init__(self):
        self.running = []

    def card(self, game_id):
        is_there = game_id.isascii() and game_id != "missing"  # as ids are slugs
        return Card(game_id, game_id.title(), "joinstick") if is_there else None

    def start(self, party, launch):
        self.running.append(launch)

    def stop(self, launch):
        self.running.remove(launch)


class Evening(World):
    """The home party, with its screen. Passing the `store` of another is a restart of the server."""

    def __init__(self, store, boot="first", key=None):
        super().__init__()
        self.store = store
        self.games = Games()
        self.parties = Parties(self.relay, store, self.games, boot)
        self.parties.open(with_home=True)
        self.party = self.parties.home
        if key is None:
            self.party.give_screen(local=False)
        self.screen = self.host("10.0.0.9", tag=key or self.party.key, slots=16, extras=True)

    def phone(self, who, **fields):
        return self.pad(self.party.code, who, **{"extras": True, **fields})

    def phones(self, count):
        return [self.phone(f"phone{n}") for n in range(1, count + 1)]

    def play(self, game="tanks", **create):
        self.screen.do("start", game=game)
        return self.load(**create)

    def load(self, **create):
        """What the screen and the game's page do once a game has been picked."""
        self.party.staged(self.party.launch, Stage(20000, "/play/index.html"))
        return self.host("127.0.0.1", tag=self.state["launch"]["tag"], **create)

    @property
    def state(self):
        return self.screen.last("party")

    @property
    def slots(self):
        return {seat["seat"]: seat["slot"] for seat in self.state["seats"]}

    def back(self, phone):
        self.wait(1.1)
        phone.say("back", down=True).say("back", down=False)

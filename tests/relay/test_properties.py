"""Random evenings, judged only by what each end was told."""

from random import Random

import pytest

from tests.support.world import World


class Run:
    def __init__(self, seed):
        self.random = Random(seed)
        self.world = World()
        self.hosts = []
        self.pads = []
        self.forwarded = 0

    def live(self, ends):
        return [end for end in ends if end.closed is None]

    def pick(self, ends):
        return self.random.choice(ends) if ends else None

    def create(self):
        old = self.pick(self.hosts)
        fields = {"slots": self.random.randint(1, 3)}
        if old and self.random.random() < 0.7:
            fields = old.resume | {
                "slots": len(old.created["slots"]),
                "resetPads": self.random.random() < 0.5,
            }
        host = self.world.host(f"10.0.1.{self.random.randrange(200)}", **fields)
        host.present = {slot["slot"] for slot in host.created["slots"] if slot["connected"]}
        self.hosts.append(host)

    def join(self):
        if host := self.pick(self.hosts[-4:]):
            slot, beat = self.random.choice([None, None, 1, 2, 3]), self.random.random() < 0.5
            pad = self.world.pad(host.code, self.random.randrange(6), slot=slot, beat=beat)
            if pad.inbox[0]["t"] == "joined":
                pad.place = pad.inbox[0]["room"], pad.inbox[0]["slot"]
                self.pads.append(pad)
            else:
                pad.hang_up()

    def move(self):
        """Each pad's x is its own number, so a host can tell who really sent an input."""
        if pad := self.pick(self.pads):
            pad.input((self.pads.index(pad) + 1) / 10_000)

    def drop(self):
        if end := self.pick(self.live(self.hosts + self.pads)):
            end.hang_up(self.random.random() < 0.5)

    def fall_silent(self):
        if end := self.pick(self.live(self.hosts + self.pads)):
            end.silent = True

    def kick(self):
        if host := self.pick(self.live(self.hosts)):
            host.say("kick", slot=self.random.randint(1, 3))

    def wait(self):
        self.world.wait(self.random.choice([0.05, 0.5, 3, 30]))

    def check(self):
        places = [pad.place for pad in self.live(self.pads)]
        assert len(places) == len(set(places)), "two pads in a slot"
        codes = [host.code for host in self.live(self.hosts)]
        assert len(codes) == len(set(codes)), "two hosts in a room"
        for host in self.live(self.hosts):
            for message in host.take("join", "leave", "input"):
                self.follow(host, message)
            assert host.present == {slot for code, slot in places if code == host.code}

    def follow(self, host, message):
        if message["t"] == "join":
            host.present.add(message["slot"])
            return
        assert message["slot"] in host.present
        if message["t"] == "leave":
            host.present.remove(message["slot"])
        elif message["x"]:
            sender = self.pads[round(message["x"] * 10_000) - 1]
            assert (sender.place, sender.closed) == ((host.code, message["slot"]), None)
            self.forwarded += 1


@pytest.mark.parametrize("seed", range(30))
def test_slots_stay_straight_and_nothing_is_left_behind(seed):
    run = Run(seed)
    steps = {
        run.create: 4,
        run.join: 10,
        run.move: 25,
        run.drop: 3,
        run.fall_silent: 1,
        run.kick: 1,
        run.wait: 3,
    }
    for step in run.random.choices(list(steps), list(steps.values()), k=400):
        step()
        run.check()
    assert run.forwarded

    for host in run.live(run.hosts):
        host.hang_up()
    run.world.wait(61)
    assert not run.live(run.pads)
    relay = run.world.relay
    held = {
        name: value for name, value in vars(relay).items() if isinstance(value, dict | set | list) and value
    }
    assert (held, relay.guesses.windows) == ({}, {})

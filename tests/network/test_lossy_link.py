"""Sixteen pads on the real client.js, through a link that loses, delays and drops."""

import json
import random
import socket
import subprocess
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest

from tests.support.needs import need
from tests.support.server import wait_for

PADS, SECONDS = 16, 60
IN_FLIGHT = 2  # seconds before a drop in which a tap may still have been on its way


def spoil_the_air(lab, phones):
    """Moves the phones behind 5% loss and 30±20 ms of delay in each direction, with reordering."""
    box, switch = lab.box, lab.box.folder / "switch"
    box.ip("link add air up type bridge", "tuntap add near mode tap", "tuntap add far mode tap")
    box.ip("link set near master wlan0 up", "link set far master air up")
    box.ip(*(f"link set {phone.port} master air" for phone in phones))
    box.start("vde_switch", "--hub", "--tap", "near", "--sock", switch, stdin=subprocess.PIPE)
    wait_for((switch / "ctl").exists)
    faults = ("--loss", "5", "--delay", "30+20", "--nofifo")
    box.start("wirefilter", "-v", f"{switch}:tap://far", *faults, stdin=subprocess.PIPE)
    wait_for(lambda: "LOWER_UP" in box.run("ip", "link", "show", "far"))


def measure(lab, phone, packets=250):
    """The share of packets that is lost on the way to the box, and the others' mean delay."""
    delays = []
    with lab.box.socket(socket.SOCK_DGRAM) as ear, phone.socket(socket.SOCK_DGRAM) as mouth:
        ear.bind(("10.77.0.1", 5353))
        ear.settimeout(0.1)
        for _ in range(packets):
            mouth.sendto(str(time.monotonic()).encode(), ear.getsockname())
            with suppress(TimeoutError):
                sent = float(ear.recv(64))
                delays.append(time.monotonic() - sent)
    return 1 - len(delays) / packets, sum(delays) / len(delays)


class Screen:
    """The host of the party's room, which notes what each slot did."""

    def __init__(self, lab):
        self.wire = lab.screen()
        self.inputs = defaultdict(list)
        self.finished = set()

    def follow(self):
        while (message := self.wire._inbox.get())["t"] != "closed":
            if message["t"] == "input":
                self.inputs[message["slot"]].append(message)
            elif message["t"] == "message":
                self.finished.add(message["slot"])

    def is_neutral(self, slot):
        last = self.inputs[slot][-1]
        return not (last["x"] or last["y"] or any(last["b"].values()))

    def presses(self, slot):
        """As host.js counts them: a button that is `held` was restored, not pressed."""
        down, taps = False, []
        for message in self.inputs[slot]:
            if message["b"].get("a") and not down and not message.get("held"):
                taps.append(round(message["x"] * 1000))
            down = bool(message["b"].get("a"))
        return taps


class Player:
    def __init__(self, phone, number, code):
        self.phone, self.number, self.drops = phone, number, []
        self._log = phone.folder / "pad.log"
        script = Path(__file__).with_name("lossy_pad.mjs")
        with self._log.open("w") as log:
            self._node = phone.start(
                "node",
                script,
                code,
                str(number),
                stdin=subprocess.PIPE,
                stdout=log,
            )
        self.slot = wait_for(lambda: self.logged("slot"), "a seat")[0]["slot"]

    def logged(self, key):
        lines = self._log.read_text().split("\n")[:-1]
        return [entry for entry in map(json.loads, lines) if key in entry]

    def is_connected(self):
        return all(entry["status"] == "connected" for entry in self.logged("status")[-1:])

    def signal(self):
        self._node.stdin.write(b"\n")
        self._node.stdin.flush()

    def taps_outside(self, gaps):
        return {
            entry["tap"]
            for entry in self.logged("tap")
            if not any(start - IN_FLIGHT <= entry["at"] <= end for start, end in gaps)
        }


@pytest.mark.slow
def test_16_pads_play_for_a_minute_through_loss_delay_and_drops(own_lab):
    need("node", "vde_switch", "wirefilter")
    lab = own_lab.boot()
    phones = [lab.phone().take_lease() for _ in range(PADS)]
    spoil_the_air(lab, phones)
    loss, delay = measure(lab, phones[0])
    assert loss > 0 and delay > 0.025
    screen = Screen(lab)

    def walk_out_of_range(player):
        draw = random.Random(player.number)
        time.sleep(draw.uniform(5, SECONDS - 20))
        start = time.time()
        lab.box.ip(f"link set {player.phone.port} nomaster")
        wait_for(lambda: screen.is_neutral(player.slot), "the lost pad's stick to be let go")
        time.sleep(draw.choice([0, 1, 3, 8]))
        lab.box.ip(f"link set {player.phone.port} master air")
        wait_for(lambda: not screen.is_neutral(player.slot), "the pad to come back")
        wait_for(player.is_connected, "the pad to know it")
        player.drops.append((start, time.time()))

    with ThreadPoolExecutor(PADS + 1) as threads:
        threads.submit(screen.follow)
        try:
            players = [
                Player(phone, number, screen.wire.code) for number, phone in enumerate(phones, start=1)
            ]
            for player in players:
                player.signal()
            walks = threads.map(walk_out_of_range, players)
            time.sleep(SECONDS)
            list(walks)
            for player in players:
                player.signal()
            wait_for(lambda: len(screen.finished) == PADS, "every pad's last word")
        finally:
            screen.wire.close()

    assert len({player.slot for player in players}) == PADS
    for player in players:
        assert {entry["slot"] for entry in player.logged("slot")} == {player.slot}
        assert {round(message["y"] * 100) for message in screen.inputs[player.slot]} == {0, player.number}
        assert screen.is_neutral(player.slot)
        presses = screen.presses(player.slot)
        assert [tap for tap, times in Counter(presses).items() if times > 1] == []
        assert presses == sorted(presses)
        steady = player.taps_outside(player.drops)
        assert len(steady) > 50
        assert steady - set(presses) == set()

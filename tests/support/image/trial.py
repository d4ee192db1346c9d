"""One card, cut again and again: the boot that checks a cut is the boot in which the next one happens."""

import random
import subprocess
import time
from contextlib import contextmanager
from http.client import HTTPException

from tests.support.image import chores
from tests.support.image.disk import Disk
from tests.support.image.guest import until
from tests.support.image.owner import sign_in, unpacked, wait_for_rest
from tests.support.image.phone import BOX, Phone
from tests.support.needs import need

CHORES = {"upload": chores.upload, "restore": chores.restore, "settings": chores.change_settings}
# About how often each flushes the card. A cut that is drawn beyond the end comes right at the end.
FLUSHES = {"first boot": 40, "resumed boot": 20, "upload": 30, "restore": 100, "settings": 6}
PASSWORDS = {"wifi_name": "Wi-Fi name", "wifi_password": "Wi-Fi password", "admin_password": "Admin password"}
# A cut costs a boot. These never write to the card, and the party does not wait for them.
# With this little memory the kiosk stays off too.
_IDLE = ("joinstick-display", "joinstick-avahi", "seatd", "systemd-logind")
_LEAN = {"memory": "512M", "kernel_arguments": " ".join(f"systemd.mask={unit}.service" for unit in _IDLE)}


class Trial:
    """One fresh card, and what it may rightly hold."""

    def __init__(self, bench, seed):
        self.bench, self.card, self.chance = bench, bench.flash(), random.Random(seed)
        self.card.set_ssh_key()
        self.host_key = None
        self.allowed = None  # what it held before the chore that was cut, or after, or either
        self.made = {}  # the first boot's passwords, from when they could be read
        self.unchecked = []  # the cuts since the last whole boot, in words

    def power_on(self):
        self.disk = Disk(self.card)
        self.guest = self.bench.power_on(self.card, disk=self.disk, radios=2, unhurried=True, **_LEAN)
        self.disk.on_cut = self.guest.process.kill

    def pull_the_plug(self, share_that_survives):
        self.guest.pull_the_plug()
        return self.disk.settle(lambda: self.chance.random() < share_that_survives)

    def check(self):
        """Waits for the boot to end. Returns the owner, signed in, and what the card holds."""
        guest = self.guest.wait_for_boot()
        wait_for_rest(guest)
        phone = Phone(guest, 1).join()
        assert "<html" in guest.run(phone.inside(f"busybox wget -qO- http://{BOX}/j"))
        guest.assert_healthy()
        assert guest.api("/api/box")["notices"] == []
        assert int(guest.run("df -B1 --output=size /data").split()[-1]) > 0.9 * self.room() > 3e8
        host_key = guest.run("sha256sum /data/ssh/host_key")
        self.host_key = self.host_key or host_key
        assert host_key == self.host_key

        owner, noted = sign_in(guest), self.card.noted()
        held = unpacked(owner.backup())
        assert [game for game in owner.games().values() if game["problem"]] == []
        self.made = self.made or noted
        for key, label in PASSWORDS.items():
            assert noted[label] == (held[f"settings/{key}"] or self.made[label])
        if self.allowed is None:
            assert noted == self.made
        else:
            faults = min((_differences(held, allowed) for allowed in self.allowed), key=len)
            assert not faults, f"lost, or there in part: {faults}, after {self.unchecked}"
        while self.unchecked:
            print(f"\n{time.strftime('%X')} survived: {self.unchecked.pop(0)}", end="", flush=True)
        return owner, held

    def room(self):
        return self.card.path.stat().st_size - self.card.partitions()[2].start

    @contextmanager
    def cut_within(self, kind):
        flush, share = self.chance.randint(1, FLUSHES[kind]), self.chance.choice((0, 0.5, 0.9))
        self.disk.cut_before_flush(flush)
        try:
            yield
        except (AssertionError, OSError, HTTPException):
            if self.disk.has_power:
                raise
        moment = f"after all {self.disk.flushes} flushes" if self.disk.has_power else f"before flush {flush}"
        lost, unflushed = self.pull_the_plug(share)
        self.unchecked.append(f"{kind}, {moment}, {lost} of {unflushed} unflushed pages lost")

    def cut_boot(self, kind):
        self.power_on()
        with self.cut_within(kind):
            self.check()
        self.made = self.made or self.card.noted()

    def cut_chore(self, kind):
        self.power_on()
        owner, held = self.check()
        chore = CHORES[kind](self.chance, held)
        self.allowed = [held, chore.after]
        with self.cut_within(kind):
            chore.ask(owner)
            self.allowed = [chore.after]
            if kind != "upload":  # these go on after they are acknowledged
                name = chore.after["settings/wifi_name"]
                until(lambda: not self.disk.has_power or self.card.wifi()[0] == name, "the new Wi-Fi", 0.2)
                wait_for_rest(self.guest)
        self.unchecked[-1] += ", acknowledged" * (len(self.allowed) == 1)

    def run(self, kinds):
        for kind in kinds:
            (self.cut_chore if kind in CHORES else self.cut_boot)(kind)
        self.power_on()
        self.check()
        self.pull_the_plug(0)
        # The box itself only replays the journal, and would not see a fault that lies deeper.
        data = self.card.path.with_name("data.img")
        copy = ["dd", f"if={self.card.path}", f"of={data}", f"skip={self.card.partitions()[2].start}"]
        subprocess.run([*copy, "iflag=skip_bytes", "bs=1M", "conv=sparse", "status=none"], check=True)
        self.bench.callback(data.unlink)
        subprocess.run([need("e2fsck"), "-p", "-E", "journal_only", data], capture_output=True, check=True)
        found = subprocess.run([need("e2fsck"), "-fn", data], capture_output=True, text=True, check=False)
        assert found.returncode == 0, found.stdout


def _differences(held, expected):
    return sorted(name for name in held.keys() | expected.keys() if held.get(name) != expected.get(name))

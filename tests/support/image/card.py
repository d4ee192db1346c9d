"""A card that has just been flashed with the built image."""

import json
import os
import subprocess
from pathlib import Path

from tests.support.needs import cannot_run, need

PROJECT = Path(__file__).resolve().parents[3]
BUILT = PROJECT / "build/image"
EXTRAS = PROJECT / "tests/image/card"


class Card:
    def __init__(self, folder, size=4 << 30):
        if not (BUILT / "joinstick.img").exists():
            cannot_run("needs the image that `make test-image` builds")
        self.path = folder / "card.img"
        subprocess.run(
            ["cp", "--sparse=always", "--reflink=auto", BUILT / "joinstick.img", self.path], check=True
        )
        os.truncate(self.path, size)
        self._fat = f"{self.path}@@{self.partitions()[0].start}"

    def partitions(self):
        """The bytes that each covers."""
        table = json.loads(subprocess.check_output([need("sfdisk"), "--json", self.path]))["partitiontable"]
        return [range(p["start"] * 512, (p["start"] + p["size"]) * 512) for p in table["partitions"]]

    def read(self, name):
        return subprocess.check_output(["mcopy", "-i", self._fat, f"::{name}", "-"])

    def write(self, name, data):
        subprocess.run(["mcopy", "-o", "-i", self._fat, "-", f"::{name}"], input=data, check=True)

    def copy_in(self, *paths, to=""):
        """Drags files and folders onto the card, as its owner would."""
        subprocess.run(["mcopy", "-so", "-i", self._fat, *paths, f"::{to}"], check=True)

    def copy_out(self, name):
        path = self.path.with_name(Path(name).name)
        path.write_bytes(self.read(name))
        return path

    def set_ssh_key(self):
        """A new one, whose private half is at `ssh_key`."""
        self.ssh_key = self.path.with_name("key")
        subprocess.run([need("ssh-keygen"), "-qt", "ed25519", "-N", "", "-f", self.ssh_key], check=True)
        line = b"ssh_key = " + self.ssh_key.with_suffix(".pub").read_bytes().strip()
        self.write("joinstick.ini", self.read("joinstick.ini").replace(b"ssh_key =", line))

    def noted(self):
        """The passwords, from where an owner with no screen finds them."""
        lines = self.read("PASSWORDS.TXT").decode().splitlines()
        return dict(line.split(": ", 1) for line in lines if ": " in line)

    def wifi(self):
        noted = self.noted()
        return noted["Wi-Fi name"], noted["Wi-Fi password"]

import os

import pytest

from appliance.hotspot.bring_up import bring_up
from appliance.hotspot.system import System
from tests.hotspot.board import Board


class Pi(Board):
    """A board on which every tool is a stand-in, so nothing touches this machine's network."""

    def __init__(self, root):
        super().__init__(root, tools=("iw", "rfkill", "systemctl", "ip", "nft"))
        self.system = System(root / "run", root)
        self.note = self.write("card/PASSWORDS.TXT", " " * 512)
        self.data = root / "data"

    def boot(self, settings="", patience=0, ssh=False):
        return bring_up(self.system, self.write("card/joinstick.ini", settings), self.data, patience, ssh)

    @property
    def daemons(self):
        return {path.stem for path in self.system.run_folder.glob("*.conf")} - {"avahi-daemon"}

    @property
    def hostapd(self):
        lines = (self.system.run_folder / "hostapd.conf").read_text().splitlines()
        return dict(line.split("=", 1) for line in lines if not line.startswith("#"))


@pytest.fixture
def pi(tmp_path, monkeypatch):
    pi = Pi(tmp_path)
    monkeypatch.setenv("PATH", f"{pi.bin}:{os.environ['PATH']}")
    return pi

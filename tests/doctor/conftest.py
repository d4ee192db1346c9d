import msgspec
import pytest
import smbus2

from appliance import health
from appliance.display import buses
from appliance.doctor.check import Machine
from appliance.hotspot.state import Credentials, Network
from appliance.hotspot.system import System, ToolError
from appliance.settings import Settings
from tests.support.oled import Controller, I2cWires
from tests.support.pi import GpioChips, sensors, write_files

UDP = "  sl  local_address rem_address\n  1: 01004D0A:0035 00000000:0000\n  2: 00000000:0043 00000000:0000"


class Pi:
    """A healthy Pi 4 with an OLED, for a test to break."""

    def __init__(self, root, monkeypatch):
        self.root = root
        self.settings = {"country": "DE"}
        self.iw = {
            "dev": "",
            "phy phy0 info": "\t\t * AP\n",
            "dev wlan0 info": "\tssid Party\n",
            "reg get": "country DE: DFS-ETSI",
        }
        self.network(wifi=Credentials("Party", "password"), capacity=19, interface="wlan0", channel=6)
        self.write("sys/firmware/devicetree/base/model", "Raspberry Pi 4 Model B\0")
        self.write("sys/bus/platform/devices/fe804000.i2c/i2c-1/name", "")
        self.write("sys/class/ieee80211/phy0/index", 0)
        self.write("sys/class/net/wlan0/device/uevent", "")
        (root / "sys/class/net/wlan0/phy80211").symlink_to(root / "sys/class/ieee80211/phy0")
        self.write("proc/net/udp", UDP)
        sensors(root / "sys")
        self.pins = GpioChips(monkeypatch, root / "dev").appear()
        self.glass = Controller("sh1106")
        self.wires = I2cWires({0x3C: self.glass})
        monkeypatch.setattr(smbus2, "SMBus", self.wires)
        monkeypatch.setattr(buses, "SYS", root / "sys")
        monkeypatch.setattr(health, "SYS", root / "sys")
        monkeypatch.setattr(System, "run", lambda system, *command, **_: self._run(*command))

    def _run(self, tool, *arguments):
        if (answer := self.iw.get(" ".join(arguments))) is None:
            raise ToolError(f"{tool}: not found")
        return answer

    def write(self, name, text):
        write_files(self.root, {name: text})

    def network(self, mode="hotspot", **fields):
        self.write("run/network.json", msgspec.json.encode(Network(mode, **fields)).decode())

    @property
    def machine(self):
        return Machine(System(self.root / "run", self.root), Settings(**self.settings), self.root / "data")


@pytest.fixture
def pi(tmp_path, monkeypatch):
    pytest.importorskip("gpiod", reason="libgpiod exists only on Linux")
    return Pi(tmp_path, monkeypatch)

import pytest
import smbus2

from appliance.display import buses, oled
from appliance.display.director import Director
from appliance.display.front_panel import FrontPanel
from appliance.settings import Settings
from tests.support.oled import Controller, I2cWires
from tests.support.pi import write_files


class Rig:
    """Everything from the server's state to the glass, on a clock that the test moves."""

    def __init__(self, wires, chip, address, settings, power_off_file):
        self.glass = wires.panels[address] = Controller(chip)
        self.wires = wires
        self.now = 0.0
        self.faults = ()
        self.director = Director(settings.display_height, self.now)
        self.oled = oled.Oled(settings, oled.connector(settings))
        self.panel = FrontPanel(self.director, [self.oled], lambda now: self.faults, power_off_file)

    def wait(self, seconds=0):
        for _ in range(seconds):
            self.now += 1
            self.panel.refresh(self.now)
        self.panel.refresh(self.now)
        return self.glass.picture()

    def hear(self, status):
        self.director.hear(status, self.now)
        return self.wait()

    def press(self, seconds=0):
        self.panel.button(True, self.now)
        self.wait(seconds)
        self.panel.button(False, self.now)
        return self.wait()


@pytest.fixture
def rig(monkeypatch, tmp_path):
    # A Pi 4 as Debian's kernel may number it: the HDMI ports' buses come first.
    buses_found = [
        "fef04500.i2c/i2c-0",
        "fef09500.i2c/i2c-1",
        "fe804000.i2c/i2c-3",
        "fe204000.spi/spi_master/spi2",
    ]
    write_files(tmp_path, {f"bus/platform/devices/{bus}/name": "" for bus in buses_found})
    monkeypatch.setattr(buses, "SYS", tmp_path)

    def make(chip="ssd1306", address=0x3C, answers_reads=True, power_off_file=None, **settings):
        wires = I2cWires({}, answers_reads)
        monkeypatch.setattr(smbus2, "SMBus", wires)
        return Rig(wires, chip, address, Settings(**settings), power_off_file)

    return make

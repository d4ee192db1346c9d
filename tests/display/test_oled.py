"""From the server's state, through luma and the bus, to a model of the glass."""

import errno
import sys
from types import SimpleNamespace

import pytest
from PIL import ImageOps

from appliance.display import buses, font, layout
from appliance.status import Notice
from tests.support.lettering import contains, says
from tests.support.oled import Controller, read_qr
from tests.support.pi import GpioChips
from tests.support.statuses import status, table, wifi

CAMERAS = [{}, {"blur": 0.6}, {"tilt": 25}, {"blur": 0.5, "tilt": -10, "lean": 0.15}]
JOIN_URL = "http://10.77.0.1/j/KQZX"
ONLY_JOIN = status(table(has_screen=True), wifi=None)


@pytest.mark.parametrize(
    ("chip", "settings"),
    [
        ("ssd1306", {}),
        ("sh1106", {}),
        ("sh1106", {"display": "sh1106", "answers_reads": False}),
        ("ssd1306", {"display": "ssd1309", "address": 0x3D}),
        ("ssd1306", {"answers_reads": False}),
    ],
)
def test_every_page_reaches_the_glass(rig, chip, settings):
    box = rig(chip, **settings)
    assert says(box.wait(), "Starting…")

    picture = box.hear(status(table(players=3, game="Tank Tangle"), notices=(Notice("radio", "No radio."),)))
    assert says(picture, "No radio.")

    picture = box.press()
    assert [read_qr(picture, **camera) for camera in CAMERAS] == [wifi().qr] * len(CAMERAS)
    assert all(says(picture, text) for text in ("Joinstick-", "7K3Q", "plum4river92"))

    picture = box.press()
    assert [read_qr(picture, **camera) for camera in CAMERAS] == [JOIN_URL] * len(CAMERAS)
    assert contains(picture, font.room_code("KQZX"))
    assert says(picture, "3 of 16") and says(picture, "10.77.0.1/j")
    assert read_qr(ImageOps.invert(picture)) is None, "the reader would not notice the wrong polarity"

    assert says(box.press(), "Tank Tangle")
    picture = box.press()
    assert says(picture, "10.77.0.1") and says(picture, "Joinstick-7K3Q")

    assert picture == layout.draw(box.director.sheet, 64)
    assert box.glass.values[0xD5] == [0xF0]
    assert box.wires.ports == {3}


def test_the_model_tells_the_two_controllers_apart(rig):
    assert read_qr(rig("sh1106", display="ssd1306").hear(ONLY_JOIN)) is None


@pytest.mark.parametrize("chip", ["ssd1306", "sh1106"])
def test_rotation(rig, chip):
    assert rig(chip, display_rotate=180).hear(ONLY_JOIN) == rig(chip).hear(ONLY_JOIN).rotate(180)


def test_a_short_panel_says_it_all_in_text(rig):
    box = rig(display_height=32)
    picture = box.hear(status())
    assert picture.size == (128, 32)
    assert says(picture, "Joinstick-7K3Q") and says(picture, "plum4river92")
    picture = box.press()
    assert contains(picture, font.room_code("KQZX")) and says(picture, "10.77.0.1/j")


def test_nothing_is_sent_while_nothing_changes(rig):
    box = rig()
    box.hear(ONLY_JOIN)
    sent = box.glass.bytes_received
    box.hear(ONLY_JOIN)
    box.wait(59)
    assert box.glass.bytes_received == sent


def test_an_idle_picture_moves_and_dims_and_still_scans(rig):
    box = rig()
    pictures = [box.hear(ONLY_JOIN)]
    bright = box.glass.contrast
    pictures += [box.wait(60) for _ in range(layout.STEPS - 1)]
    assert {read_qr(picture, blur=0.5) for picture in pictures} == {JOIN_URL}
    assert len({picture.tobytes() for picture in pictures}) == layout.STEPS
    assert box.glass.contrast < bright / 4

    assert box.press() == pictures[-1], "the first press only wakes it"
    assert box.glass.contrast == bright


def test_a_panel_may_be_absent_then_come_and_go(rig):
    box = rig()
    glass = box.wires.panels.pop(0x3C)
    for address in (0x3C, 0x3D, 0x3C):
        box.hear(ONLY_JOIN)
        box.wait(5)
        assert box.wires.handles == 0
        glass.power_on()
        box.wires.panels[address] = glass
        assert read_qr(box.wait(2)) == JOIN_URL
        del box.wires.panels[address]


@pytest.mark.parametrize(("answers_reads", "seconds"), [(True, 2), (False, 60)])
def test_a_loose_contact_between_two_looks(rig, answers_reads, seconds):
    box = rig(answers_reads=answers_reads)
    box.hear(ONLY_JOIN)
    box.glass.power_on()
    assert read_qr(box.wait(seconds)) == JOIN_URL


def test_a_panel_that_goes_in_the_middle_of_a_frame(rig, monkeypatch):
    def time_out(message):
        raise OSError(errno.ETIMEDOUT, "Connection timed out")

    box = rig()
    box.wait()
    with monkeypatch.context() as patch:
        patch.setattr(box.wires, "i2c_rdwr", time_out)
        box.hear(ONLY_JOIN)
    assert read_qr(box.wait(2)) == JOIN_URL


def test_no_bus_but_the_headers_is_touched(rig, monkeypatch, tmp_path):
    box = rig()
    monkeypatch.setattr(buses, "SYS", tmp_path / "a laptop")
    box.wait(5)
    assert box.wires.ports == set()


@pytest.mark.skipif(sys.platform != "linux", reason="libgpiod exists only on Linux")
@pytest.mark.parametrize(("chip", "display"), [("ssd1306", "ssd1309"), ("sh1106", "sh1106")])
def test_spi(rig, monkeypatch, tmp_path, chip, display):
    pins, glass, opened = GpioChips(monkeypatch, tmp_path / "dev").appear(), Controller(chip), []

    def receive(stream):
        (glass.data if pins.lines[24].level else glass.command)(stream)

    device = SimpleNamespace(open=lambda *where: opened.append(where), writebytes=receive, close=opened.clear)
    monkeypatch.setitem(sys.modules, "spidev", SimpleNamespace(SpiDev=lambda: device, __spec__="found"))
    box = rig(display=display, display_bus="spi")
    box.hear(ONLY_JOIN)
    assert read_qr(glass.picture()) == JOIN_URL
    assert opened == [(2, 0)] and pins.lines[25].history == [0, 1]

    box.oled.close()
    assert not glass.is_on and not opened and not any(pins.lines.values())

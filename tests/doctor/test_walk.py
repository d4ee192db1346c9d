"""The walk-through, with an owner who answers by looking at the models of the hardware."""

import pytest

from appliance.doctor import walk
from tests.support.lettering import says
from tests.support.oled import read_qr
from tests.support.server import wait_for

e = pytest.importorskip("evdev.ecodes", reason="evdev exists only on Linux")

from tests.support.evdev_devices import Ports  # noqa: E402

THUMB = {
    "bottom": (e.BTN_A, 1),
    "right face": (e.BTN_B, 1),
    "left face": (e.BTN_X, 1),
    "top face": (e.BTN_Y, 1),
    "push up": (e.ABS_HAT0Y, -1),
    "push right": (e.ABS_X, 32767),
    "Select": (e.BTN_SELECT, 1),
}


@pytest.fixture
def results(pi, monkeypatch):
    pad = Ports(monkeypatch, pi.root / "input").plug()

    def answer(question):
        picture = pi.glass.picture()
        if "frame" in question:
            return all(picture.getpixel(spot) for spot in [(0, 30), (127, 30), (60, 0), (60, 63)]) and any(
                says(picture.rotate(turn), "Test") for turn in (0, 180)
            )
        if "way up" in question:
            return says(picture, "This way up")
        if "camera" in question:
            return read_qr(picture) in question
        return "blinking" not in question or wait_for(lambda: pi.pins.lines[27].history.count(1) > 1)

    def run(has_hands=True):
        def obey(text, **_):
            if "Press the button" in text and has_hands:
                pi.pins.lines[17].drive(0)
                pi.pins.lines[17].drive(1)
            for words, event in THUMB.items():
                if words in text and has_hands:
                    pad.set(*event)

        monkeypatch.setattr(walk, "PATIENCE", 60 if has_hands else 0.01)
        monkeypatch.setattr(walk, "print", obey, raising=False)
        monkeypatch.setattr(walk, "input", lambda question: "Y" if answer(question) else "no", raising=False)
        checks = {check.name: check for check in walk.walk(pi.machine)}
        assert not (pi.glass.is_on or pad.is_grabbed), "everything is put back"
        return checks

    return run


def test_good_hardware_passes(results):
    verdicts = {name: check.verdict for name, check in results().items()}
    assert verdicts == dict.fromkeys(["Screen", "QR code", "LED", "Button", "Gamepad"], "ok")


def test_a_dead_button_and_a_silent_pad_fail(results):
    assert [name for name, check in results(has_hands=False).items() if check.verdict == "fail"] == [
        "Button",
        "Gamepad",
    ]


@pytest.mark.parametrize(
    ("settings", "advice"),
    [({"display": "ssd1306"}, "display = sh1106"), ({"display_rotate": 180}, "display_rotate = 0")],
)
def test_a_wrong_setting_is_found(pi, results, settings, advice):
    pi.settings |= settings
    assert advice in results()["Screen"].advice


def test_hardware_that_is_absent_or_in_use(pi, results):
    pi.wires.panels.clear()
    pi.pins.lines[17] = "the display's"
    checks = results()
    assert "nothing answers" in checks["Screen"].found
    assert "systemctl stop" in checks["Button, LED"].advice

"""The button and the LED, through gpiozero and the pin factory, on a model of the GPIO chip."""

import queue
import sys
import time

import pytest

from appliance import health
from appliance.display.controls import LOOK_EVERY, Controls
from appliance.settings import Settings
from tests.support.lettering import says
from tests.support.pi import GpioChips
from tests.support.statuses import status

BUTTON, LED = 17, 27


@pytest.fixture
def pins(monkeypatch, tmp_path):
    if sys.platform != "linux":
        pytest.skip("libgpiod exists only on Linux")
    return GpioChips(monkeypatch, tmp_path)


@pytest.fixture
def edges():
    return queue.SimpleQueue()


@pytest.fixture
def controls(pins, edges):
    controls = Controls(Settings(button_pin=BUTTON, led_pin=LED), edges.put)
    yield controls
    controls.close()


def test_a_button_to_ground_is_heard(pins, controls, edges):
    pins.appear()
    controls.open()
    assert pins.lines[BUTTON].settings.debounce_period
    for level in (0, 1):
        pins.lines[BUTTON].drive(level)
    assert [edges.get(timeout=30), edges.get(timeout=30)] == [True, False]


def test_the_led_blinks_in_trouble_and_is_steady_when_ready_and_off_at_the_end(pins, controls):
    pins.appear()
    controls.show("trouble", 0)
    led = pins.lines[LED]
    while led.history[-4:] != [1, 0, 1, 0]:
        time.sleep(0.01)
    controls.show("ready", 1)
    changes = len(led.history)
    time.sleep(0.3)
    assert (led.level, len(led.history)) == (1, changes)
    controls.close()
    assert led.level == 0 and not any(pins.lines.values())


def test_pins_that_come_late_or_are_taken_are_picked_up_later(pins, controls):
    controls.show("ready", 0)
    pins.appear().lines[LED] = "another program's"
    controls.show("ready", LOOK_EVERY)
    assert not pins.lines[BUTTON]
    del pins.lines[LED]
    controls.show("ready", 2 * LOOK_EVERY)
    assert pins.lines[BUTTON] and pins.lines[LED].level == 1


def test_moods(rig):
    box = rig()
    assert box.panel.mood == "starting"
    box.hear(status())
    assert box.panel.mood == "ready"
    box.faults = (health.LOW_VOLTAGE,)
    assert says(box.wait(2), "Low voltage.")
    assert box.panel.mood == "trouble"


def test_only_a_long_hold_powers_off(rig, tmp_path):
    request = tmp_path / "poweroff"
    box = rig(power_off_file=request)
    first = box.hear(status())
    box.panel.button(True, box.now)
    assert says(box.wait(2), "Keep holding")
    box.panel.button(False, box.now)
    assert box.wait(3) == first and not request.exists()

    assert says(box.press(seconds=3), "Goodbye")
    assert request.exists()


def test_a_power_off_that_fails_does_not_say_goodbye(rig, tmp_path):
    box = rig(power_off_file=tmp_path / "missing/poweroff")
    assert box.hear(status()) == box.press(seconds=4)

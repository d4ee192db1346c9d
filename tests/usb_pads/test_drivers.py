"""The same thumb gives the same button, whichever driver reports it."""

import pytest

e = pytest.importorskip("evdev.ecodes", reason="evdev exists only on Linux")

from appliance.usb_pads.device import open_gamepad  # noqa: E402
from appliance.usb_pads.mapping import Gamepad  # noqa: E402
from tests.support.pi import write_files  # noqa: E402


@pytest.mark.parametrize(
    ("model", "events", "expected"),
    [
        ("xbox", {e.BTN_X: 1, e.ABS_HAT0Y: -1, e.ABS_RZ: 1023}, Gamepad({"x", "up"}, rt=1)),
        ("xbox", {e.ABS_X: -32768, e.ABS_RY: 32767, e.BTN_MODE: 1}, Gamepad({"home"}, x=-1, ry=1)),
        ("playstation", {e.BTN_WEST: 1, e.ABS_RX: 0, e.ABS_Z: 255}, Gamepad({"x"}, rx=-1, lt=1)),
        ("android", {e.BTN_Y: 1, e.ABS_Z: 255, e.ABS_GAS: 255}, Gamepad({"y"}, rx=1, rt=1)),
        ("numbered", {e.BTN_A + 1: 1, e.BTN_A + 9: 1, e.ABS_RZ: 0}, Gamepad({"a", "start"}, ry=-1)),
        (
            "retro",
            {e.BTN_JOYSTICK + 2: 1, e.BTN_JOYSTICK + 8: 1, e.ABS_Y: 255},
            Gamepad({"a", "select"}, y=1),
        ),
    ],
)
def test_drivers(ports, model, events, expected):
    plugged = ports.plug(model)
    device = open_gamepad(plugged.node)
    for code, value in events.items():
        plugged.set(code, value)
    assert list(device.reports())[-1] == expected
    assert list(device.reports()) == []
    device.close()


def test_a_release_lost_in_an_overflow_leaves_nothing_stuck(ports):
    plugged = ports.plug()
    device = open_gamepad(plugged.node)
    plugged.set(e.BTN_A, 1)
    plugged.values = {e.BTN_B: 1}
    plugged.emit((e.EV_SYN, e.SYN_DROPPED, 0))
    assert [set(state.buttons) for state in device.reports()] == [{"a"}, {"b"}]
    device.close()


def test_a_serial_number_that_only_usb_knows(ports, tmp_path):
    write_files(tmp_path / "sys", {"usb/1-1/serial": "3039", "usb/1-1/1-1:1.0/uevent": ""})
    (tmp_path / "sys/class/input/event0/device").mkdir(parents=True)
    (tmp_path / "sys/class/input/event0/device/device").symlink_to(tmp_path / "sys/usb/1-1/1-1:1.0")
    device = open_gamepad(ports.plug().node)
    assert device.plug.serial == "3039"
    device.close()

"""From one device's evdev events to a standard gamepad. Drivers disagree on what the codes mean."""

from collections.abc import Collection

from evdev import ecodes as e

from appliance.usb_pads.mapping import Gamepad

_SONY, _NINTENDO = 0x054C, 0x057E

_NAMED = {
    e.BTN_A: "a",
    e.BTN_B: "b",
    e.BTN_X: "x",
    e.BTN_Y: "y",
    e.BTN_TL: "lb",
    e.BTN_TR: "rb",
    e.BTN_TL2: "lt",
    e.BTN_TR2: "rt",
    e.BTN_SELECT: "select",
    e.BTN_START: "start",
    e.BTN_MODE: "home",
    e.BTN_THUMBL: "ls",
    e.BTN_THUMBR: "rs",
    e.BTN_DPAD_UP: "up",
    e.BTN_DPAD_DOWN: "down",
    e.BTN_DPAD_LEFT: "left",
    e.BTN_DPAD_RIGHT: "right",
    # The d-pad of Xbox 360 wireless pads, on older kernels.
    e.BTN_TRIGGER_HAPPY1: "left",
    e.BTN_TRIGGER_HAPPY2: "right",
    e.BTN_TRIGGER_HAPPY3: "up",
    e.BTN_TRIGGER_HAPPY4: "down",
}
# Sony's and Nintendo's drivers go by position, and BTN_NORTH has the same code as BTN_X.
_BY_POSITION = _NAMED | {e.BTN_NORTH: "y", e.BTN_WEST: "x"}
# A pad with no driver of its own just numbers its buttons. These are the commonest orders.
_AFTER_THE_FACE = ("lb", "rb", "lt", "rt", "select", "start", "ls", "rs", "home")
_NUMBERED_GAMEPAD = dict(enumerate(("x", "a", "b", "y", *_AFTER_THE_FACE), e.BTN_GAMEPAD))
_NUMBERED_JOYSTICK = dict(enumerate(("y", "b", "a", "x", *_AFTER_THE_FACE), e.BTN_JOYSTICK))

_AXES = {e.ABS_X: "x", e.ABS_Y: "y", e.ABS_RX: "rx", e.ABS_RY: "ry", e.ABS_Z: "lt", e.ABS_RZ: "rt"}
_HID_AXES = {e.ABS_X: "x", e.ABS_Y: "y", e.ABS_Z: "rx", e.ABS_RZ: "ry", e.ABS_BRAKE: "lt", e.ABS_GAS: "rt"}
_HATS = {e.ABS_HAT0X: ("left", "right"), e.ABS_HAT0Y: ("up", "down")}


def is_gamepad(keys: Collection[int]) -> bool:
    """Some keyboards and mice claim to have gamepad buttons too."""
    return (e.BTN_GAMEPAD in keys or e.BTN_JOYSTICK in keys) and not (e.KEY_A in keys or e.BTN_LEFT in keys)


class Decoder:
    def __init__(self, vendor: int, keys: Collection[int], ranges: dict[int, tuple[int, int]]) -> None:
        self.pad = Gamepad()
        self._ranges = {code: (low, high) for code, (low, high) in ranges.items() if high > low}
        if e.BTN_GAMEPAD not in keys:
            self._buttons = _NUMBERED_JOYSTICK
        elif e.BTN_C in keys and e.BTN_THUMBR not in keys:
            self._buttons = _NUMBERED_GAMEPAD
        else:
            self._buttons = _BY_POSITION if vendor in (_SONY, _NINTENDO) else _NAMED
        has_driver = e.BTN_GAMEPAD in keys and e.BTN_C not in keys
        self._axes = _AXES if has_driver and e.ABS_RX in ranges else _HID_AXES

    def key(self, code: int, value: int) -> None:
        if id_ := self._buttons.get(code):
            self._set(id_, bool(value))

    def axis(self, code: int, value: int) -> None:
        if code not in self._ranges:
            return
        low, high = self._ranges[code]
        share = min(1, max(0, (value - low) / (high - low)))
        if ways := _HATS.get(code):
            self._set(ways[0], share < 0.25)
            self._set(ways[1], share > 0.75)
        elif name := self._axes.get(code):
            setattr(self.pad, name, share if name in ("lt", "rt") else 2 * share - 1)

    def _set(self, id_: str, is_down: bool) -> None:
        (self.pad.buttons.add if is_down else self.pad.buttons.discard)(id_)

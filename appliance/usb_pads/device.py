"""One gamepad under /dev/input. Opening, closing and rumbling can block, and reading cannot."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import evdev
from evdev import ecodes, ff

from appliance.usb_pads.decoder import Decoder, is_gamepad
from appliance.usb_pads.identity import Plug
from appliance.usb_pads.mapping import Gamepad

INPUT = Path("/dev/input")
SYS = Path("/sys")


def nodes() -> list[Path]:
    """In the order of their numbers, which is the order of the sockets on an adapter for two."""
    return sorted(INPUT.glob("event*"), key=lambda path: (len(path.name), path.name))


def _usb_serial(node: Path) -> str:
    """Xbox pads have a serial number that their driver does not pass on."""
    with suppress(OSError):
        return (
            (SYS / "class/input" / node.name / "device/device/../serial").read_text(errors="replace").strip()
        )
    return ""


class Device:
    def __init__(self, node: Path, opened: "evdev.InputDevice[str]") -> None:
        self._evdev = opened
        self.name = opened.name
        self.fd = opened.fd
        model = f"{opened.info.vendor:04x}:{opened.info.product:04x}"
        self.plug = Plug(model, opened.uniq or _usb_serial(node), opened.phys)
        abilities = opened.capabilities(absinfo=False)
        self._keys, self._axes = abilities[ecodes.EV_KEY], abilities.get(ecodes.EV_ABS, [])
        self._can_rumble = ecodes.FF_RUMBLE in abilities.get(ecodes.EV_FF, [])
        self._effect = -1  # asks the kernel for a new one
        self._is_behind = False
        # It starts at rest. Until its first report a pad's axes read 0, which for many is a corner.
        ranges = {code: opened.absinfo(code)[1:3] for code in self._axes}
        self._decoder = Decoder(opened.info.vendor, self._keys, ranges)

    def reports(self) -> Iterator[Gamepad]:
        """The state after each report that is waiting. Raises OSError once the pad is unplugged."""
        with suppress(BlockingIOError):
            for event in self._evdev.read():
                if event.type == ecodes.EV_KEY:
                    self._decoder.key(event.code, event.value)
                elif event.type == ecodes.EV_ABS:
                    self._decoder.axis(event.code, event.value)
                elif (event.type, event.code) == (ecodes.EV_SYN, ecodes.SYN_DROPPED):
                    self._is_behind = True
                elif (event.type, event.code) == (ecodes.EV_SYN, ecodes.SYN_REPORT):
                    if self._is_behind:
                        self._catch_up()
                    yield self._decoder.pad

    def _catch_up(self) -> None:
        """The kernel's queue overflowed, and a release may have been lost."""
        self._is_behind = False
        self._decoder.pad.buttons.clear()
        for code in self._evdev.active_keys():
            self._decoder.key(code, 1)
        for code in self._axes:
            self._decoder.axis(code, self._evdev.absinfo(code).value)

    def rumble(self, milliseconds: int) -> None:
        if not self._can_rumble:
            return
        motors = ff.EffectType(ff_rumble_effect=ff.Rumble(0xA000, 0xA000))
        effect = ff.Effect(ecodes.FF_RUMBLE, self._effect, 0, ff.Trigger(), ff.Replay(milliseconds), motors)
        with suppress(OSError, evdev.EvdevError):
            self._effect = self._evdev.upload_effect(effect)
            self._evdev.write(ecodes.EV_FF, self._effect, int(milliseconds > 0))

    def close(self) -> None:
        self._evdev.close()


def open_gamepad(node: Path) -> Device | None:
    """None if it is something else. No other program hears the pad until it is closed."""
    opened = evdev.InputDevice(str(node))
    try:
        if is_gamepad(opened.capabilities(absinfo=False).get(ecodes.EV_KEY, [])):
            opened.grab()
            return Device(node, opened)
    except OSError:
        opened.close()
        raise
    opened.close()
    return None

"""Stands in for the kernel's end of /dev/input. Events still travel as bytes, through evdev's own reader."""

import errno
import os
import socket
import struct
from itertools import count

import evdev
from evdev import ecodes as e
from evdev.eventio import EventIO

from appliance.usb_pads import device

STICK, TRIGGER, BYTE, HAT = (-32768, 32767), (0, 1023), (0, 255), (-1, 1)
HATS = {e.ABS_HAT0X: HAT, e.ABS_HAT0Y: HAT}
NAMED = [e.BTN_A, e.BTN_B, e.BTN_X, e.BTN_Y, e.BTN_TL, e.BTN_TR, *range(e.BTN_SELECT, e.BTN_THUMBR + 1)]
BOTH_STICKS = (e.ABS_X, e.ABS_Y, e.ABS_RX, e.ABS_RY)
HID_STICKS = dict.fromkeys((e.ABS_X, e.ABS_Y, e.ABS_Z, e.ABS_RZ), BYTE)

# Vendor, keys and axes, as each kind of driver declares them.
MODELS = {
    "xbox": (0x045E, NAMED, dict.fromkeys(BOTH_STICKS, STICK) | {e.ABS_Z: TRIGGER, e.ABS_RZ: TRIGGER} | HATS),
    "playstation": (
        0x054C,
        [*NAMED, e.BTN_TL2, e.BTN_TR2],
        dict.fromkeys(BOTH_STICKS, BYTE) | HID_STICKS | HATS,
    ),
    "android": (0x2DC8, range(e.BTN_A, e.BTN_THUMBR + 1), HID_STICKS | {e.ABS_GAS: BYTE, e.ABS_BRAKE: BYTE}),
    "numbered": (0x0F0D, range(e.BTN_A, e.BTN_A + 14), HID_STICKS | HATS),
    "retro": (0x0079, range(e.BTN_JOYSTICK, e.BTN_JOYSTICK + 10), {e.ABS_X: BYTE, e.ABS_Y: BYTE}),
    "keyboard": (0x046D, [e.KEY_A, e.BTN_A], {}),
}


class Plugged:
    """What evdev.InputDevice gives for one device, and the hands that work it."""

    def __init__(self, node, model, port, serial):
        vendor, self.keys, self.ranges = MODELS[model]
        self.node, self.name, self.phys, self.uniq = node, model, f"usb-{port}/input0", serial
        self.info = evdev.DeviceInfo(e.BUS_USB, vendor, 1, 1)
        self.values = {}
        self.rumbles = []
        self.is_plugged = self.is_readable = True
        self.is_grabbed = False
        self.times_opened = 0

    def open(self):
        if not self.is_readable:
            raise PermissionError(errno.EACCES, "Permission denied")
        self.times_opened += 1
        self._kernel, reader = socket.socketpair()
        reader.setblocking(False)
        self.fd = reader.detach()
        return self

    def close(self):
        os.close(self.fd)
        self._kernel.close()
        self.is_grabbed = False

    def grab(self):
        self.is_grabbed = True

    def capabilities(self, absinfo):
        motors = {e.EV_FF: [e.FF_RUMBLE]} if self.name == "xbox" else {}
        return {e.EV_KEY: list(self.keys), e.EV_ABS: list(self.ranges), **motors}

    def absinfo(self, code):
        return evdev.AbsInfo(self.values.get(code, 0), *self.ranges[code], 0, 0, 0)

    def active_keys(self):
        return [code for code in self.keys if self.values.get(code)]

    def read(self):
        if not self.is_plugged:
            raise OSError(errno.ENODEV, "No such device")
        return EventIO.read(self)

    def upload_effect(self, effect):
        self._length = effect.ff_replay.length
        return 0

    def write(self, kind, effect, times):
        self.rumbles.append(self._length * times)

    def emit(self, *events):
        report = [*events, (e.EV_SYN, e.SYN_REPORT, 0)]
        self._kernel.send(b"".join(struct.pack("llHHi", 0, 0, *event) for event in report))

    def set(self, code, value):
        self.values[code] = value
        self.emit((e.EV_ABS if code in self.ranges else e.EV_KEY, code, value))

    def tap(self, code=e.BTN_A):
        self.set(code, 1)
        self.set(code, 0)

    def unplug(self):
        self.is_plugged = False
        self.node.unlink()
        self._kernel.close()


class Ports:
    def __init__(self, monkeypatch, folder):
        self.folder = folder
        self.devices = {}
        folder.mkdir()
        monkeypatch.setattr(device, "INPUT", folder)
        monkeypatch.setattr(device, "SYS", folder.parent / "sys")
        monkeypatch.setattr(evdev, "InputDevice", lambda path: self.devices[path].open())

    def plug(self, model="xbox", port="1.1", serial=""):
        """Like the kernel, it gives out the lowest free number."""
        node = next(path for path in (self.folder / f"event{n}" for n in count()) if not path.exists())
        self.devices[str(node)] = Plugged(node, model, port, serial)
        node.touch()
        return self.devices[str(node)]

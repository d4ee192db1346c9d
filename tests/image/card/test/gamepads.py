"""Runs in the guest: obeys lines such as `plug 1`, `press 1` and `unplug 1`, for pads of one model."""

import time
from pathlib import Path

from evdev import AbsInfo, UInput
from evdev import ecodes as codes

AXIS = AbsInfo(0, -32768, 32767, 0, 0, 0)
CONTROLS = {
    codes.EV_KEY: [codes.BTN_SOUTH, codes.BTN_EAST, codes.BTN_START, codes.BTN_MODE],
    codes.EV_ABS: [(codes.ABS_X, AXIS), (codes.ABS_Y, AXIS)],
}

pads = {}
with Path("/run/gamepads").open("r+b", buffering=0) as orders:
    for order in orders:
        action, port = order.decode().split()
        if action == "plug":
            pads[port] = UInput(CONTROLS, name="Test Pad", phys=f"usb-test-1.{port}/input0")
        elif action == "unplug":
            pads.pop(port).close()
        else:
            for value in (1, 0):
                pads[port].write(codes.EV_KEY, codes.BTN_SOUTH, value)
                pads[port].syn()
                time.sleep(0.1)

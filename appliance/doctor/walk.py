"""Goes through the screen, the LED, the button and the gamepads with somebody who can see and press them."""

import queue
import select
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from typing import TYPE_CHECKING

from PIL import ImageDraw

from appliance.display import layout, oled, pages
from appliance.display.controls import Controls
from appliance.doctor.check import Check, Machine
from appliance.status import Table
from appliance.usb_pads.mapping import Gamepad

if TYPE_CHECKING:
    from appliance.usb_pads.device import Device

PATIENCE = 15.0
IN_USE = "If the box is running, first: sudo systemctl stop joinstick-display joinstick-server"

_SAMPLE = Table("TSTS", "http://10.77.0.1/j/TSTS", 0, 16)
_PAD_STEPS: dict[str, Callable[[Gamepad], bool]] = {
    "press the bottom face button": lambda pad: "a" in pad.buttons,
    "press the right face button": lambda pad: "b" in pad.buttons,
    "press the left face button": lambda pad: "x" in pad.buttons,
    "press the top face button": lambda pad: "y" in pad.buttons,
    "push up": lambda pad: "up" in pad.buttons or pad.y < -0.5,
    "push right": lambda pad: "right" in pad.buttons or pad.x > 0.5,
    "press Select or Home": lambda pad: bool(pad.buttons & {"select", "home"}),
}


def _agrees(question: str) -> bool:
    while (answer := input(f"{question} [y/n] ").strip().lower()) not in ("y", "yes", "n", "no"):
        pass
    return answer.startswith("y")


def _screen(machine: Machine) -> Iterator[Check]:
    settings, height = machine.settings, machine.settings.display_height
    if settings.display == "off" or not _agrees("Is an OLED connected?"):
        yield Check("Screen", "skip", "There is none.")
        return
    with closing(oled.Oled(settings, oled.connector(settings, machine.i2c_bus))) as panel:
        card = layout.draw(layout.sheets(pages.MessagePage("Test", "This way up"), height)[0], height)
        ImageDraw.Draw(card).rectangle((0, 0, card.width - 1, height - 1), outline=255)
        panel.show(card, False, 0)
        if panel.trouble:
            yield Check("Screen", "fail", panel.trouble, f"Check the wires. {IN_USE}")
        elif not _agrees("Does it say Test, inside a frame with all four sides?"):
            advice = "Try display = sh1106 or ssd1306, and display_height = 32 for a narrow panel."
            yield Check("Screen", "fail", "The picture is wrong.", advice)
        elif not _agrees("Is it the right way up?"):
            yield Check(
                "Screen",
                "fail",
                "It is upside down.",
                f"Set display_rotate = {180 - settings.display_rotate}.",
            )
        else:
            yield Check("Screen", "ok", "The picture is whole and upright.")
            if (sheet := layout.sheets(pages.JoinPage(_SAMPLE), height)[0]).qr:
                panel.show(layout.draw(sheet, height), False, 0)
                if _agrees(f"Point a phone's camera at it. Does it offer {_SAMPLE.join_url}?"):
                    yield Check("QR code", "ok", "A phone reads it.")
                else:
                    advice = "Peel off the panel's film, shade it, and hold the phone further away."
                    yield Check("QR code", "fail", "A phone does not read it.", advice)


def _controls(machine: Machine) -> Iterator[Check]:
    button, led = machine.settings.button_pin, machine.settings.led_pin
    has_led = led is not None and _agrees(f"Is an LED on GPIO {led}?")
    has_button = button is not None and _agrees(f"Is a button on GPIO {button}?")
    if not (has_led or has_button):
        yield Check("Button, LED", "skip", "There are none.")
        return
    edges: queue.SimpleQueue[bool] = queue.SimpleQueue()
    with closing(Controls(machine.settings, edges.put)) as controls:
        try:
            controls.open()
        except OSError as error:
            yield Check("Button, LED", "fail", f"The pins cannot be used: {error}.", IN_USE)
            return
        controls.show("trouble", 0)
        if has_led and _agrees("Is the LED blinking?"):
            yield Check("LED", "ok", "It blinks.")
        elif has_led:
            advice = f"Its long leg goes to GPIO {led} through a resistor, and its short leg to ground."
            yield Check("LED", "fail", "It does not blink.", advice)
        if has_button:
            print("Press the button and let go.", flush=True)
            try:
                for _ in ("down", "up"):
                    edges.get(timeout=PATIENCE)
                yield Check("Button", "ok", "It was heard.")
            except queue.Empty:
                yield Check(
                    "Button", "fail", "No press was heard.", f"Wire it between GPIO {button} and ground."
                )


def _happens(device: "Device", is_done: Callable[[Gamepad], bool]) -> bool:
    deadline = time.monotonic() + PATIENCE
    while select.select([device.fd], [], [], max(0, deadline - time.monotonic()))[0]:
        if any([is_done(state) for state in device.reports()]):  # noqa: C419 (no report may be left unread)
            return True
        if time.monotonic() > deadline:  # a stick that trembles is never silent
            break
    return False


def _gamepad(device: "Device") -> Check:
    device.rumble(300)
    for step, is_done in _PAD_STEPS.items():
        print(f"On {device.name}, {step}.", flush=True)
        if not _happens(device, is_done):
            advice = "If the pad has modes, choose XInput (X). Else its buttons may be in another order."
            return Check("Gamepad", "fail", f"{device.name} did not follow: {step}.", advice)
    return Check(
        "Gamepad", "ok", f"{device.name}, known by its {'serial number' if device.plug.serial else 'port'}."
    )


def _gamepads() -> Iterator[Check]:
    if sys.platform != "linux" or not _agrees("Is a USB gamepad plugged in?"):
        yield Check("Gamepad", "skip", "There is none.")
        return
    from appliance.usb_pads import device as devices  # evdev exists only on Linux

    try:
        with ExitStack() as opened:
            found = [
                opened.enter_context(closing(pad))
                for pad in map(devices.open_gamepad, devices.nodes())
                if pad
            ]
            if not found:
                yield Check("Gamepad", "fail", "None was found.", "Try another cable: some only charge.")
            yield from map(_gamepad, found)
    except OSError as error:
        yield Check(
            "Gamepad", "fail", f"It cannot be read: {error.strerror}.", f"Run this with sudo. {IN_USE}"
        )


def walk(machine: Machine) -> Iterator[Check]:
    if machine.runs_network:
        print(IN_USE)
    yield from _screen(machine)
    yield from _controls(machine)
    yield from _gamepads()

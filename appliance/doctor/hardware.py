"""Checks of the OLED, the pins, the power and the card."""

import os
from contextlib import closing

from luma.core.error import DevicePermissionError

from appliance import health
from appliance.admin.staging import RESERVE
from appliance.display import buses, gpio, oled
from appliance.doctor.check import Check, Machine, Verdict

_NOT_A_PI = "This is not a Raspberry Pi."
_SUDO = "Run this with sudo."
WIRING = "Connect VCC to pin 1, SDA to pin 3, SCL to pin 5 and GND to pin 9. Some panels swap VCC and GND."


def check_oled(machine: Machine) -> Check:
    settings = machine.settings
    if settings.display == "off":
        return Check("OLED", "skip", "It is off in the settings.")
    if not machine.is_pi and machine.i2c_bus is None:
        return Check("OLED", "skip", f"{_NOT_A_PI} `joinstick display --preview` shows its pages.")
    if settings.display_bus == "spi":
        if buses.header_spi() is None:
            return Check("OLED", "fail", "The header's SPI bus is off.", "Use an I2C panel, or enable SPI0.")
        return Check("OLED", "skip", "An SPI panel cannot answer. Look at it with --walk.")
    if machine.i2c_bus is None and buses.header_i2c() is None:
        advice = "Enable it in the device tree (on Raspberry Pi OS: dtparam=i2c_arm=on in config.txt)."
        return Check("OLED", "fail", "The header's I2C bus is off.", advice)
    try:
        with closing(buses.find_i2c(machine.i2c_bus)) as bus:
            return Check("OLED", "ok", f"{oled.controller(settings, bus.status()).upper()} on {bus.name}.")
    except FileNotFoundError:
        return Check("OLED", "fail", "The I2C bus has no device file.", "Run `sudo modprobe i2c-dev`.")
    except (PermissionError, DevicePermissionError):
        return Check("OLED", "fail", "The I2C bus may not be opened.", _SUDO)
    except buses.BUS_ERRORS:
        verdict: Verdict = "warn" if settings.display == "auto" else "fail"  # a box need not have one
        return Check("OLED", verdict, "No panel answers at 0x3C or 0x3D.", WIRING)


def check_pins(machine: Machine) -> Check:
    settings = machine.settings
    pins = {"button": settings.button_pin, "LED": settings.led_pin}
    used = ", ".join(f"{part} on GPIO {pin}" for part, pin in pins.items() if pin is not None)
    if not (used and machine.is_pi):
        return Check("Pins", "skip", _NOT_A_PI if used else "The settings have no button and no LED.")
    try:
        gpio.header().close()
    except OSError as error:
        advice = _SUDO if isinstance(error, PermissionError) else "Use a kernel with /dev/gpiochip devices."
        return Check("Pins", "fail", f"They cannot be used: {error}.", advice)
    return Check("Pins", "ok", f"Ready for a {used}.")


def check_power(machine: Machine) -> Check:
    if not machine.is_pi:
        return Check("Power", "skip", _NOT_A_PI)
    if (is_low := health.low_voltage()) is None:
        advice = "On a Pi 3 or 4, a red light that flickers or goes out means that it is too low."
        return Check("Power", "skip", "This kernel does not report the voltage.", advice)
    if is_low:
        return Check("Power", "fail", "The voltage is too low.", "Use a stronger supply or a shorter cable.")
    return Check("Power", "ok", "The voltage is good.")


def check_heat(machine: Machine) -> Check:
    if (degrees := health.temperature()) is None:
        return Check("Heat", "skip", "There is no sensor." if machine.is_pi else _NOT_A_PI)
    if degrees >= health.TOO_HOT:
        return Check(
            "Heat", "fail", f"{degrees:.0f} °C, so it slows down.", "Give the box more air, or a fan."
        )
    return Check("Heat", "ok", f"{degrees:.0f} °C.")


def check_card(machine: Machine) -> Check:
    data = machine.data.absolute()
    folder = next(path for path in (data, *data.parents) if os.path.exists(path))  # noqa: PTH110 (never raises)
    filesystem = os.statvfs(folder)
    worn = "The card may be worn out. Copy your games off it, and flash a new one."
    if filesystem.f_flag & os.ST_RDONLY:
        return Check("Card", "fail", f"{folder} is read-only, so nothing is saved.", worn)
    number = folder.stat().st_dev
    partition = (machine.system.root / f"sys/dev/block/{os.major(number)}:{os.minor(number)}").resolve().name
    if machine.read(f"sys/fs/ext4/{partition}/errors_count") not in ("", "0"):
        return Check("Card", "fail", "Its file system has had errors.", worn)
    free = filesystem.f_bavail * filesystem.f_frsize
    if free < health.LEAST_FREE:
        found = f"{free // 10**6} MB are free for {data}."
        return Check("Card", "fail", found, "Delete something, or use a larger card.")
    room = max(0, free - RESERVE)  # the admin page's figure, in its units
    size = f"{room / 1e9:.1f} GB" if room >= 1e9 else f"{room / 1e6:.0f} MB"
    return Check("Card", "ok", f"{size} are free for {data}, besides a reserve for saves.")

"""The faults of the board itself: weak power, heat and a full card."""

import shutil
from pathlib import Path

from appliance.status import Notice

SYS = Path("/sys")
LOOK_EVERY = 2.0  # the kernel keeps a dip in the voltage on show for just this long
REMEMBER = 120.0
TOO_HOT = 80.0  # °C, where a Pi starts to slow itself down
LEAST_FREE = 16 * 2**20

LOW_VOLTAGE = Notice("voltage", "Low voltage. Use a stronger power supply or a shorter cable.")
HEAT = Notice("heat", "Too hot, so games slow down. Give the box more air, or a fan.")
CARD_FULL = Notice("card-full", "The card is full, so names and saves are not kept. Use a larger one.")
NOTICES = (LOW_VOLTAGE, HEAT, CARD_FULL)


def _sensor(folders: str, label_file: str, label: str, value_file: str) -> int | None:
    for folder in SYS.glob(folders):
        try:
            if (folder / label_file).read_text().strip() == label:
                return int((folder / value_file).read_text())
        except (OSError, ValueError):
            continue
    return None


def low_voltage() -> bool | None:
    """None where there is no such sensor."""
    alarm = _sensor("class/hwmon/*", "name", "rpi_volt", "in0_lcrit_alarm")
    return None if alarm is None else bool(alarm)


def temperature() -> float | None:
    """A Pi's, in °C. Other computers have other limits, and look after themselves."""
    millidegrees = _sensor("class/thermal/thermal_zone*", "type", "cpu-thermal", "temp")
    return None if millidegrees is None else millidegrees / 1000


def free_bytes(folder: Path) -> int | None:
    try:
        return shutil.disk_usage(folder).free
    except OSError:
        return None


class Watch:
    """Holds on to a dip or a peak for long enough that somebody can read about it."""

    def __init__(self, data: Path) -> None:
        self._data = data
        self._until = {LOW_VOLTAGE: float("-inf"), HEAT: float("-inf")}

    def look(self, now: float) -> tuple[Notice, ...]:
        if low_voltage():
            self._until[LOW_VOLTAGE] = now + REMEMBER
        if (temperature() or 0) >= TOO_HOT:
            self._until[HEAT] = now + REMEMBER
        free = free_bytes(self._data)
        full = [CARD_FULL] if free is not None and free < LEAST_FREE else []
        return (*(notice for notice, until in self._until.items() if now < until), *full)

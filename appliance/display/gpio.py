"""Finds the Pi's header pins."""

from pathlib import Path
from typing import Any

DEV = Path("/dev")


def header() -> Any:
    """A gpiozero pin factory for the header. Raises OSError, in words for the owner."""
    for path in sorted(DEV.glob("gpiochip*")):
        from appliance.display import pin_factory  # libgpiod exists only on Linux

        if pin_factory.is_header(path):
            return pin_factory.GpiodFactory(path)
    raise OSError("this machine has no Raspberry Pi GPIO pins")

"""Which radio to use, and how many devices it admits."""

import re
from dataclasses import dataclass
from pathlib import Path

from appliance.hotspot.system import System

# The built-in radios of different boards report the same SDIO id, so the board tells them apart.
_BOARDS_WITH_43430 = re.compile(r"raspberrypi,(3-model-b|model-zero-w|model-zero-2-w)\0")
_FIRMWARE_43455 = "usr/lib/firmware/cypress/cyfmac43455-sdio.bin"


@dataclass(frozen=True)
class Radio:
    interface: str
    phy: str
    driver: str
    usb: bool


def present(system: System) -> list[Radio]:
    """Every radio, the preferred first: USB adapters, then in the order in which they appeared."""
    radios = []
    for link in (system.root / "sys/class/net").glob("*/phy80211"):
        device = link.parent / "device"
        radios.append(
            Radio(
                interface=link.parent.name,
                phy=link.resolve().name,
                driver=(device / "driver").resolve().name,
                usb=(device / "subsystem").resolve().name == "usb",
            )
        )
    return sorted(radios, key=lambda radio: (not radio.usb, len(radio.phy), radio.phy, radio.interface))


def choose(system: System, radios: list[Radio]) -> Radio | None:
    """The first of these radios that can be an access point."""
    for radio in radios:
        if re.search(r"^\s+\* AP$", system.attempt("iw", "phy", radio.phy, "info"), re.MULTILINE):
            return radio
    return None


def capacity(system: System, radio: Radio) -> int | None:
    """How many devices the radio is reported to admit. One more can halt its firmware."""
    if radio.driver == "mt7921u":
        return 12
    if radio.driver != "brcmfmac":
        return None
    board = _text(system.root / "sys/firmware/devicetree/base/compatible")
    if _BOARDS_WITH_43430.search(board):
        return 10
    has_43455 = not radio.usb and "raspberrypi,400\0" not in board  # the 400 has a 43456
    return 19 if has_43455 and "minimal" in (system.root / _FIRMWARE_43455).resolve().name else 7


def stations(system: System, interface: str) -> tuple[str, ...]:
    dump = system.attempt("iw", "dev", interface, "station", "dump")
    return tuple(sorted(re.findall(r"^Station (\S+)", dump, re.MULTILINE)))


def is_on_air(system: System, interface: str) -> bool:
    return "\tssid " in system.attempt("iw", "dev", interface, "info")


def _text(path: Path) -> str:
    return path.read_text(errors="replace") if path.exists() else ""

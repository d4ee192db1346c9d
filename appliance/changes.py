"""The settings that were made in the admin page, and which lie over those on the card.

The server writes this file and root reads it, so it holds only text, which goes through the same
parsers as a line of joinstick.ini.
"""

import os
import stat
from pathlib import Path

import msgspec

CARD_FILE = Path("/boot/firmware/joinstick.ini")
_MAX_BYTES = 16 * 1024


class Change(msgspec.Struct, frozen=True):
    value: str
    card: str  # what the card said at the time. Once it says something else, the card wins.


class Changes(msgspec.Struct):
    settings: dict[str, Change]
    format: int = 1


def file_for(card: Path) -> Path:
    """Beside the settings file, except on the Pi, where that partition is read-only."""
    return Path("/data/settings/changes.json") if card == CARD_FILE else card.with_suffix(".changes.json")


def read(card: Path) -> dict[str, Change]:
    """Nothing, unless the file is a small, plain and well-formed one."""
    flags = os.O_NOFOLLOW | os.O_NONBLOCK
    try:
        with open(file_for(card), "rb", opener=lambda name, mode: os.open(name, mode | flags)) as file:
            if stat.S_ISREG(os.fstat(file.fileno()).st_mode):
                return msgspec.json.decode(file.read(_MAX_BYTES), type=Changes).settings
    except (OSError, ValueError, RecursionError, msgspec.DecodeError):
        pass
    return {}

"""A game on the shelf."""

import re
import unicodedata
import zlib
from typing import Literal

from msgspec import Struct, field

Kind = Literal["joinstick", "gamepad", "keyboard", "gamenight"]

MAX_PLAYERS = 16
MAX_LABEL = 8
DIRECTIONS = ("up", "down", "left", "right")
FACE_BUTTONS = ("a", "b", "x", "y", "lb", "rb", "lt", "rt")
SYSTEM_BUTTONS = ("start", "select", "ls", "rs")  # the pills in the pad's top bar
CONTROLS = DIRECTIONS + FACE_BUTTONS + SYSTEM_BUTTONS


class GameError(Exception):
    """Why a game cannot run, and how to mend it, in words for whoever put it on the card."""


class Players(Struct, frozen=True):
    min: int = 1
    max: int = 1


class KeyMap(Struct):
    """One player's pad: each control's `KeyboardEvent.code`s (or "Click"), and its label."""

    keys: dict[str, list[str]] = field(default_factory=dict)
    labels: dict[str, str] = field(default_factory=dict)
    second_stick: bool = False


class Game(Struct, kw_only=True, omit_defaults=True):
    id: str
    title: str
    path: str  # the folder, zip or file in a games folder
    kind: Kind = "keyboard"
    players: Players = Players()
    problem: str | None = None  # it cannot be started
    notes: tuple[str, ...] = ()  # it can, but its owner should know these
    needs_local: bool = False
    cover: str | None = None  # a name among its files, or a data: URI

    entry: str = ""
    engine: str | None = None
    maps: list[KeyMap] = field(default_factory=list)
    maps_from: Literal["default", "engine", "guess", "game.ini"] = "default"
    either_stick: bool = False  # which set of direction keys it reads is not known
    pad: str | None = None  # the phone page, relative to the entry page
    key_target: str | None = None
    click_target: str | None = None
    mended: list[str] = field(default_factory=list)  # scripts that are not served as they are
    reads: list[str] = field(default_factory=list)
    stand_ins: dict[str, str] = field(default_factory=dict)  # address on the internet -> local copy

    native_id: str = ""
    command: list[str] = field(default_factory=list)
    cwd: str = ""
    env: dict[str, str] = field(default_factory=dict)
    watch: list[str] = field(default_factory=list)

    @property
    def note(self) -> str | None:
        return " ".join(self.notes) or None


def slug(name: str) -> str:
    """`Café Racer!` is `cafe-racer`. Names in other scripts get a checksum, which keeps them apart."""
    letters = "".join(
        c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c)
    )
    words = re.findall(r"[a-z0-9]+", letters[:60])
    if not words or any(c.isalnum() and not c.isascii() for c in letters):
        words.append(f"{zlib.crc32(letters.encode(errors='replace')):08x}")
    return "-".join(words)


def tidy(text: str, limit: int = 80) -> str:
    """One line that is safe to print and to encode."""
    visible = "".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text[: limit * 8])
    return unicodedata.normalize("NFC", " ".join(visible.split()))[:limit]


class Reading(Struct):
    """What was found at `path`, true for as long as the stamps are."""

    path: str
    games: list[Game]
    stamps: dict[str, str]

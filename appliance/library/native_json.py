"""GameNight's two descriptions of a game: the shelf entry and the catalogue entry."""

import base64
import json
import os
import re
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct, field

from appliance.library.game import MAX_PLAYERS, Game, GameError, Players, slug, tidy

LARGEST_FILE = 16 << 20  # covers are often inside
LARGEST_COVER = 256 << 10
PNG_URI = "data:image/png;base64,"


class _Entry(Struct, kw_only=True):
    id: str
    title: str
    cover: str = ""
    screenshot: str = ""
    icon: str = ""

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[\w.-]{1,100}", self.id):
            raise ValueError("an id has 1 to 100 letters, digits, dots, dashes or _, such as moon-tag")


class Launch(Struct):
    command: str
    args: list[str] = []
    cwd: str = "."
    env: dict[str, str] = {}

    def __post_init__(self) -> None:
        if any(not name or "=" in name for name in self.env):
            raise ValueError("a name in env has at least one letter, and no =")


class ShelfEntry(_Entry):
    launch: Launch | None = None
    min_players: int = 1
    max_players: int = MAX_PLAYERS
    play_with: str = ""


class Runtime(Struct):
    id: str
    entrypoint: str
    argument: str = ""


class Download(Struct):
    entrypoint: str = ""
    runtime: Runtime | None = None


class _Players(Struct):
    min: int = 1
    max: int = 4
    play_with: str = ""


class _Integration(Struct):
    level: str = ""
    protocol: int = 1


class CatalogueEntry(_Entry):
    players: _Players = field(default_factory=_Players)
    integration: _Integration = field(default_factory=_Integration)
    downloads: dict[str, Download] = {}


def _without_nulls(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


def _read[T](file: Path, shape: type[T]) -> T:
    try:
        if file.stat().st_size > LARGEST_FILE:
            raise GameError(f"{file.name} is larger than {LARGEST_FILE >> 20} MB.")
        return msgspec.convert(json.loads(file.read_bytes(), object_hook=_without_nulls), shape, strict=False)
    except (OSError, ValueError, RecursionError, msgspec.ValidationError) as error:
        raise GameError(f"{file.name} cannot be read: {tidy(str(error), 160)}.") from None


def read_catalogue(file: Path) -> CatalogueEntry:
    return _read(file, CatalogueEntry)


def read_shelf(file: Path) -> list[ShelfEntry]:
    return _read_shelf(file, file.stat())


@lru_cache(maxsize=2)  # the games folder's own shelf.json is asked about each entry beside it
def _read_shelf(file: Path, _version: os.stat_result) -> list[ShelfEntry]:
    return _read(file, list[ShelfEntry])


def describe(game: Game, entry: ShelfEntry | CatalogueEntry, base: Path) -> None:
    """Fills in all but how to start it. `base` is the folder of the description."""
    if isinstance(entry, ShelfEntry):
        players = _Players(entry.min_players, entry.max_players, entry.play_with)
    else:
        players = entry.players
        if entry.integration.level in ("adapter", "planned") or entry.integration.protocol != 1:
            game.problem = "It does not speak GameNight's protocol 1, so phones cannot control it."
    if players.play_with in ("phone", "controller_and_phone"):
        game.problem = "It needs its own page on each phone, which this console does not offer such games."
    most = max(1, min(players.max, MAX_PLAYERS))
    game.players = Players(max(1, min(players.min, most)), most)
    game.id, game.native_id, game.title = slug(entry.id), entry.id, tidy(entry.title) or entry.id
    covers = (_cover(art, base, Path(game.path)) for art in (entry.cover, entry.screenshot, entry.icon))
    game.cover = next(filter(None, covers), None)


def _cover(art: str, base: Path, path: Path) -> str | None:
    if art.startswith(PNG_URI):
        return art
    file = Path(os.path.normpath(base / art))
    if not (os.path.isfile(file) and file.resolve().is_relative_to(base.resolve())):  # noqa: PTH113
        return None  # that includes an address on the internet
    if file.is_relative_to(path):
        return str(file.relative_to(path))
    return (
        PNG_URI + base64.b64encode(file.read_bytes()).decode()
        if file.stat().st_size <= LARGEST_COVER
        else None
    )

"""All that flashing a card would erase, as one stream, and the way back."""

import filecmp
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import msgspec

from .. import settings as schema
from ..library.source import is_litter
from ..party.records import PartyRecord, Records
from . import bundle, saves, settings, staging
from .bundle import Entry
from .errors import AdminError
from .saves import Helper, Places
from .staging import Readable, Staging

FORMAT = 1
PENDING = "restored"  # in the data folder: what a restore has yet to hand on to other folders
_HEADER = "joinstick-backup.json"
_MAX_HEADER = 16 * 1024
# In the data folder. Parties, and who has passed the portal, are of one evening only.
_RECORDS = (
    "gamenight",
    "hidden.json",
    "players",
    "players.json",
    "ports.json",
    "remaps.json",
    "usb-pads.json",
)
_NOT_OURS = "That file is not a Joinstick backup. Nothing was changed."


class Header(msgspec.Struct):
    format: int
    settings: dict[str, str] = {}
    code: Annotated[str, msgspec.Meta(pattern=r"^[A-Z]{4}\Z")] | None = None  # the home party's


def game_paths(folders: list[Path], replaced: set[str]) -> list[Path]:
    """All in those folders but the games that an upload has replaced."""
    found = [path for folder in folders if folder.is_dir() for path in sorted(folder.iterdir())]
    return [path for path in found if not is_litter(path.name) and str(path) not in replaced]


def entries(data: Path, games: list[Path], header: Header, keeper: Places | Helper) -> Iterator[Entry]:
    yield bundle.small(_HEADER, msgspec.json.encode(header))
    yield from keeper.entries()  # first, since the screen is off for as long as this takes
    for name in _RECORDS:
        yield from bundle.walk(data.resolve(), name, "records")
    for name, path in sorted(_named(games).items()):
        for entry in bundle.walk(path.parent.resolve(), path.name, "games", keep_links=True):
            yield entry._replace(name=entry.name.replace(f"games/{path.name}", f"games/{name}", 1))


def _named(games: list[Path]) -> dict[str, Path]:
    """Two folders may each have a `pong`. They end up in one, with the ids that they have now."""
    named: dict[str, Path] = {}
    for path in games:
        name, number = path.name, 1
        while name in named:
            number += 1
            name = f"{path.stem}-{number}{path.suffix}" if path.is_file() else f"{path.name}-{number}"
        named[name] = path
    return named


def _header(entry: Entry | None) -> Header:
    if entry is None or entry.name != _HEADER or entry.content is None or entry.size > _MAX_HEADER:
        raise AdminError(_NOT_OURS)
    try:
        header = msgspec.json.decode(entry.content.read(_MAX_HEADER), type=Header)
        if header.format > FORMAT:
            raise AdminError("That backup was made by a newer Joinstick. Flash a newer image first.")
        for key, text in header.settings.items():
            schema.from_text(key, text)
    except (ValueError, RecursionError, msgspec.DecodeError):
        raise AdminError(_NOT_OURS) from None
    return header


def _empty_party(code: str) -> bytes:
    party = PartyRecord(
        code, key=None, local=False, join_base="", locked=False, leader=None, seats=[], launch=None
    )
    return msgspec.json.encode(Records(boot="restored", home=code, parties=[party]))


def _same(one: Path, other: Path) -> bool:
    if not (one.is_dir() and other.is_dir()) or one.is_symlink():
        return one.is_file() and other.is_file() and filecmp.cmp(one, other, shallow=False)
    names = {path.name for folder in (one, other) for path in folder.iterdir()}
    return all(_same(one / name, other / name) for name in names)


def receive(body: Readable, data: Path, folders: Sequence[Path] = ()) -> None:
    """Returns once all of it is checked and on the card. It takes effect at the server's next start.

    A game that one of the `folders` has already stays there alone: an upload would hide later edits to it.
    """
    found = bundle.read(body)
    try:
        first = next(found, None)
    except AdminError:
        raise AdminError(_NOT_OURS) from None
    header = _header(first)
    if not header.settings.get("admin_password"):  # the owner never chose one, so this box keeps its own
        header.settings.pop("admin_password", None)
    put = {PENDING}
    with Staging(data) as stage:
        if header.code:
            put.add("parties.json")
            bundle.small("", _empty_party(header.code)).stage(stage, "parties.json")
        bundle.small("", msgspec.json.encode(header.settings)).stage(stage, f"{PENDING}/settings.json")
        for entry in found:
            match entry.name.split("/"):
                case ["games", game, *_]:
                    put.add(f"games/{game}")
                    entry.stage(stage, entry.name)
                case ["records", record, *_] if record in _RECORDS:
                    put.add(record)
                    entry.stage(stage, entry.name.removeprefix("records/"))
                case _:
                    saves.place_of(entry.name)
                    entry.stage(stage, f"{PENDING}/{entry.name}")
        there = {
            name
            for name in put
            if name.startswith("games/")
            and any(_same(stage.folder / name, f / Path(name).name) for f in folders)
        }
        stage.commit(put - there, [*_RECORDS, *there])


def hand_on_settings(data: Path, card: Path) -> set[str]:
    """The names of those that changed."""
    path = data / PENDING / "settings.json"
    if not path.exists():
        return set()
    changed = settings.restore(card, msgspec.json.decode(path.read_bytes(), type=dict[str, str]))
    staging.remove(path.parent, path.name)
    return changed


def hand_on_saves(data: Path, keeper: Places | Helper) -> None:
    """They stay here until they are safely there, so a power cut only means doing it again."""
    waiting = data.resolve() / PENDING / "saves"
    if waiting.exists():
        keeper.replace(Places(waiting / "native", waiting / "screen").entries())
    staging.remove(data, PENDING)

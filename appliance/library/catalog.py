"""All the games in all the folders. Blocking: the server calls it from a thread."""

import contextlib
import io
import os
from collections.abc import Generator, Iterator, Sequence
from fnmatch import fnmatchcase
from itertools import count
from pathlib import Path

import msgspec

from appliance.library import reader
from appliance.library.game import Game, Reading
from appliance.library.source import fold, is_litter, stamp
from appliance.store import write_atomically

BUNDLED = Path(__file__).parents[1] / "games"

_BATCH = 40
_HIDES_ANOTHER = "This is the uploaded copy. Remove it on the admin page to play the games folder's."
_OWN_CODE = Path(__file__).parent


class Catalog:
    def __init__(
        self, folders: Sequence[Path], cache: Path | None = None, uploads: Path | None = None
    ) -> None:
        """A game in `uploads` takes the place of those with its id, unless they are bundled."""
        self.uploads = uploads and uploads.absolute()
        self.replaced: set[str] = set()  # the paths of those
        self.games: dict[str, Game] = {}  # replaced whole, so another thread may read it
        self.revision = 0  # changes with the games, and with the names of the files beside them
        self._names = 0
        self._folders = list(dict.fromkeys(folder.absolute() for folder in (*folders, uploads) if folder))
        self._cache = cache
        self._reader = reader.Reader()
        self.interrupt = self._reader.interrupt
        self._readings: dict[str, Reading] | None = None

    def scan(self) -> Generator[bool]:
        """Brings `games` up to date, and yields each time that a batch of new games is in it."""
        if self._readings is None:
            self._readings = self._load()
        readings, paths = self._readings, list(self._paths())
        stale = [path for path in paths if path not in readings or not _holds(readings[path])]
        changed = False
        if len(stale) > _BATCH:
            self._publish(paths, readings)
            if len(self.games) > _BATCH:
                yield True
        with contextlib.closing(self._reader.read_all(stale)) as fresh:
            for number, reading in enumerate(fresh, start=1):
                changed |= readings.get(reading.path) != reading
                readings[reading.path] = reading
                if number % _BATCH == 0:
                    self._publish(paths, readings)
                    yield True
        self._publish(paths, readings)
        if changed and self._cache:
            lines = io.BytesIO()
            lines.write(_edition().encode())
            lines.writelines(reader.to_line(readings[path]).encode() for path in paths if path in readings)
            with contextlib.suppress(OSError):  # a full disk only makes the next start slower
                write_atomically(self._cache, lines.getvalue())

    def loose_files(self, patterns: Sequence[str]) -> dict[str, Path]:
        """The files beside the games that match, by name."""
        paths = (Path(path) for path in self._paths())
        return {
            path.name: path
            for path in paths
            if any(fnmatchcase(fold(path.name), fold(pattern)) for pattern in patterns) and path.is_file()
        }

    def _paths(self) -> Iterator[str]:
        for folder in self._folders:
            with contextlib.suppress(OSError):  # a USB stick comes and goes
                for name in sorted(os.listdir(folder)):  # noqa: PTH208
                    hidden = is_litter(name) or (folder == BUNDLED and name.startswith("_"))
                    if not hidden and not name.endswith("_files"):  # what a browser saves beside a page
                        yield f"{folder}/{name}"

    def _publish(self, paths: list[str], readings: dict[str, Reading]) -> None:
        games: dict[str, Game] = {}
        found = [game for path in paths if path in readings for game in readings[path].games]
        ours = (f"{BUNDLED}/", f"{self.uploads}/")
        uploaded = {game.id for game in found if game.path.startswith(ours[1])}
        self.replaced = {
            game.path for game in found if game.id in uploaded and not game.path.startswith(ours)
        }
        hiding = {game.id for game in found if game.path in self.replaced}
        for game in found:
            if game.id in uploaded and game.path in self.replaced:
                continue
            if game.id in hiding and game.path.startswith(ours[1]):
                game = msgspec.structs.replace(game, notes=game.notes or (_HIDES_ANOTHER,))
            if game.id in games:
                free = next(name for n in count(2) if (name := f"{game.id}-{n}") not in games)
                game = msgspec.structs.replace(game, id=free)
            games[game.id] = game
        names = hash(tuple(paths))
        if games != self.games:
            self.games = games
        elif names == self._names:
            return
        self._names = names
        self.revision += 1

    def _load(self) -> dict[str, Reading]:
        with contextlib.suppress(OSError, ValueError, msgspec.ValidationError):
            if self._cache:
                with self._cache.open() as lines:
                    if lines.readline() == _edition():
                        return {reading.path: reading for reading in map(reader.from_line, lines)}
        return {}


def _holds(reading: Reading) -> bool:
    return all(stamp(path) == then for path, then in reading.stamps.items())


def _edition() -> str:
    """Readings made by other code than this are thrown away."""
    return ",".join(stamp(str(path)) for path in sorted(_OWN_CODE.glob("*.py"))) + "\n"

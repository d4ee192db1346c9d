"""Files that arrive beside a folder's own, and then take their places all together or not at all.

Writing the plan is the moment of commitment. If the power goes before it, `finish` throws the files
away at the next start; if after, `finish` carries the plan out.
"""

import os
import shutil
from collections.abc import Collection
from pathlib import Path
from typing import Protocol, Self

import msgspec

from ..store import sync_folder, write_atomically
from .errors import AdminError, NoRoom

INCOMING = ".incoming"
REMOVED = ".removed"
RESERVE = 64 << 20  # stays free for profiles and saves
CHUNK = 1 << 18
_BLOCK = 4096
_SYNC_EVERY = 8 << 20  # with more unwritten, every other write to the card would wait behind it
_MAX_DEPTH = 40
_MAX_PATH = 2048


class Readable(Protocol):
    def read(self, size: int, /) -> bytes: ...


class _Plan(msgspec.Struct):
    put: list[str]
    drop: list[str]


def parts_of(name: str) -> list[str]:
    """Refuses every path that could lead out of a folder."""
    parts = name.split("/")
    if len(parts) > _MAX_DEPTH or len(name) > _MAX_PATH or any(len(os.fsencode(p)) > 255 for p in parts):
        raise AdminError(f"{name[:60]!r} has too long a path.")
    if "\0" in name or {"", ".", ".."} & set(parts):
        raise AdminError(f"{name[:60]!r} is not a name that a file can have.")
    return parts


def room(folder: Path) -> int:
    return max(0, shutil.disk_usage(folder).free - RESERVE)


def check_room(folder: Path, size: int, files: int = 0) -> None:
    if (needed := size + files * _BLOCK) > (free := room(folder)):
        raise NoRoom(
            f"It does not fit: it needs {-(-needed // 10**6):,} MB, and {free // 10**6:,} MB are free. "
            "Remove a game, or use a larger card."
        )


def erase(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def remove(root: Path, name: str) -> None:
    """It is gone in one step, and that step needs no free space."""
    if os.path.lexists(path := root / name):
        erase(root / REMOVED)
        path.rename(root / REMOVED)
        sync_folder(path.parent)
        erase(root / REMOVED)


def finish(root: Path) -> None:
    """May itself be cut at any point, and called again."""
    incoming = root / INCOMING
    if (written := incoming / "plan.json").exists():
        plan = msgspec.json.decode(written.read_bytes(), type=_Plan)
        for name in plan.put:
            if (new := incoming / "new" / name).exists():
                remove(root, name)
                (root / name).parent.mkdir(0o700, exist_ok=True)
                new.rename(root / name)
                sync_folder((root / name).parent)
        for name in plan.drop:
            remove(root, name)
        sync_folder(root)
        written.unlink()
        sync_folder(incoming)
    erase(incoming)
    erase(root / REMOVED)


class Staging:
    """One at a time for each root. Leaving it without `commit` leaves the root as it was."""

    def __init__(self, root: Path) -> None:
        finish(root)
        self.folder = root / INCOMING / "new"
        self.folder.parent.mkdir(0o700)
        self.folder.mkdir()
        self._folders = {root, self.folder.parent, self.folder}
        self._is_committed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if not self._is_committed:
            (self.folder.parent / "plan.json").unlink(missing_ok=True)
            erase(self.folder.parent)

    def add_folder(self, name: str) -> Path:
        path = self.folder
        for part in parts_of(name):
            if (path := path / part) not in self._folders:
                try:
                    path.mkdir()
                except FileExistsError:
                    raise AdminError(f"{name[:60]!r} is there twice.") from None
                path.chmod(_mode(name, 0o700))
                self._folders.add(path)
        return path

    def add_file(self, name: str, source: Readable, size: int) -> None:
        *folders, last = parts_of(name)
        path = (self.add_folder("/".join(folders)) if folders else self.folder) / last
        if path.exists():
            raise AdminError(f"{name[:60]!r} is there twice.")
        with path.open("xb") as file:
            os.fchmod(file.fileno(), _mode(name, 0o600))
            synced = 0
            while (written := file.tell()) < size:
                if written - synced >= _SYNC_EVERY:
                    os.fsync(file.fileno())
                    synced = written
                if not (data := source.read(min(CHUNK, size - written))):
                    raise AdminError("It arrived only in part, so nothing was changed. Try again.")
                file.write(data)
            file.flush()
            os.fsync(file.fileno())

    def commit(self, put: Collection[str], drop: Collection[str] = ()) -> None:
        """From here on, `finish` puts and drops these, whatever happens."""
        for folder in self._folders:
            sync_folder(folder)
        plan = _Plan(sorted(put), sorted(set(drop) - set(put)))
        write_atomically(self.folder.parent / "plan.json", msgspec.json.encode(plan))
        self._is_committed = True


def _mode(name: str, private: int) -> int:
    """Games get the mode that they have on the card's FAT: a native one runs as a user of its own."""
    return 0o755 if name.startswith("games/") else private

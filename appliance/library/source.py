"""A game's files, wherever they lie. Names are relative and use `/`. Nothing here writes."""

import os
import posixpath
import unicodedata
import zlib
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from stat import S_ISDIR
from typing import IO

_LITTER = {"__macosx", "system volume information", "$recycle.bin", "lost+found", "thumbs.db", "desktop.ini"}
_MAX_DEPTH = 6
_MAX_FOLDERS = 400


def is_litter(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in _LITTER


def fold(name: str) -> str:
    """The same for names that Windows or macOS would take for the same file."""
    return unicodedata.normalize("NFC", name).casefold()


def leads_through_link(root: Path, relative: str) -> bool:
    """Several times quicker than resolving the path, which each request for a file would otherwise need."""
    return any(map(os.path.islink, accumulate(relative.split("/"), "{}/{}".format, initial=f"{root}/")))


def stamp(path: str) -> str:
    """Changes when the file does, or the folder's list of names: on FAT, a folder's own time may not."""
    try:
        info = os.stat(path)
        if S_ISDIR(info.st_mode):
            return str(zlib.crc32(os.fsencode("/".join(sorted(os.listdir(path))))))
    except OSError:
        return ""
    return f"{info.st_mtime_ns} {info.st_size}"


class Source(ABC):
    @abstractmethod
    def entries(self, folder: str) -> dict[str, bool]:
        """Each name in a folder, and whether it is a folder itself."""

    @abstractmethod
    def open(self, name: str) -> IO[bytes]: ...

    @abstractmethod
    def size(self, name: str) -> int: ...

    def on_disk(self, name: str) -> str | None:
        return None

    def close(self) -> None:  # noqa: B027 (only a zip holds anything open)
        pass

    def read(self, name: str, limit: int) -> bytes:
        with self.open(name) as file:
            return file.read(limit)

    def find(self, path: str) -> str | None:
        """The real name of the file that a page means by `path`, in whatever letter case."""
        found, is_folder = "", True
        for part in posixpath.normpath(path.replace("\\", "/")).strip("/").split("/"):
            entries = self.entries(found) if is_folder else {}
            wanted = fold(part)
            name = part if part in entries else next((n for n in entries if fold(n) == wanted), None)
            if name is None:
                return None
            found, is_folder = posixpath.join(found, name), entries[name]
        return None if is_folder else found

    def walk(self, top: str = "") -> Iterator[str]:
        """The files under `top`, shallowest first."""
        waiting = deque([(top, 0)])
        for _ in range(_MAX_FOLDERS):
            if not waiting:
                return
            folder, depth = waiting.popleft()
            for name, is_folder in sorted(self.entries(folder).items()):
                if not is_folder:
                    yield posixpath.join(folder, name)
                elif depth < _MAX_DEPTH and name != "node_modules":
                    waiting.append((posixpath.join(folder, name), depth + 1))


class Folder(Source):
    _whole = True

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()

    def entries(self, folder: str) -> dict[str, bool]:
        with os.scandir(self.root / folder) as found:
            return {entry.name: entry.is_dir() for entry in found if self._shows(folder, entry)}

    def find(self, path: str) -> str | None:
        # Nearly every request names its file exactly, and listing a folder of thousands is slow.
        parts = path.split("/")
        is_plain = self._whole and all(parts) and not any(map(is_litter, parts))
        is_there = is_plain and os.path.isfile(self.on_disk(path))
        return path if is_there and not leads_through_link(self.root, path) else super().find(path)

    def _shows(self, folder: str, entry: os.DirEntry[str]) -> bool:
        if is_litter(entry.name) or not (entry.is_file() or entry.is_dir()):
            return False
        return not entry.is_symlink() or Path(entry.path).resolve().is_relative_to(self.root)

    def open(self, name: str) -> IO[bytes]:
        return (self.root / name).open("rb")

    def size(self, name: str) -> int:
        return os.path.getsize(self.on_disk(name))

    def on_disk(self, name: str) -> str:
        return f"{self.root}/{name}"


class LonePage(Folder):
    """`pong.html` with what shares its name (`pong.js`, `pong.ini`, `pong_files/`), and nothing else."""

    _whole = False

    def __init__(self, page: Path) -> None:
        super().__init__(page.resolve().parent)
        self._stem = fold(page.resolve().stem)

    def _shows(self, folder: str, entry: os.DirEntry[str]) -> bool:
        belongs = bool(folder) or fold(entry.name).startswith((f"{self._stem}.", f"{self._stem}_files"))
        return belongs and super()._shows(folder, entry)


class Watched(Source):
    """Notes the stamp of all that is looked at, so that a later scan can tell that nothing has changed."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._listed: dict[str, dict[str, bool]] = {}
        self.stamps: dict[str, str] = {}

    def _note(self, name: str) -> None:
        if path := self._source.on_disk(name):
            self.stamps.setdefault(path, stamp(path))

    def entries(self, folder: str) -> dict[str, bool]:
        if folder not in self._listed:
            if folder:  # the top is the scan's own business: a lone page's is the whole games folder
                self._note(folder)
            self._listed[folder] = self._source.entries(folder)
        return self._listed[folder]

    def open(self, name: str) -> IO[bytes]:
        self._note(name)
        return self._source.open(name)

    def size(self, name: str) -> int:
        return self._source.size(name)

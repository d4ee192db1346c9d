"""Named documents in one folder, written behind the event loop.

asyncio is imported late: the display and the network set-up use this package too, and run no loop.
"""

import fcntl
import logging
import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from .atomic import write_atomically

if TYPE_CHECKING:
    import asyncio

FORMAT = 1

log = logging.getLogger(__name__)


class StoreError(Exception):
    """The folder must not be used. The message says why."""


class _Format(msgspec.Struct):
    version: int


def default_folder() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "joinstick"


class Store:
    """What cannot be written is kept in memory and tried again with the next change."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder  # None keeps everything in memory
        self.on_trouble: Callable[[OSError | None], None] = lambda error: None
        self._unwritten: dict[str, bytes | None] = {}  # None deletes
        self._writer: asyncio.Task[None] | None = None
        self._lock: int | None = None

    def claim(self) -> bool:
        """Makes the folder this process's alone. False if another server has it."""
        assert self.folder
        self.folder.mkdir(mode=0o750, parents=True, exist_ok=True)
        self._lock = os.open(self.folder, os.O_RDONLY)
        try:
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        found = self.read("format", _Format)
        if found is None:
            self.save("format", _Format(FORMAT))
        elif found.version > FORMAT:
            raise StoreError(
                f"{self.folder} was written by a newer joinstick; upgrade, or pass another --data"
            )
        return True

    def read[T](self, name: str, shape: type[T]) -> T | None:
        try:
            data = self._unwritten[name] if name in self._unwritten else self._read_file(name)
            return None if data is None else msgspec.json.decode(data, type=shape)
        except (OSError, msgspec.DecodeError, UnicodeError) as error:
            log.warning("cannot read %s.json, and starting it afresh: %s", name, error)
            self._set_aside(name)
            return None

    def save(self, name: str, value: object) -> None:
        self._queue(name, msgspec.json.encode(value))

    def delete(self, name: str) -> None:
        self._queue(name, None)

    async def flush(self) -> bool:
        """Waits for the writes so far. False if any of them failed."""
        import asyncio

        if self._writer:
            await asyncio.shield(self._writer)
        return not self._unwritten

    async def close(self) -> None:
        await self.flush()
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None

    def _read_file(self, name: str) -> bytes | None:
        try:
            return (self.folder / f"{name}.json").read_bytes() if self.folder else None
        except FileNotFoundError:
            return None

    def _set_aside(self, name: str) -> None:
        """Keeps a damaged file from being overwritten, for whoever wants to mend it."""
        if self.folder:
            try:
                (self.folder / f"{name}.json").replace(self.folder / f"{name}.damaged")
            except OSError as error:
                self.on_trouble(error)

    def _queue(self, name: str, data: bytes | None) -> None:
        import asyncio

        self._unwritten[name] = data
        if self.folder and (self._writer is None or self._writer.done()):
            self._writer = asyncio.get_running_loop().create_task(self._write_all(self.folder))

    async def _write_all(self, folder: Path) -> None:
        import asyncio

        while self._unwritten:
            name, data = next(iter(self._unwritten.items()))
            path = folder / f"{name}.json"
            try:
                if data is None:
                    await asyncio.to_thread(path.unlink, missing_ok=True)
                else:
                    await asyncio.to_thread(write_atomically, path, data)
            except OSError as error:
                self._unwritten[name] = self._unwritten.pop(name)  # let the others go first next time
                self.on_trouble(error)
                return
            latest = self._unwritten.pop(name)
            if latest is not data:
                self._unwritten[name] = latest
        self.on_trouble(None)

"""A tar that is written and read as a stream, and that ends with a checksum of all before it.

The same files always give the same bytes.
"""

import hashlib
import io
import os
import stat
import tarfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from .errors import AdminError
from .staging import CHUNK, Readable, Staging, parts_of

_CHECKSUM = "checksum"
_HEADER_BYTES = 2 * CHUNK  # tarfile would read a long name of any length into memory
MAX_ENTRIES = 1_000_000
_DAMAGED = "That file is not a whole backup: it is cut short or damaged. Nothing was changed."


class Writable(Protocol):
    def write(self, data: bytes, /) -> object: ...


class Entry(NamedTuple):
    name: str
    size: int
    content: Readable | None  # None for a folder

    def stage(self, staging: Staging, name: str) -> None:
        if self.content is None:
            staging.add_folder(name)
        else:
            staging.add_file(name, self.content, self.size)


class _Summed:
    def __init__(self, entry: Entry, digest: Any) -> None:
        self._content, self._digest = entry.content, digest
        digest.update(os.fsencode(f"{entry.name}\0{entry.size if entry.content else 'folder'}\0"))

    def read(self, size: int, /) -> bytes:
        assert self._content
        try:
            data = self._content.read(size)
        except tarfile.TarError:
            raise AdminError(_DAMAGED) from None
        self._digest.update(data)
        return data


class _Rationed:
    def __init__(self, source: Readable) -> None:
        self._source = source
        self.allowance = _HEADER_BYTES

    def read(self, size: int, /) -> bytes:
        if self.allowance < 0:
            raise AdminError(_DAMAGED)
        data = self._source.read(size)
        self.allowance -= len(data)
        return data


def small(name: str, data: bytes) -> Entry:
    return Entry(name, len(data), io.BytesIO(data))


def write(entries: Iterator[Entry], out: Writable) -> None:
    digest = hashlib.sha256()
    stream: Any = out
    with tarfile.open(fileobj=stream, mode="w|", bufsize=CHUNK, copybufsize=CHUNK) as tar:  # type: ignore[call-overload]

        def add(entry: Entry) -> None:
            info = tarfile.TarInfo(entry.name)
            info.size, info.mode = entry.size, 0o755
            info.type = tarfile.REGTYPE if entry.content else tarfile.DIRTYPE
            summed = _Summed(entry, digest)
            tar.addfile(info, summed if entry.content else None)
            tar.members.clear()

        for entry in entries:
            add(entry)
        add(small(_CHECKSUM, digest.hexdigest().encode()))


def read(source: Readable) -> Iterator[Entry]:
    """Each entry must be read whole before the next. Nothing is to be trusted until the iterator ends."""
    digest = hashlib.sha256()
    rationed: Any = _Rationed(source)
    try:
        with tarfile.open(fileobj=rationed, mode="r|", bufsize=CHUNK // 4) as tar:
            for _ in range(MAX_ENTRIES):
                info = tar.next()
                tar.members.clear()  # type: ignore[attr-defined]
                if info is None or info.type not in (tarfile.REGTYPE, tarfile.DIRTYPE) or info.issparse():
                    break
                parts_of(info.name)
                rationed.allowance = info.size + _HEADER_BYTES
                entry = Entry(info.name, info.size, tar.extractfile(info))
                if entry.name == _CHECKSUM:
                    if entry.content and entry.content.read(65) == digest.hexdigest().encode():
                        while rationed.read(CHUNK):  # the padding, which the sender wants to be rid of
                            pass
                        return
                    break
                summed = _Summed(entry, digest)
                yield entry._replace(content=summed if entry.content else None)
    except (tarfile.TarError, RecursionError, ValueError):
        pass
    raise AdminError(_DAMAGED)


def walk(folder: Path, name: str, prefix: str, keep_links: bool = False) -> Iterator[Entry]:
    """`name` in `folder`, and all below it, as `prefix/name`.

    No link is followed, not even one that appears meanwhile. `keep_links` is for games, where a link to a
    file in the same game counts as that file, as it does when the game is played.
    """
    try:
        descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
    except (FileNotFoundError, NotADirectoryError):
        return
    try:
        yield from _walk(descriptor, folder / name, f"{prefix}/{name}", folder / name if keep_links else None)
    finally:
        os.close(descriptor)


def _walk(parent: int, path: Path, name: str, links_within: Path | None) -> Iterator[Entry]:
    try:
        mode = os.stat(path.name, dir_fd=parent, follow_symlinks=False).st_mode
    except FileNotFoundError:
        return
    flags = os.O_RDONLY | os.O_NONBLOCK
    if stat.S_ISLNK(mode) and links_within and path.exists():
        is_inside = path.is_file() and path.resolve().is_relative_to(links_within.resolve())
        if not (is_inside or path == links_within):
            return
    elif stat.S_ISDIR(mode) or stat.S_ISREG(mode):
        flags |= os.O_NOFOLLOW
    else:
        return
    parts_of(name)  # what could not be restored must not pass for a backup
    descriptor = os.open(path.name, flags, dir_fd=parent)
    try:
        found = os.fstat(descriptor)
        if stat.S_ISDIR(found.st_mode):
            yield Entry(name, 0, None)
            for child in sorted(os.listdir(descriptor)):  # noqa: PTH208
                yield from _walk(descriptor, path / child, f"{name}/{child}", links_within)
        else:
            with open(descriptor, "rb", closefd=False) as file:
                yield Entry(name, found.st_size, file)
    finally:
        os.close(descriptor)

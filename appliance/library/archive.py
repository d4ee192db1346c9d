"""A zip, read where it lies."""

import contextlib
import io
import re
import zipfile
import zlib
from pathlib import Path
from typing import IO

from appliance.library.game import GameError, tidy
from appliance.library.source import Folder, LonePage, Source, is_litter

MAX_FILES = 20_000
MAX_UNPACKED = 4 << 30
MAX_RATIO = 200
_RATIO_APPLIES_FROM = 32 << 20  # small files of blank tiles or silence pack far better than that
_MAX_INDEX = 8 << 20
_MAX_NAME = 1024

READ_ERRORS = (OSError, EOFError, zipfile.BadZipFile, zlib.error, NotImplementedError)
PAGE_SUFFIXES = (".html", ".htm", ".xhtml")

_UNPACK = "Unpack it on a computer and copy the folder instead."
_TOO_MANY = f"holds more than {MAX_FILES:,} files. {_UNPACK}"


def open_source(path: Path) -> Source:
    if path.is_dir():
        return Folder(path)
    return Archive(path) if path.suffix.lower() == ".zip" else LonePage(path)


class _Refused(Exception):
    pass


class _IndexGuard(io.FileIO):
    """zipfile reads the whole index in one call and believes its size, so the limits are applied here."""

    indexing = True

    def read(self, size: int | None = -1, /) -> bytes:
        if self.indexing and size is not None and size > _MAX_INDEX:
            raise _Refused(_TOO_MANY)
        data = super().read(size)
        if self.indexing and data.count(b"PK\x01\x02") > MAX_FILES:
            raise _Refused(_TOO_MANY)
        return data


class Archive(Source):
    def __init__(self, path: Path) -> None:
        self._file = _IndexGuard(path)
        self._members: dict[str, zipfile.ZipInfo] = {}
        self._folders: dict[str, dict[str, bool]] = {"": {}}
        try:
            self._zip = zipfile.ZipFile(self._file)
            self._file.indexing = False
            _check_size(self._zip.infolist(), path.stat().st_size)
            for member in self._zip.infolist():
                self._add(member)
        except (_Refused, ValueError, *READ_ERRORS) as error:
            self._file.close()
            why = error if isinstance(error, _Refused) else "is a broken zip. Download or copy it again."
            raise GameError(f"{tidy(path.name)} {why}") from error

    def _add(self, member: zipfile.ZipInfo) -> None:
        name = _real_name(member)
        parts = [part for part in name.split("/") if part not in ("", ".")]
        if ".." in parts or (parts and re.match(r"/|[A-Za-z]:/", name)):
            raise _Refused(f"has an entry that leads outside it ({tidy(name)}). Get a clean copy.")
        if len(name) > _MAX_NAME or len(parts) > 32:
            raise _Refused(f"has an entry with too long a path ({tidy(name)}). {_UNPACK}")
        if not parts or name.endswith("/") or any(map(is_litter, parts)):
            return
        if member.flag_bits & 1:
            raise _Refused(f"is locked with a password. {_UNPACK}")
        # zipfile puts no bound on what one read of bzip2 or LZMA unpacks to.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise _Refused(f"is packed in an unusual way. {_UNPACK}")
        self._members["/".join(parts)] = member
        for depth, part in enumerate(parts):
            folder = self._folders.setdefault("/".join(parts[:depth]), {})
            folder[part] = depth < len(parts) - 1
        if len(self._folders) > MAX_FILES:
            raise _Refused(_TOO_MANY)

    def entries(self, folder: str) -> dict[str, bool]:
        return self._folders[folder]

    def open(self, name: str) -> IO[bytes]:
        return self._zip.open(self._members[name])

    def size(self, name: str) -> int:
        return self._members[name].file_size

    def close(self) -> None:
        self._zip.close()
        self._file.close()


def _check_size(members: list[zipfile.ZipInfo], packed: int) -> None:
    unpacked = sum(member.file_size for member in members)
    if unpacked > MAX_UNPACKED:
        raise _Refused(f"unpacks to more than {MAX_UNPACKED >> 30} GB. {_UNPACK}")
    if unpacked > max(_RATIO_APPLIES_FROM, packed * MAX_RATIO):
        raise _Refused(f"unpacks to more than {MAX_RATIO} times its size. {_UNPACK}")


def _real_name(member: zipfile.ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & 0x800:  # macOS writes UTF-8 without saying so
        with contextlib.suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")  # as PowerShell writes them

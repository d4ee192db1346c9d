"""Games' saves: the HDMI screen's browser storage, and native games' folders.

On the Pi they belong to other users. There the server talks to joinstick-saves.socket, behind which
systemd stops the screen and runs this module with those two folders and no others to write to. It takes
one of two words, and a stream of plain files whose names it checks itself.
"""

import os
import re
import socket
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from io import BufferedRWPair
from pathlib import Path
from typing import BinaryIO, NamedTuple

from . import bundle, staging
from .bundle import Entry
from .errors import AdminError
from .staging import Staging

_PATIENCE = 120
_DONE = b"done\n"
# In Chromium's profile. The rest of it is settings and caches, which no backup may bring.
_BROWSER_PARTS = ("Cookies", "Cookies-journal", "File System", "IndexedDB", "Local Storage", "WebStorage")
_GAME_ID = re.compile(r"[a-z0-9][a-z0-9-]*")


class Places(NamedTuple):
    native: Path
    screen: Path  # the folder of the browser's profile that is called Default

    def entries(self) -> Iterator[Entry]:
        names = sorted(path.name for path in self.native.glob("*") if _GAME_ID.fullmatch(path.name))
        for name in names:
            yield from bundle.walk(self.native, name, "saves/native")
        for name in _BROWSER_PARTS:
            yield from bundle.walk(self.screen, name, "saves/screen")

    def replace(self, entries: Iterator[Entry]) -> None:
        """A native game that has no save among them keeps its own. The browser's are all of a piece."""
        stages: dict[Path, Staging] = {}
        put: dict[Path, set[str]] = {}
        with ExitStack() as stack:
            for entry in entries:
                kind, name = place_of(entry.name)
                root = self.native if kind == "native" else self.screen
                if root not in stages:
                    if root.is_symlink():
                        raise AdminError(f"{root} is a link.")
                    root.mkdir(0o700, exist_ok=True)
                    _give(root, root.parent)
                    stages[root], put[root] = stack.enter_context(Staging(root)), set()
                entry.stage(stages[root], name)
                _give(stages[root].folder / name, root)
                put[root].add(name.partition("/")[0])
            for root, stage in stages.items():
                stage.commit(put[root], _BROWSER_PARTS if root == self.screen else ())
                staging.finish(root)


def place_of(name: str) -> tuple[str, str]:
    """`saves/native/pong/x` is ("native", "pong/x")."""
    match name.split("/"):
        case ["saves", "native", game, *_] if _GAME_ID.fullmatch(game):
            return "native", name.split("/", 2)[2]
        case ["saves", "screen", part, *_] if part in _BROWSER_PARTS:
            return "screen", name.split("/", 2)[2]
    raise AdminError(f"{name[:60]!r} is not a game's save.")


def _give(path: Path, like: Path) -> None:
    """systemd hands a native game its folder when it starts, but the browser's must be its own already."""
    if os.geteuid() == 0:
        owner = like.stat()
        os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)


class Helper:
    """The same two methods as `Places`, by way of the socket."""

    def __init__(self, address: Path) -> None:
        self._address = address

    @contextmanager
    def _ask(self, word: bytes) -> Iterator[tuple[socket.socket, BufferedRWPair]]:
        with socket.socket(socket.AF_UNIX) as sock:
            sock.settimeout(_PATIENCE)
            sock.connect(str(self._address))
            sock.sendall(word)
            with sock.makefile("rwb") as stream:
                yield sock, stream

    def entries(self) -> Iterator[Entry]:
        with self._ask(b"send\n") as (_, stream):
            yield from bundle.read(stream)

    def replace(self, entries: Iterator[Entry]) -> None:
        with self._ask(b"take\n") as (sock, stream):
            bundle.write(entries, stream)
            stream.flush()
            sock.shutdown(socket.SHUT_WR)
            if stream.read(len(_DONE)) != _DONE:
                raise AdminError("The saves could not be put in place.")


def of(data: Path, helpers: Path | None) -> Places | Helper:
    """A computer has no screen of its own, and merely keeps the screen's saves for its next backup."""
    return Helper(helpers / "saves.socket") if helpers else Places(data / "saves", data / "screen-saves")


def serve(places: Places, asked: BinaryIO, answer: BinaryIO) -> None:
    word = asked.read(5)
    if word == b"send\n":
        bundle.write(places.entries(), answer)
    elif word == b"take\n":
        places.replace(bundle.read(asked))
        answer.write(_DONE)
    answer.flush()


if __name__ == "__main__":
    serve(Places(*map(Path, sys.argv[1:])), sys.stdin.buffer, sys.stdout.buffer)

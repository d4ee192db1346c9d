"""Serving a game's files, beside a Node server that reads each file whole."""

import http.client
import os
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter

from tests.support import wire

from ._contest import Contest, Figures, Running, meanwhile, ours, play, static

LARGE_MB = 200
SMALL_FILES = 2000
SCREENS = 4


def fetch(port: int, paths: list[str]) -> int:
    connection, buffer, total = http.client.HTTPConnection("127.0.0.1", port), bytearray(1 << 20), 0
    for path in paths:
        connection.request("GET", path)
        response = connection.getresponse()
        if response.status != 200:
            raise RuntimeError(f"{path}: {response.status}")
        while count := response.readinto(buffer):
            total += count
    connection.close()
    return total


def download(server: Running) -> Figures:
    start = perf_counter()
    with ThreadPoolExecutor(SCREENS) as screens:
        total = sum(screens.map(fetch, [server.port] * SCREENS, [["/game.pck"]] * SCREENS))
    return {"speed": total / 1e6 / (perf_counter() - start), "peak": server.megabytes("VmHWM")}


def play_during_downloads(server: Running) -> Figures:
    with meanwhile(*[[sys.executable, "-m", __spec__.name, server.port]] * SCREENS):
        return play(server, 1, 8, 60, seconds=3)


def small_files(server: Running) -> Figures:
    figures = {}
    for name in ("first", "again"):
        start = perf_counter()
        fetch(server.port, [f"/assets/{n}.png" for n in range(SMALL_FILES)])
        figures[name] = (perf_counter() - start) / SMALL_FILES * 1000
    return figures


@contextmanager
def from_shelf(game: Path) -> Iterator[Running]:
    """Our server, at the port of the game that it has started."""
    with ours("--games", game.parent) as server:
        screen = wire.screen(server)
        screen.send(t="party", do="start", game=game.name)
        state = screen.expect("party", where=lambda state: (state["launch"] or {}).get("port"))
        yield server._replace(port=state["launch"]["port"])


def forget_cached(folder: Path) -> None:
    for path in folder.iterdir():
        with path.open("rb") as file:
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        game = Path(name, "game")
        game.mkdir()
        (game / "index.html").write_text("<script>onkeydown = e => e.key == 'ArrowLeft'</script>")
        (game / "game.pck").write_bytes(os.urandom(10**6) * LARGE_MB)
        (game / "assets").mkdir()
        for n in range(SMALL_FILES):
            (game / f"assets/{n}.png").write_bytes(os.urandom(500 + n * 10))
        os.sync()

        what = f"four screens download a {LARGE_MB} MB game"
        Contest(play_during_downloads, game, 3).row(
            f"Input's p99 while {what}", "p99_ms", "ms", "under 5 ms; 2×"
        )
        large = Contest(download, game, 5)
        large.row(f"Throughput while {what}", "speed", "MB/s", "2×", more_is_better=True)
        large.row(f"Peak memory while {what}", "peak", "MB", "flat")

        def from_disk(server: Running) -> Figures:
            forget_cached(game / "assets")
            return small_files(server)

        for way, serve in (("with --static", static), ("from the shelf", from_shelf)):
            small = Contest(from_disk, game, 5, serve)
            small.row(f"One of {SMALL_FILES:,} small files {way}, cold", "first", "ms", "1×")
            small.row(f"One of {SMALL_FILES:,} small files {way}, cached", "again", "ms", "1×")


if __name__ == "__main__":
    if sys.argv[1:]:
        fetch(int(sys.argv[1]), ["/game.pck"] * 1000)  # one screen, until it is stopped
    else:
        main()

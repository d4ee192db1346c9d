"""A card with 1,000 games (5 GB, in sparse files): the first answer, a rescan, and input during a scan."""

import statistics
import tempfile
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from appliance.library.catalog import Catalog
from tests.support.games import write, write_zip
from tests.support.server import Server
from tests.support.wire import Wire, http_json, pad

from ._contest import row

GAMES = 1000
SCRIPT = "function step(p) { if (keys.ArrowLeft || keys.KeyA) p.x -= 2; if (keys.Space) p.jump(); }\n"
FILLER = "function draw(c, s) { c.drawImage(sheet, s.frame * 16, 0, 16, 16, s.x, s.y, 32, 32); }\n" * 120


def fill(folder: Path) -> None:
    for n in range(GAMES):
        files = {"index.html": f"<title>Game {n}</title><script src=js/game.js></script>"}
        files["js/game.js"] = SCRIPT + FILLER
        if n % 10 == 0:
            write_zip(folder / f"game-{n}.zip", files)
            continue
        with (write(folder / f"game-{n}", files) / "assets.bin").open("wb") as assets:
            assets.truncate(5_600_000)


def first_answer(server: Server) -> float:
    began = time.perf_counter()
    server.start()
    urllib.request.urlopen(f"{server.url}/").read()
    return time.perf_counter() - began


def wait_for_all(server: Server) -> float:
    began = time.perf_counter()
    while len(http_json(server, "/api/games")) < GAMES:
        time.sleep(0.5)
    return time.perf_counter() - began


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor() as pool:
        games = Path(scratch, "games")
        fill(games)
        server = Server(Path(scratch, "server"), "--games", games)
        try:
            cold = first_answer(server)
            scan = pool.submit(wait_for_all, server)
            host = Wire(server)
            host.send(t="create", v=1)
            phone = pad(server, host.expect("created")["room"])

            def delay() -> float:
                time.sleep(0.01)
                began = time.perf_counter()
                phone.send(t="input", x=1, y=0, b={})
                host.expect("input", x=1)
                return (time.perf_counter() - began) * 1000

            scanning = [delay(), delay()]
            while not scan.done():
                scanning.append(delay())
            idle = [delay() for _ in range(300)]
            server.stop()
            warm = first_answer(server)
            listed = wait_for_all(server)
        finally:
            server.stop()

        catalog = Catalog([games], server.data / "shelf.jsonl")
        list(catalog.scan())
        began = time.perf_counter()
        list(catalog.scan())
        rescan = time.perf_counter() - began

    row(f"First answer with {GAMES:,} new games", f"{cold * 1000:.0f} ms", "under 1 s")
    row(f"First answer with {GAMES:,} known games", f"{warm * 1000:.0f} ms", "under 1 s")
    row("Their whole list after that", f"{listed * 1000:.0f} ms", "")
    row(f"First scan of {GAMES:,} games", f"{scan.result():.1f} s", "")
    row("Rescan with nothing changed", f"{rescan * 1000:.0f} ms", "under 200 ms")
    for what, delays in (("during that first scan", scanning), ("with no scan", idle)):
        marks = statistics.quantiles(delays, n=100, method="inclusive")
        row(f"Pad to game {what}, p50 / p99", f"{marks[49]:.2f} / {marks[98]:.2f} ms", "no different")


if __name__ == "__main__":
    main()

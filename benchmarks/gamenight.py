"""From a phone's press to the frame on a native game's socket, with 8 pads whose sticks all move.

The server and the sandbox are the real ones, and the pads are WebSockets on loopback. Linux only.
"""

import json
import random
import select
import statistics
import tempfile
import time
from itertools import pairwise
from pathlib import Path
from typing import Any

from tests.support import wire
from tests.support.puppet import Puppet, install
from tests.support.server import Server

from ._contest import row

PADS = 8
SECONDS = 20
STICK_EVERY = 1 / 60
BUTTON_EVERY = (0.08, 0.2)  # each edge, so a thumb presses about four times a second


def measure(pads: list[Any], game: Any) -> tuple[list[float], list[float]]:
    """Each press's delay, and each frame's time of arrival."""
    dice, start = random.Random(1), time.perf_counter()
    stick_at = [start + dice.uniform(0, STICK_EVERY) for _ in pads]
    button_at = [start + dice.uniform(*BUTTON_EVERY) for _ in pads]
    down = [False] * PADS
    unseen: dict[str, float] = {}
    delays: list[float] = []
    arrivals: list[float] = []
    unfinished = b""
    while (now := time.perf_counter()) < start + SECONDS:
        if select.select([game], [], [], max(0, min(*stick_at, *button_at) - now))[0]:
            *lines, unfinished = (unfinished + game.recv(1 << 16)).split(b"\n")
            now = time.perf_counter()
            for line in filter(lambda line: line.startswith(b'{"type":"controller_frame"'), lines):
                arrivals.append(now)
                for pad in json.loads(line)["controllers"]:
                    if pad["buttons"] and pad["controller"] in unseen:
                        delays.append(now - unseen.pop(pad["controller"]))
            continue
        number = min(range(PADS), key=lambda n: min(stick_at[n], button_at[n]))
        now = time.perf_counter()
        if button_at[number] <= stick_at[number]:
            down[number] = not down[number]
            button_at[number] = now + dice.uniform(*BUTTON_EVERY)
            if down[number]:
                unseen.setdefault(f"ordinal:{number}", now)
        else:
            stick_at[number] = now + STICK_EVERY
        pads[number].send(t="input", x=round(dice.uniform(-1, 1), 2), y=0, b={"a": down[number]})
    return delays, arrivals


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        games = install(Path(folder, "games")).parent
        with Server(folder, "--games", games) as server:
            screen = wire.screen(server)
            pads = [wire.pad(server, screen.code) for _ in range(PADS)]
            game = Puppet(server, screen).connect().play()
            delays, arrivals = measure(pads, game.socket)
    percentiles = statistics.quantiles(delays, n=100)
    gap = max(later - earlier for earlier, later in pairwise(arrivals))
    row(f"Press to GameNight frame, {PADS} pads, p50", f"{percentiles[49] * 1000:.2f} ms", "under 2 ms")
    row(f"Press to GameNight frame, {PADS} pads, p99", f"{percentiles[98] * 1000:.2f} ms", "under 5 ms")
    row("Longest gap between GameNight frames", f"{gap * 1000:.0f} ms", "under 250 ms")
    row("GameNight frames a second", f"{len(arrivals) / SECONDS:.0f}", "at most 250")


if __name__ == "__main__":
    main()

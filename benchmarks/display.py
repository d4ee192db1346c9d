"""The OLED process: the time from a join to its frame on the bus, and what it costs while idle.

The bus is a pipe, so the time on a real one is worked out from the bytes. Linux only.
"""

import mmap
import statistics
import tempfile
import time
from pathlib import Path

from tests.support import wire
from tests.support.display import DisplayProcess
from tests.support.lettering import says
from tests.support.oled import read_qr
from tests.support.server import Server

from ._contest import row

JOINS = 15
IDLE = 32  # seconds: four turns of the page
I2C_SECONDS_A_BYTE = 9 / 100_000  # with its acknowledgement, at the slowest usual clock


def cpu_seconds(pid: int) -> float:
    return (
        sum(int(path.read_text().split()[0]) for path in Path(f"/proc/{pid}/task").glob("*/schedstat")) / 1e9
    )


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder) as server,
        DisplayProcess(server.data) as display,
    ):
        code = wire.http_json(server, "/api/box")["parties"][0]["code"]
        display.wait_for(read_qr)
        before = cpu_seconds(display.process.pid)
        time.sleep(IDLE)
        idle = (cpu_seconds(display.process.pid) - before) / IDLE

        delays, on_the_bus = [], 0.0
        for players in range(1, JOINS + 1):
            seen, start = len(display.drawn), time.monotonic()
            wire.pad(server, code)
            drawn_at, size, _ = display.wait_for(lambda picture, n=players: says(picture, f"{n} of 16"), seen)
            delays.append(drawn_at - start)
            on_the_bus = size * I2C_SECONDS_A_BYTE
            time.sleep(0.1)
        pages = int(Path(f"/proc/{display.process.pid}/statm").read_text().split()[1])

    row("Join to OLED, software alone, median", f"{statistics.median(delays) * 1000:.0f} ms", "")
    worst = (max(delays) + on_the_bus) * 1000
    row(f"Join to OLED, worst of {JOINS}, plus the frame's time on 100 kHz I2C", f"{worst:.0f} ms", "250 ms")
    row("Display process, idle and turning pages", f"{idle:.2%} of a core", "under 1%")
    row("Display process, resident memory", f"{pages * mmap.PAGESIZE / 2**20:.0f} MB", "")


if __name__ == "__main__":
    main()

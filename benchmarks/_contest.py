"""Our server and the Node baseline, side by side. Linux only."""

import json
import os
import socket
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from time import perf_counter, sleep
from typing import NamedTuple

HERE = Path(__file__).parent
ROUNDS = 7
Figures = dict[str, float]

# Servers get one core and their load the rest, so that where the scheduler puts them makes no difference.
*LOAD_CORES, SERVER_CORE = sorted(os.sched_getaffinity(0))


class Running(NamedTuple):
    port: int
    pid: int
    seconds_to_reply: float

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def megabytes(self, figure: str = "VmRSS") -> float:
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(status.partition(f"{figure}:")[2].split()[0]) / 1024


def _replies(port: int) -> bool:
    with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)) as sock:
        sock.sendall(b"GET /j HTTP/1.1\r\nHost: bench\r\n\r\n")
        return bool(sock.recv(1))
    return False


@contextmanager
def _running(command: Callable[[int], list[object]]) -> Iterator[Running]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    start = perf_counter()
    words = [str(word) for word in ("taskset", "-c", SERVER_CORE, *command(port))]
    with subprocess.Popen(words, stdout=subprocess.DEVNULL) as process:
        try:
            while not _replies(port):
                if process.poll() is not None:
                    raise RuntimeError(f"{words} did not start")
                sleep(0.002)
            os.sched_setaffinity(0, LOAD_CORES or [SERVER_CORE])
            yield Running(port, process.pid, perf_counter() - start)
        finally:
            process.terminate()


@contextmanager
def ours(*flags: object) -> Iterator[Running]:
    joinstick = [sys.executable, "-m", "appliance", "--host", "127.0.0.1", *flags]
    with (
        tempfile.TemporaryDirectory() as data,
        _running(lambda port: [*joinstick, "--data", data, "--port", port]) as it,
    ):
        yield it


def static(game: Path) -> AbstractContextManager[Running]:
    return ours("--static", game)


@contextmanager
def baseline(folder: Path = HERE) -> Iterator[Running]:
    with _running(lambda port: ["node", HERE / "baseline.mjs", port, folder]) as it:
        yield it


@cache
def _generator() -> Path:
    program = HERE.parent / "build" / "pads"
    program.parent.mkdir(exist_ok=True)
    subprocess.run(["cc", "-O2", "-Wall", "-Werror", "-o", program, HERE / "pads.c", "-lm"], check=True)
    return program


def play(server: Running, rooms: int, pads: int, hz: int, seconds: float = 2) -> Figures:
    """`cpu_us` for each input, and its delay as `p50_ms` and `p99_ms`. With `hz` 0, as fast as it goes."""
    words = [str(word) for word in (_generator(), server.port, server.pid, rooms, pads, hz, seconds)]
    figures: Figures = json.loads(subprocess.check_output(words))
    return figures


@contextmanager
def meanwhile(*commands: list[object]) -> Iterator[None]:
    """Other clients, which must keep going to the end. They yield their core to the one that is measuring."""
    with ExitStack() as stack:
        processes = []
        for command in commands:
            words = [str(word) for word in ("chrt", "--idle", 0, *command)]
            processes.append(stack.enter_context(subprocess.Popen(words, stdout=subprocess.DEVNULL)))
            stack.callback(processes[-1].terminate)
        yield
        if any(process.poll() is not None for process in processes):
            raise RuntimeError("a client in the background stopped early")


class Contest:
    """Measures each server in turn, several times over."""

    def __init__(
        self,
        measure: Callable[[Running], Figures],
        folder: Path | None = None,
        rounds: int = ROUNDS,
        serve: Callable[[Path], AbstractContextManager[Running]] = static,
    ) -> None:
        self.pairs = []
        for _ in range(rounds):
            with serve(folder) if folder else ours() as server:
                our_figures = measure(server)
            with baseline(folder or HERE) as server:
                self.pairs.append((our_figures, measure(server)))

    def row(self, what: str, figure: str, unit: str, goal: str, more_is_better: bool = False) -> None:
        mine, theirs = (statistics.median(pair[side][figure] for pair in self.pairs) for side in (0, 1))
        ratios = sorted((b[figure] / a[figure]) ** (-1 if more_is_better else 1) for a, b in self.pairs)
        verdict = f"**{statistics.median(ratios):.2f}×** ({ratios[0]:.2f} to {ratios[-1]:.2f})"
        row(what, f"{number(mine)} {unit}; baseline {number(theirs)} {unit}; {verdict}", goal)


def number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def row(what: str, result: str, goal: str) -> None:
    print(f"| {what} | {result} | {goal} |", flush=True)

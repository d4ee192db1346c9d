"""Reading games in a child process.

Looking through a stranger's scripts takes long stretches of CPU that would hold the server's GIL, and
may go wrong in any way. The child runs at low priority, with a cap on memory and on each game's time.
"""

import contextlib
import json
import os
import resource
import signal
import subprocess
import sys
from collections import deque
from collections.abc import Generator
from pathlib import Path

import msgspec

from appliance.library.game import Reading
from appliance.library.source import stamp

MAX_MEMORY = 256 << 20
MAX_SECONDS = 60  # of CPU, for one game


def to_line(reading: Reading) -> str:
    return json.dumps(msgspec.to_builtins(reading)) + "\n"  # json, as file names need not be valid Unicode


def from_line(line: str) -> Reading:
    return msgspec.convert(json.loads(line), Reading)


class Reader:
    def __init__(self) -> None:
        self._child: subprocess.Popen[str] | None = None
        self._interrupted = False

    def interrupt(self) -> None:
        """Ends `read_all` for good. May be called from another thread."""
        self._interrupted = True
        if self._child:
            self._child.kill()

    def read_all(self, paths: list[str]) -> Generator[Reading]:
        """A reading for each absolute path, in order. A game that ends the child is blamed alone."""
        waiting = deque(paths)
        while waiting and not self._interrupted:
            with subprocess.Popen(
                [sys.executable, "-m", __name__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
                cwd=Path(__file__).parents[2],
            ) as child:
                self._child = child
                assert child.stdin and child.stdout
                try:
                    with contextlib.suppress(BrokenPipeError), child.stdin:
                        json.dump(list(waiting), child.stdin)
                    for line in child.stdout:
                        if line.endswith("\n"):
                            waiting.popleft()
                            yield from_line(line)
                    ending = child.wait()
                finally:
                    child.kill()
            if self._interrupted or ending in (-signal.SIGTERM, -signal.SIGINT):  # the service is stopping
                return
            if waiting:
                from appliance.library.reading import unplayable

                path = waiting.popleft()
                why = "Its files are too large or too odd to read. Try another build of the game."
                yield Reading(path, [unplayable(Path(path), why)], {path: stamp(path)})


def _main() -> None:
    os.nice(10)
    from appliance.library.reading import read  # only the child needs all that this loads

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    with contextlib.suppress(ValueError):  # macOS has no such limit
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    for path in json.load(sys.stdin):
        signal.setitimer(signal.ITIMER_PROF, MAX_SECONDS)
        print(to_line(read(Path(path))), end="", flush=True)


if __name__ == "__main__":
    _main()

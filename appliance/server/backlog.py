"""Works off one connection's burst in slices, so that a flood from one client delays no other."""

import asyncio
from collections import deque
from collections.abc import Callable
from time import perf_counter

_SLICE = 0.0002  # seconds


class Backlog:
    """The connection is not read while anything waits here, which also bounds what can."""

    def __init__(self, tcp: asyncio.Transport) -> None:
        self.waiting: deque[Callable[[], None]] = deque()
        self._tcp = tcp

    def add(self, step: Callable[[], None]) -> None:
        if not self.waiting:
            if not self._tcp.is_closing():
                self._tcp.pause_reading()
            asyncio.get_running_loop().call_soon(self._work)
        self.waiting.append(step)

    def _work(self) -> None:
        until = perf_counter() + _SLICE
        try:
            while self.waiting and perf_counter() < until:
                self.waiting.popleft()()
        finally:
            if self.waiting:
                asyncio.get_running_loop().call_soon(self._work)
            elif not self._tcp.is_closing():
                self._tcp.resume_reading()

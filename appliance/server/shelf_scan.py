"""Keeps the catalog fresh without ever holding up the event loop.

Nothing polls the card: a scan is made at start, and when somebody asks for the list or starts a game.
"""

import asyncio
import contextlib
import logging
import time

from ..library.catalog import Catalog
from ..library.game import Game

log = logging.getLogger(__name__)

_REST = 4  # after a scan, rest this many times as long as it took
_LONGEST_REST = 2.0


class Scanner:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.has_finished_once = False
        self._task: asyncio.Task[None] | None = None
        self._progress = asyncio.Event()
        self._rest_until = 0.0
        self._closing = False

    def begin(self) -> None:
        if self._task is None or self._task.done():
            self._progress = asyncio.Event()
            self._task = asyncio.create_task(self._scan())

    async def games(self) -> dict[str, Game]:
        """All of them or, while a long scan is under way, those read so far."""
        if time.monotonic() >= self._rest_until:
            self.begin()
            await self._progress.wait()
        return self.catalog.games

    async def game(self, game_id: str) -> Game | None:
        self.begin()
        await self._progress.wait()
        while game_id not in self.catalog.games and self._task and not self._task.done():
            await asyncio.wait([self._task], timeout=0.2)
        return self.catalog.games.get(game_id)

    async def afresh(self) -> dict[str, Game]:
        """All of them, from a scan that began after this call."""
        for _ in range(2):  # the first may have been under way
            self.begin()
            assert self._task
            await asyncio.shield(self._task)
        return self.catalog.games

    async def close(self) -> None:
        self._closing = True
        self.catalog.interrupt()
        if self._task:
            await self._task

    async def _scan(self) -> None:
        began, before = time.monotonic(), self.catalog.games
        try:
            with contextlib.closing(self.catalog.scan()) as batches:
                while await asyncio.to_thread(next, batches, False) and not self._closing:
                    self._progress.set()
        except Exception:
            log.exception("cannot scan the games folders")
        if self.catalog.games is before:  # while games are arriving, look again whenever asked
            self._rest_until = time.monotonic() + min((time.monotonic() - began) * _REST, _LONGEST_REST)
        self.has_finished_once = True
        self._progress.set()

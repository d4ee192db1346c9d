"""Carries out a party's wish to start a game, which takes I/O and time."""

import asyncio
import logging
from typing import Protocol

from ..party.launch import Card, Launch, LaunchError, Stage
from ..party.party import Party

log = logging.getLogger(__name__)


class Shelf(Protocol):
    def card(self, game_id: str) -> Card | None: ...

    async def start(self, party: Party, launch: Launch) -> Stage: ...

    def stop(self, launch: Launch) -> None:
        """Called for every launch that ends, also if `start` failed or was cancelled."""


class Launches:
    shelf: Shelf

    def __init__(self) -> None:
        self._starting: dict[str, asyncio.Task[None]] = {}

    def card(self, game_id: str) -> Card | None:
        return self.shelf.card(game_id)

    def start(self, party: Party, launch: Launch) -> None:
        self._starting[launch.tag] = asyncio.create_task(self._start(party, launch))

    def stop(self, launch: Launch) -> None:
        self._starting.pop(launch.tag).cancel()
        self.shelf.stop(launch)

    async def _start(self, party: Party, launch: Launch) -> None:
        try:
            party.staged(launch, await self.shelf.start(party, launch))
        except LaunchError as error:
            party.fail(launch, str(error))
        except Exception:
            log.exception("cannot start %s", launch.game.id)
            party.fail(launch, f"{launch.game.title} could not be started.")

"""Starts and stops native games. Their host is not even imported until the first one is started."""

from __future__ import annotations

import asyncio
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from aiohttp import web

from ..party.launch import Launch, LaunchError, Stage
from ..party.party import Party

if TYPE_CHECKING:
    from ..gamenight.run import Run
    from ..library.game import Game
    from .box import Box


class NativeGames:
    def __init__(self, box: Box) -> None:
        self._store = box.store
        self._runs: set[Run] = set()

    async def start(self, party: Party, launch: Launch, game: Game) -> Stage:
        if not party.local:
            raise LaunchError(f"{game.title} is a program, so it runs only on the box's own screen.")
        if self._store.folder is None:
            raise LaunchError(f"{game.title} needs the data folder for its saves, and that cannot be used.")
        await asyncio.to_thread(import_module, "appliance.gamenight.run")
        from ..gamenight import adapter, run, sandbox

        cell = sandbox.Cell(game.id, Path(game.path), self._store.folder.absolute() / "saves" / game.id)
        rules = adapter.Game(game.native_id, game.players.min, game.players.max)
        program = run.Program(cell, rules, game.command, game.cwd, game.env)
        if any(other.launch for other in self._runs):
            raise LaunchError("Another party is playing a native game on this screen.")
        chosen = next(
            (r for r in self._runs if r.is_spare and (r.party, r.program) == (party, program)), None
        )
        if chosen is None:
            for other in self._runs:
                other.end()
            chosen = run.Run(party, program, self._store, after=self._runs)
            self._runs.add(chosen)
            chosen.task.add_done_callback(lambda _: self._runs.discard(chosen))
        chosen.host(launch)
        return Stage(None, "", native=True)

    def stop(self, launch: Launch) -> None:
        for run in self._runs:
            if run.launch is launch:
                run.leave()

    async def close(self, app: web.Application) -> None:
        for run in self._runs:
            run.end()
        await asyncio.gather(*(run.task for run in self._runs))


def setup(app: web.Application, box: Box) -> None:
    box.native = NativeGames(box)
    app.on_shutdown.append(box.native.close)

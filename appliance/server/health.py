"""Puts the board's own faults on every screen, since not every box has an OLED."""

import asyncio
import time
from collections.abc import AsyncIterator
from pathlib import Path

from aiohttp import web

from .. import health
from .box import Box


async def _follow(box: Box, folder: Path) -> None:
    watch = health.Watch(folder)
    while True:
        found = await asyncio.to_thread(watch.look, time.monotonic())
        for notice in health.NOTICES:
            box.board.notice(notice.id, notice.text if notice in found else None)
        await asyncio.sleep(health.LOOK_EVERY)


def setup(app: web.Application, box: Box) -> None:
    async def following(app: web.Application) -> AsyncIterator[None]:
        task = asyncio.create_task(_follow(box, box.store.folder)) if box.store.folder else None
        yield
        if task:
            task.cancel()

    app.cleanup_ctx.append(following)

"""Drives the relay's timers."""

import asyncio
from collections.abc import AsyncIterator

from aiohttp import web

from ..relay import limits
from ..relay.relay import Relay

# While this process is stalled or suspended it reads nothing. That time is not the clients' silence.
_LONGEST_STEP = 2 * limits.TICK


def setup(app: web.Application, relay: Relay) -> None:
    async def ticking(app: web.Application) -> AsyncIterator[None]:
        loop = asyncio.get_running_loop()

        timer: asyncio.TimerHandle

        def tick(previous: float) -> None:
            nonlocal timer
            now = loop.time()
            timer = loop.call_later(limits.TICK, tick, now)
            relay.tick(relay.now + min(now - previous, _LONGEST_STEP))

        timer = loop.call_later(limits.TICK, tick, loop.time())
        yield
        timer.cancel()

    app.cleanup_ctx.append(ticking)

"""With --usb-pads, the gamepads on this machine join the home party."""

import asyncio
import logging
import secrets
import sys

from aiohttp import web

from .addresses import is_this_machine
from .box import Box

log = logging.getLogger(__name__)


def setup(app: web.Application, box: Box) -> None:
    running: list[asyncio.Task[None]] = []

    async def start(app: web.Application) -> None:
        if not box.options.usb_pads:
            return
        if box.parties.home is None or sys.platform != "linux":
            log.warning("--usb-pads does nothing: it needs Linux, and neither --static nor --public-url.")
            return
        from ..usb_pads.hub import Hub  # evdev exists only on Linux

        if not (secret := box.store.read("usb-pads", str)):
            box.store.save("usb-pads", secret := secrets.token_hex(16))
        running.append(asyncio.create_task(Hub(box.relay, box.parties.home.code, secret).run()))

    async def stop(app: web.Application) -> None:
        for task in running:
            task.cancel()
            await asyncio.wait([task])

    async def has_my_pads(request: web.Request) -> web.Response:
        """A launcher on this very machine must leave its gamepads to the server."""
        return web.json_response(bool(running) and is_this_machine(box.address(request)))

    app.router.add_get("/api/usb-pads", has_my_pads)
    app.on_startup.append(start)
    app.on_cleanup.append(stop)

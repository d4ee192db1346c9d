"""Each game's own origin: a port that stays the same, so that its saves do, and is open only while needed."""

import asyncio
import contextlib
import socket
import zlib
from collections.abc import Callable

from aiohttp import web

from ..party.launch import LaunchError
from .box import Box
from .sockets import listen

_LINGER = 3.0  # a restart stops a game and starts it again


class Origins:
    def __init__(
        self, box: Box, make_app: Callable[[str], web.Application], is_needed: Callable[[str], bool]
    ) -> None:
        self._box, self._make_app, self._is_needed = box, make_app, is_needed
        # A game whose port was once taken by another program has a spare as well.
        self._ports = box.store.read("ports", dict[str, list[int]]) or {}
        self._open: dict[str, tuple[int, web.AppRunner]] = {}
        self._lock = asyncio.Lock()
        self._closers: set[asyncio.Task[None]] = set()

    async def open(self, game_id: str) -> int:
        async with self._lock:
            if game_id not in self._open:
                runner = web.AppRunner(self._make_app(game_id), access_log=None, shutdown_timeout=0.2)
                await runner.setup()
                sock = self._listen(game_id)
                self._open[game_id] = sock.getsockname()[1], runner
                await asyncio.shield(web.SockSite(runner, sock).start())
            port = self._open[game_id][0]
        await self._box.store.flush()
        return port

    def release(self, game_id: str) -> None:
        closer = asyncio.create_task(self._close_if_idle(game_id))
        self._closers.add(closer)
        closer.add_done_callback(self._closers.discard)

    async def close(self) -> None:
        for closer in self._closers:
            closer.cancel()
        await asyncio.gather(*(runner.cleanup() for _, runner in self._open.values()))

    async def _close_if_idle(self, game_id: str) -> None:
        await asyncio.sleep(_LINGER)
        async with self._lock:
            if game_id in self._open and not self._is_needed(game_id):
                await self._open.pop(game_id)[1].cleanup()

    def _listen(self, game_id: str) -> socket.socket:
        allowed = self._box.options.game_ports
        own = self._ports.get(game_id, [])
        taken = {port for ports in self._ports.values() for port in ports}
        # Starting from the name gives most games their old port back after the card is flashed again.
        first = zlib.crc32(game_id.encode()) % len(allowed)
        fresh = (port for port in (*allowed[first:], *allowed[:first]) if port not in taken)
        for port in (*(port for port in own if port in allowed), *fresh):
            with contextlib.suppress(OSError):
                sock = listen(self._box.options.host, port)
                if port not in own:
                    self._ports[game_id] = [*own, port]
                    self._box.store.save("ports", self._ports)
                return sock
        raise LaunchError(
            f"No port from {allowed[0]} to {allowed[-1]} is free for this game. Widen --game-ports."
        )

"""Keeps one address from using up the server's sockets with requests that it never finishes."""

import asyncio
from collections import Counter

from aiohttp import web

# A browser keeps six. WebSockets are not counted: the relay has limits of its own.
CONNECTIONS_PER_ADDRESS = 512
_CHECK_EVERY = 1.0


def trim(server: web.Server) -> None:
    """Closes an address's oldest connections, past the limit."""
    counts = Counter[str]()
    for handler in reversed(server.connections):
        tcp = handler.transport
        if tcp and tcp.get_protocol() is handler and (peer := tcp.get_extra_info("peername")):
            counts[peer[0]] += 1
            if counts[peer[0]] > CONNECTIONS_PER_ADDRESS:
                tcp.abort()


async def keep_trimming(server: web.Server) -> None:
    while True:
        await asyncio.sleep(_CHECK_EVERY)
        if len(server.connections) > CONNECTIONS_PER_ADDRESS:
            trim(server)

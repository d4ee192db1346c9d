"""Many light clients of the wire protocol on one event loop, each from a loopback address of its choice."""

import asyncio
import json
import secrets

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from .server import PATIENCE


class Client:
    """Answers pings by itself. The end of the connection arrives as a message of type `closed`."""

    @classmethod
    async def open(cls, server, first, tag=None, address="127.0.0.1"):
        self = cls()
        url = f"ws://127.0.0.1:{server.port}/joinstick/ws" + (f"?tag={tag}" if tag else "")
        self.socket = await connect(
            url,
            proxy=None,
            ping_interval=None,
            compression=None,
            open_timeout=PATIENCE,
            local_addr=(address, 0),
        )
        self._inbox = asyncio.Queue()
        self._reading = asyncio.create_task(self._read())
        await self.send(v=1, **first)
        return self

    async def _read(self):
        try:
            async for text in self.socket:
                if text == '{"t":"ping"}':
                    await self.socket.send('{"t":"pong"}')
                else:
                    self._inbox.put_nowait(json.loads(text))
        except ConnectionClosed:
            pass
        self._inbox.put_nowait({"t": "closed", "code": self.socket.close_code})

    async def send(self, **message):
        await self.socket.send(json.dumps(message))

    async def expect(self, kind, where=lambda message: True):
        """The next message of that type. Others before it are passed over, unless they are trouble."""
        async with asyncio.timeout(PATIENCE):
            while (message := await self._inbox.get())["t"] != kind or not where(message):
                assert message["t"] not in ("error", "closed"), f"{message} before {kind}"
        return message

    async def leave(self, cleanly=True):
        if cleanly:
            await self.socket.close()
        else:
            self.socket.transport.abort()
        await self._reading


async def host(server, slots, **where):
    client = await Client.open(server, {"t": "create", "slots": slots}, **where)
    client.code = (await client.expect("created"))["room"]
    return client


async def pad(server, code, token=None, **fields):
    first = {"t": "join", "room": code, "token": token or secrets.token_hex(16), **fields}
    client = await Client.open(server, first)
    client.slot = (await client.expect("joined"))["slot"]
    return client

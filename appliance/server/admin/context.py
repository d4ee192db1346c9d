"""What the admin page's routes share."""

import asyncio
from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import Any, cast

import msgspec
from aiohttp import web

from ...admin.errors import AdminError, Conflict
from ...admin.gate import Gate
from ..box import Box
from ..shelf import Shelf
from . import Door

_STALL = 60.0  # seconds without a byte, after which a transfer is given up
_NO_DATA = "The box has no storage that it can use, so this cannot be kept."


class Admin:
    def __init__(self, box: Box, door: Door) -> None:
        self.box, self.door = box, door
        self.shelf = cast(Shelf, box.shelf)
        self.catalog = self.shelf.scanner.catalog
        self.gate = Gate()
        self._work: asyncio.Future[Any] | None = None

    @property
    def data(self) -> Path:
        if self.box.store.folder is None:
            raise Conflict(_NO_DATA)
        return self.box.store.folder

    @property
    def card(self) -> Path:
        if self.door.card is None:
            raise Conflict(_NO_DATA)
        return self.door.card

    def check_idle(self) -> None:
        if self.box.starts_again or (self._work and not self._work.done()):
            raise Conflict("The box is busy with an upload, a backup or a restore. Try again after it.")

    async def alone[T](self, work: Callable[..., T], *arguments: object) -> T:
        """Runs it in a thread. Only one such thread works on the card's files at a time."""
        self.check_idle()
        self._work = working = asyncio.ensure_future(asyncio.to_thread(work, *arguments))
        return await asyncio.shield(working)

    async def stored(self) -> web.Response:
        """The answer to a change, once that is on the card."""
        if not await self.box.store.flush():
            raise Conflict("That applies now, but could not be saved. Is the card full?")
        return reply({})


class Pipe:
    """A request's body or a response, as a blocking file for a thread."""

    def __init__(self, request: web.Request, response: web.StreamResponse | None = None) -> None:
        self._request, self._response = request, response
        self._loop = asyncio.get_running_loop()

    def _wait[T](self, step: Coroutine[Any, Any, T]) -> T:
        return asyncio.run_coroutine_threadsafe(asyncio.wait_for(step, _STALL), self._loop).result()

    def read(self, size: int, /) -> bytes:
        try:
            return self._wait(self._request.content.read(size))
        except Exception:  # whichever way the connection ended, the reader sees an early end
            return b""

    def write(self, data: bytes, /) -> None:
        assert self._response is not None
        self._wait(self._response.write(data))


def decode[T](data: bytes, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(data, type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise AdminError(f"The request is malformed: {error}") from None


def reply(value: object, status: int = 200) -> web.Response:
    return web.Response(body=msgspec.json.encode(value), status=status, content_type="application/json")


def token_of(request: web.Request) -> str:
    return request.headers.get("Authorization", "").removeprefix("Bearer ")

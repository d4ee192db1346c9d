"""Tells the display process what to show, over a Unix socket in the data folder."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import suppress
from itertools import islice

import msgspec
from aiohttp import web

from ..party.party import Party
from ..relay import limits
from ..relay.plain import PlainRoom
from ..status import Status, Table, socket_path
from .box import Box

log = logging.getLogger(__name__)

_MOST_TABLES = 32  # more than a display could go through
_ADDRESS_CHECK = 5.0  # nothing announces a new address on the LAN
_PAUSE = 0.02  # a crowd arriving makes a few updates, not one each


def party_table(party: Party, base: str) -> Table:
    players = sum(seat.pad is not None for seat in party.seats)
    game = party.launch.game.title if party.launch else None
    return Table(party.code, f"{base}/j/{party.code}", players, limits.SLOTS, game, bool(party.shelf.host))


def _room_table(plain: PlainRoom, base: str) -> Table:
    slots = plain.room.slots
    players = sum(slot.pad is not None for slot in slots)
    return Table(plain.code, f"{base}/j/{plain.code}", players, len(slots), None, bool(plain.room.host))


def current(box: Box) -> Status:
    base = box.own_base()
    tables = [party_table(party, base) for party in islice(box.parties, _MOST_TABLES)]
    rooms = (table for table in box.relay.tables.values() if isinstance(table, PlainRoom))
    tables += [_room_table(room, base) for room in islice(rooms, _MOST_TABLES - len(tables))]
    return Status(base, tuple(tables), box.board.wifi, box.board.notices)


async def _feed(box: Box, writer: asyncio.StreamWriter) -> None:
    news = asyncio.Event()
    box.relay.on_change.append(news.set)
    sent = None
    try:
        while not writer.is_closing():
            news.clear()
            if (status := current(box)) != sent:
                sent = status
                writer.write(msgspec.json.encode(status) + b"\n")
                await writer.drain()
            await asyncio.sleep(_PAUSE)
            with suppress(TimeoutError):
                await asyncio.wait_for(news.wait(), _ADDRESS_CHECK)
    except ConnectionError:
        pass
    finally:
        box.relay.on_change.remove(news.set)


def setup(app: web.Application, box: Box) -> None:
    async def follower(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        feed = asyncio.create_task(_feed(box, writer))
        with suppress(ConnectionError, asyncio.CancelledError):
            await reader.read(1)  # followers say nothing, so this waits for the end
        feed.cancel()
        writer.close()

    async def listening(app: web.Application) -> AsyncIterator[None]:
        server = None
        if box.store.folder:
            path = socket_path(box.store.folder)
            try:
                server = await asyncio.start_unix_server(follower, path)
                path.chmod(0o660)
            except OSError as error:
                log.warning("no display can follow this server: %s: %s", path, error)
        yield
        if server:
            server.close()

    app.cleanup_ctx.append(listening)

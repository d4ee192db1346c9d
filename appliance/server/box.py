"""Everything that the server's features share."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from aiohttp import web

from ..party.parties import Parties
from ..relay.peer import Client
from ..relay.relay import Relay
from ..store import Store
from . import addresses
from .board import Board
from .launches import Launches, Shelf
from .options import Options


def boot_id() -> str:
    """Changes at each power-on, on Linux."""
    with suppress(OSError):
        return Path("/proc/sys/kernel/random/boot_id").read_text().strip()
    return ""


class Box:
    native: Any
    admin: Any = None

    def __init__(self, options: Options, store: Store | None = None) -> None:
        self.options = options
        self.store = store or Store(None)
        self.relay = Relay()
        self.board = Board(self.relay.changed)
        self._launches = Launches()
        self.parties = Parties(self.relay, self.store, self._launches, boot_id())
        self.on_pad = self.relay.on_pad
        # The hotspot replaces these two, since it knows better which address a phone can reach.
        self.join_base: Callable[[web.BaseRequest], str] = partial(addresses.join_base, options)
        self.own_base: Callable[[], str] = partial(addresses.own_base, options)
        self.stop = asyncio.Event()
        self.starts_again = False  # after stopping, to read the store afresh
        self.http_links: dict[str, Any] = {}

    @property
    def shelf(self) -> Shelf:
        return self._launches.shelf

    @shelf.setter
    def shelf(self, shelf: Shelf) -> None:
        self._launches.shelf = shelf

    def address(self, request: web.BaseRequest) -> str:
        return addresses.client_address(request, self.options.client_ip_header)

    def client(self, request: web.BaseRequest) -> Client:
        return Client(self.address(request), self.join_base(request), request.query.get("tag"))

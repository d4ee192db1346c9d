"""All connections and all codes: admission, limits and timers."""

import re
import secrets
from collections import Counter
from collections.abc import Callable

from . import limits, wire
from .guesses import Guesses
from .messages import Create, Join
from .peer import Client, Link, Peer, Table
from .plain import PlainRoom
from .room import Room, is_host_token
from .wire import Message, Refused

CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
_CODE = re.compile(f"[{CODE_LETTERS}]{{4}}", re.IGNORECASE | re.ASCII)
_PING = wire.write({"t": "ping"})
_SWEEP_EVERY = 0.25


def as_code(text: object) -> str | None:
    return text.upper() if isinstance(text, str) and _CODE.fullmatch(text) else None


class Relay:
    def __init__(self, now: float = 0.0) -> None:
        self.now = now
        self.peers: set[Peer] = set()
        self.tables: dict[str, Table] = {}
        self.tags: dict[str, Table] = {}  # secrets that let a host into one of a party's rooms
        self.guesses = Guesses(now)
        self.on_change: list[Callable[[], None]] = []
        self.on_pad: list[Callable[[str], None]] = []
        self._beating: set[Peer] = set()
        self._opened_by: dict[str, str] = {}  # code -> address
        self._opened = Counter[str]()
        self._pinged_at = self._swept_at = now

    def connect(self, link: Link, client: Client) -> Peer:
        peer = Peer(self, link, client)
        self.peers.add(peer)
        return peer

    def forget(self, peer: Peer) -> None:
        self.peers.discard(peer)
        self._beating.discard(peer)

    def changed(self) -> None:
        for callback in self.on_change:
            callback()

    def find(self, code: object) -> Table | None:
        return self.tables.get(as_code(code) or "")

    def new_code(self) -> str:
        while True:
            code = "".join(secrets.choice(CODE_LETTERS) for _ in range(4))
            if code not in self.tables:
                return code

    def check_room_for(self, address: str) -> None:
        if len(self.tables) >= limits.ROOMS or self._opened[address] >= limits.ROOMS_PER_ADDRESS:
            raise Refused("server-full", fatal=True)

    def open_table(self, table: Table, address: str) -> None:
        self.tables[table.code] = table
        self._opened_by[table.code] = address
        self._opened[address] += 1

    def close_table(self, table: Table) -> None:
        del self.tables[table.code]
        self._opened -= Counter([self._opened_by.pop(table.code)])
        self.changed()

    def admit(self, peer: Peer, message: Message) -> None:
        """A connection's first message makes it a host or a pad."""
        if message["t"] not in ("create", "join"):
            raise wire.bad_message("the first message is `create` or `join`")
        version = message.get("v")
        if type(version) is not int or version != 1:
            raise Refused("version", fatal=True)
        if message["t"] == "create":
            self._create(peer, wire.typed(message, Create))
        else:
            self._count_join(peer, message)
        self.changed()

    def _create(self, host: Peer, message: Create) -> None:
        table = self._plain_room(host, message) if host.client.tag is None else self.tags.get(host.client.tag)
        if table is None:
            raise Refused("room-closed", fatal=True)
        host.table, host.extras = table, message.extras
        table.create(host, message)

    def _plain_room(self, host: Peer, message: Create) -> Table:
        existing = self.find(message.room)
        if isinstance(existing, PlainRoom) and existing.resumes_with(message):
            return existing
        self.check_room_for(host.client.address)
        code = as_code(message.room)
        if code and not existing and is_host_token(message.hostToken):  # the server has restarted
            room = Room(code, message.size, self.now, message.hostToken)
        else:
            room = Room(self.new_code(), message.size, self.now)
        table = PlainRoom(self, room)
        self.open_table(table, host.client.address)
        return table

    def _count_join(self, pad: Peer, message: Message) -> None:
        if self.guesses.is_blocked(pad.client.address):
            raise Refused("rate-limited", fatal=True)
        try:
            self._join(pad, wire.typed(message, Join))
        except Refused as refusal:
            self.guesses.note_failure(pad.client.address, self.now)
            pad.failed_joins += 1
            refusal.fatal = pad.failed_joins >= limits.FAILED_JOINS_PER_SOCKET
            raise

    def _join(self, pad: Peer, message: Join) -> None:
        table = self.find(message.room)
        if table is None:
            raise Refused("room-not-found")
        pad.extras = message.extras
        table.join(pad, message)
        pad.table, pad.is_pad = table, True
        if message.beat:
            self._beating.add(pad)
        for callback in self.on_pad:
            callback(pad.client.address)

    def tick(self, now: float) -> None:
        self.now = now
        for pad in self._beating:
            if now - pad.heard_at >= limits.STALE_INPUT:
                pad.go_stale()
        if now - self._swept_at >= _SWEEP_EVERY:
            self._swept_at = now
            self._sweep(now)
        if now - self._pinged_at >= limits.PING_EVERY:
            self._pinged_at = now
            for peer in self.peers:
                peer.send(_PING)

    def _sweep(self, now: float) -> None:
        for peer in [peer for peer in self.peers if now - peer.heard_at > limits.SILENCE]:
            peer.disconnect("timeout")
        unjoined = Counter[str]()
        for peer in [peer for peer in self.peers if peer.table is None]:
            unjoined[peer.client.address] += 1
            if unjoined[peer.client.address] > limits.UNJOINED_PER_ADDRESS:
                peer.refuse(Refused("rate-limited", fatal=True))
        for table in list(self.tables.values()):
            table.tick(now)
        self.guesses.expire(now)

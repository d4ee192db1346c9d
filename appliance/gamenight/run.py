"""One running game: the thin shell that joins its sandbox, its sockets and a timer to the adapter."""

import asyncio
import json
import logging
import math
import os
import secrets
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

import msgspec

from appliance.gamenight import sandbox, starter
from appliance.gamenight.adapter import Adapter, Game
from appliance.gamenight.link import Listener
from appliance.gamenight.settings import Record
from appliance.party.launch import Launch
from appliance.party.party import Party
from appliance.party.profiles import Documents, Profile
from appliance.relay.local import LocalPeer
from appliance.relay.wire import Message

log = logging.getLogger(__name__)

MOST_MEMORY = 4 << 30
MOST_SAVES = 256 << 20
STORE_EVERY = 2.0
# A restart is a stop and a start in quick succession. Waiting for it saves loading the game again.
WAITS_FOR_RESTART = 0.5


class Program(NamedTuple):
    cell: sandbox.Cell
    game: Game
    command: list[str]
    cwd: str
    env: dict[str, str]


class _Report(msgspec.Struct):
    reason: str
    output: str = ""


def memory_cap() -> int:
    return min(MOST_MEMORY, os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // 2)


class Run:
    def __init__(self, party: Party, program: Program, store: Documents, after: Iterable["Run"]) -> None:
        """The program starts once the runs in `after` have ended."""
        self.party = party
        self.program = program
        self.launch: Launch | None = None
        self._store = store
        self._document = f"gamenight/{program.cell.name}"
        self._stored_at = -math.inf
        self._token = secrets.token_hex(16)
        record = store.read(self._document, Record) or Record()
        self._adapter = Adapter(program.game, self._token, record, self, time.monotonic)
        self._loop = asyncio.get_running_loop()
        self._room: LocalPeer | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._timer_at = math.inf
        self._linger: asyncio.TimerHandle | None = None
        self._ending: asyncio.Future[bool] = self._loop.create_future()  # True gives it time to save
        self.task: asyncio.Task[None] = asyncio.create_task(self._live([run.task for run in after]))

    @property
    def is_spare(self) -> bool:
        return self.launch is None and not self._ending.done()

    def host(self, launch: Launch) -> None:
        if self._linger:
            self._linger.cancel()
        self.launch = launch
        self._room = LocalPeer(self.party.relay, self._from_room, launch.tag)
        self._adapter.enter_room()

    def leave(self) -> None:
        if self._room:
            self._room.close()
            self._room = self.launch = None
            self._adapter.leave_room()
            self._linger = self._loop.call_later(WAITS_FOR_RESTART, self.end)

    def end(self, gently: bool = True) -> None:
        if not self._ending.done():
            self._ending.set_result(gently)

    # The adapter's ways out

    def to_room(self, message: Message) -> None:
        if self._room:
            self._room.send(message)

    def profile(self, player_id: str) -> Profile | None:
        seat = self.party.seats.of_player(player_id)
        return seat.profile if seat else None

    def fail(self, reason: str) -> None:
        if self.launch and not self._ending.done():
            # Later, since the party answers by calling `leave`, and the adapter is not done yet.
            self._loop.call_soon(self.party.fail, self.launch, f"{self.launch.game.title} {reason}.")
        self.end(gently=False)

    def _from_room(self, message: Message) -> None:
        self._adapter.from_room(message)
        self._tick()

    def _tick(self) -> None:
        if self._ending.done():
            return
        self._adapter.tick()
        now, due = time.monotonic(), self._adapter.due()
        if now >= self._stored_at + STORE_EVERY:
            self._store_settings()
        if due < self._timer_at:
            if self._timer:
                self._timer.cancel()
            self._timer_at = due
            self._timer = self._loop.call_later(max(due - now, 0.001), self._on_timer)

    def _on_timer(self) -> None:
        self._timer_at = math.inf
        self._tick()

    def _store_settings(self) -> None:
        settings = self._adapter.settings
        if settings.unsaved:
            settings.unsaved, self._stored_at = False, time.monotonic()
            self._store.save(self._document, settings.record)

    async def _live(self, earlier: list[asyncio.Task[None]]) -> None:
        try:
            if earlier:
                await asyncio.wait(earlier)
            if not self._ending.done():
                async with sandbox.confine(self.program.cell) as opened:
                    await self._play(opened)
        except sandbox.NoSandbox as refusal:
            self.fail(str(refusal))
        except OSError as error:
            self.fail(f"could not be started: {error.strerror}")
        finally:
            self.fail("has stopped")
            self._store_settings()

    async def _play(self, opened: sandbox.Opened) -> None:
        listener = Listener(self._adapter.door, opened.diagnostics)
        reader, writer = await asyncio.open_unix_connection(sock=opened.control)
        report = asyncio.create_task(self._await_report(reader))
        try:
            await listener.serve(opened.listening)
            writer.write(self._order())
            if await self._ending:
                listener.close()  # which is how a game is told to exit
                writer.write_eof()
                await asyncio.wait([report], timeout=starter.LAST_WORDS_WITHIN + 1)
        finally:
            report.cancel()
            listener.close()
            writer.close()

    def _order(self) -> bytes:
        program = self.program
        launch_variables = {
            "GAMENIGHT": "1",
            "GAMENIGHT_ADDR": "{}:{}".format(*starter.ADDRESS),
            "GAMENIGHT_GAME_ID": program.game.id,
            "GAMENIGHT_TOKEN": self._token,
        }
        order = {
            "command": program.command,
            "cwd": program.cwd,
            "env": program.env | launch_variables,
            "name": program.cell.files.name,
            "memory": memory_cap(),
            "saves": MOST_SAVES,
        }
        return json.dumps(order).encode() + b"\n"

    async def _await_report(self, reader: asyncio.StreamReader) -> None:
        report = _Report("was killed")
        with suppress(OSError, ValueError, msgspec.DecodeError):
            report = msgspec.json.decode(await reader.readline(), type=_Report)
        if not self._ending.done():
            log.warning("%s %s; its last output was %r", self.program.cell.name, report.reason, report.output)
        self.fail(report.reason)

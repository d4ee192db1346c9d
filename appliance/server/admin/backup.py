"""Backup and restore."""

import asyncio
import logging
import time
from pathlib import Path

from aiohttp import web
from msgspec import Struct

from ...admin import backup, bundle, saves, settings, staging
from ...admin.errors import AdminError, Conflict
from .context import Admin, Pipe, decode, reply

log = logging.getLogger(__name__)

_STICKS = Path("/media")  # flashing the card leaves a USB stick alone
_DOWNLOAD = {
    "Content-Type": "application/x-tar",
    "Content-Disposition": 'attachment; filename="joinstick-backup.tar"',
}


class _Size(Struct):
    size: int


def add_routes(app: web.Application, admin: Admin) -> None:
    box, catalog, options = admin.box, admin.catalog, admin.box.options
    folders = [folder for folder in options.games if not (options.helpers and _STICKS in folder.parents)]

    def check_ready() -> None:
        admin.check_idle()
        if (admin.data / backup.PENDING).exists():
            raise Conflict("The last restore is not finished. Wait a minute, or restart the box.")

    def write(out: Pipe) -> None:
        data = admin.data
        values = settings.current(admin.card)
        # The Wi-Fi and the code in use go along, so that phones and a printed sheet know the new card.
        if wifi := box.board.wifi:
            values["wifi_name"] = values["wifi_name"] or wifi.name
            values["wifi_password"] = values["wifi_password"] or wifi.password
        games = backup.game_paths([*folders, data.absolute() / "games"], catalog.replaced)
        header = backup.Header(backup.FORMAT, values, box.parties.home.code if box.parties.home else None)
        bundle.write(backup.entries(data, games, header, saves.of(data, options.helpers)), out)

    async def ticket(request: web.Request) -> web.Response:
        check_ready()
        return reply({"url": f"/download/{admin.gate.issue_ticket(time.monotonic())}"})

    async def download(request: web.Request) -> web.StreamResponse:
        if not admin.gate.redeem(request.match_info["ticket"], time.monotonic()):
            return reply({"error": "That link has expired. Ask the admin page for another backup."}, 401)
        await admin.shelf.scanner.afresh()
        await box.store.flush()
        check_ready()
        response = web.StreamResponse(headers=_DOWNLOAD)
        await response.prepare(request)
        try:
            await admin.alone(write, Pipe(request, response))
        except (OSError, AdminError) as error:
            log.warning("a backup was not finished: %s", error)
            if request.transport:
                request.transport.abort()  # the only way left to tell the browser
        return response

    async def announce(request: web.Request) -> web.Response:
        size = decode(await request.read(), _Size).size
        admin.check_idle()
        staging.check_room(admin.data, size)
        return reply({})

    async def restore(request: web.Request) -> web.Response:
        if request.content_length is None:
            raise AdminError("Send the backup with its length.")
        staging.check_room(admin.data, request.content_length)
        loop, body = asyncio.get_running_loop(), Pipe(request)

        def receive() -> None:
            backup.receive(body, admin.data, folders)
            box.starts_again = True
            loop.call_soon_threadsafe(loop.call_later, 0.5, box.stop.set)

        await admin.alone(receive)
        return reply({})

    add = app.router.add_route
    add("POST", "/api/backup", ticket)
    add("GET", "/download/{ticket}", download, name="download")
    add("POST", "/api/restore/check", announce)
    add("POST", "/api/restore", restore)

"""The admin page's games: list, upload, hide, remap and remove."""

import asyncio
import shutil
from pathlib import Path

from aiohttp import web
from msgspec import Struct

from ...admin import staging, uploads
from ...admin.errors import AdminError, Conflict
from ...admin.uploads import Upload
from ...library.game import Game, tidy
from .context import Admin, Pipe, decode, reply


class _Hidden(Struct):
    hidden: bool


class _Added(Struct, omit_defaults=True):
    titles: list[str]
    hidden: bool = False
    flawed: bool = False


def add_routes(app: web.Application, admin: Admin) -> None:
    box, shelf, catalog = admin.box, admin.shelf, admin.catalog

    def game_of(request: web.Request) -> Game:
        if game := catalog.games.get(request.match_info["id"]):
            return game
        raise Conflict("That game is no longer on the box.")

    def check_not_playing(game: Game) -> None:
        ids = {each.id for each in (game, *uploads.companions(game, catalog))}
        for party in box.parties:
            if party.launch and party.launch.game.id in ids:
                raise Conflict(
                    f"{party.launch.game.title} is being played. First press “End game” on the Party tab."
                )

    def listed(game: Game) -> dict[str, object]:
        is_uploaded = uploads.is_uploaded(game, catalog)
        return {
            "id": game.id,
            "title": game.title,
            "place": "upload" if is_uploaded else "bundled" if uploads.is_bundled(game) else "card",
            "players": shelf.remaps.players(game),
            "hidden": game.id in shelf.hidden,
            "hasControls": bool(game.maps),
            "problem": game.problem,
            "notes": game.notes,
            "goesWith": [other.title for other in uploads.companions(game, catalog)] if is_uploaded else [],
        }

    def other_files() -> list[Path]:
        games = [game for game in catalog.games.values() if uploads.is_uploaded(game, catalog)]
        taken = {uploads.entry_of(game, catalog) for game in games}
        return sorted(p for p in catalog.uploads.glob("*") if p.name not in taken) if catalog.uploads else []

    def overview() -> web.Response:
        data = box.store.folder
        games = sorted(catalog.games.values(), key=lambda game: game.title.casefold())
        return reply(
            {
                "games": [listed(game) for game in games],
                "files": [tidy(path.name, 255) for path in other_files()],
                "space": data and {"free": staging.room(data), "total": shutil.disk_usage(data).total},
            }
        )

    async def games(request: web.Request) -> web.Response:
        await shelf.scanner.afresh()
        return await asyncio.to_thread(overview)

    async def check(upload: Upload) -> None:
        admin.check_idle()
        await shelf.scanner.afresh()
        if old := catalog.games.get(upload.replace or ""):
            check_not_playing(old)
        await asyncio.to_thread(uploads.check, upload, catalog, admin.data)

    async def announce(request: web.Request) -> web.Response:
        upload = decode(await request.read(), Upload)
        await check(upload)
        old = None if upload.replace else uploads.namesake(upload, catalog)
        return reply(
            {
                "namesake": old and {"id": old.id, "title": old.title},
                "freeName": old and uploads.free_name(upload, catalog),
            }
        )

    async def receive(request: web.Request) -> web.Response:
        """The body is the announcement again, whose length a header gives, and then the files' bytes."""
        length = request.headers.get("X-Announcement-Length", "")
        if not (length.isdecimal() and len(length) < 10 and int(length) <= request.client_max_size):
            raise AdminError("The list of files is missing or too long.")
        try:
            upload = decode(await request.content.readexactly(int(length)), Upload)
        except asyncio.IncompleteReadError:
            raise AdminError("The list of files is cut short.") from None
        await check(upload)
        if request.content_length != int(length) + upload.size:
            raise AdminError("The upload is not of the size that was announced.")
        name = await asyncio.to_thread(uploads.stored_name, upload, catalog)
        added = await admin.alone(uploads.receive, upload, Pipe(request), catalog, admin.data)
        await shelf.scanner.afresh()
        is_hidden = any(game.id in shelf.hidden for game in uploads.games_in(name, catalog))
        return reply(_Added([game.title for game in added], is_hidden, any(game.notes for game in added)))

    async def idle(request: web.Request) -> web.Response:
        """For refusing before the owner has chosen a file or agreed to anything."""
        check_not_playing(game_of(request))
        return reply({})

    async def hide(request: web.Request) -> web.Response:
        is_hidden = decode(await request.read(), _Hidden).hidden
        (shelf.hidden.add if is_hidden else shelf.hidden.discard)(game_of(request).id)
        box.store.save("hidden", sorted(shelf.hidden))
        return await admin.stored()

    async def erase(name: str) -> web.Response:
        await admin.alone(staging.remove, admin.data, f"{uploads.FOLDER}/{name}")
        await shelf.scanner.afresh()
        return reply({})

    async def remove(request: web.Request) -> web.Response:
        game = game_of(request)
        if not uploads.is_uploaded(game, catalog):
            raise Conflict("Only an uploaded game can be removed here. You can hide this one.")
        check_not_playing(game)
        hidden = shelf.hidden & {each.id for each in (game, *uploads.companions(game, catalog))}
        await erase(uploads.entry_of(game, catalog))
        if gone := hidden - catalog.games.keys():  # a copy in a games folder stays hidden
            shelf.hidden -= gone
            box.store.save("hidden", sorted(shelf.hidden))
            return await admin.stored()
        return reply({})

    async def remove_file(request: web.Request) -> web.Response:
        for path in await asyncio.to_thread(other_files):
            if tidy(path.name, 255) == request.query.get("name"):
                return await erase(path.name)
        raise Conflict("That file is no longer on the box.")

    async def controls(request: web.Request) -> web.Response:
        return await shelf.remaps.edit(request, game_of(request), None)

    add = app.router.add_route
    add("GET", "/api/games", games)
    add("POST", "/api/uploads/check", announce)
    add("POST", "/api/uploads", receive)
    add("GET", "/api/games/{id}/idle", idle)
    add("PUT", "/api/games/{id}/hidden", hide)
    add("DELETE", "/api/games/{id}", remove)
    add("DELETE", "/api/files", remove_file)
    for method in ("GET", "PUT", "DELETE"):
        add(method, "/api/games/{id}/controls", controls)

"""`GET /api/games`, and the covers."""

import asyncio
import base64
import contextlib
import zlib
from pathlib import Path

import msgspec
from aiohttp import web

from ..library import cover
from ..library.archive import READ_ERRORS, open_source
from ..library.game import Game, GameError
from ..library.source import Folder
from .caching import REVALIDATE, etag_of, is_known
from .files import content_type
from .game_controls import Remaps
from .shelf_scan import Scanner

# A cover is a stranger's file on the launcher's origin, and an SVG may hold script.
_COVER = {
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "max-age=300",
}


def add_routes(
    app: web.Application, scanner: Scanner, remaps: Remaps, hidden: set[str], any_screen: bool
) -> None:
    """`any_screen`: behind HTTPS, only native games need the box's own."""
    reading_covers = asyncio.Semaphore(2)  # each may hold a zip's whole index

    def listed(game: Game) -> dict[str, object]:
        edition = zlib.crc32(f"{game.title} {game.cover}".encode(errors="replace"))
        return {
            "id": game.id,
            "title": game.title,
            "kind": game.kind,
            "players": remaps.players(game),
            "cover": f"/api/games/{game.id}/cover?{edition:x}",
            "problem": game.problem,
            "notes": game.notes,
            "needsLocal": game.needs_local and (game.kind == "gamenight" or not any_screen),
        }

    async def games(request: web.Request) -> web.Response:
        found = [game for game in (await scanner.games()).values() if game.id not in hidden]
        body = await asyncio.to_thread(lambda: msgspec.json.encode([listed(game) for game in found]))
        headers = {"ETag": etag_of(body), **REVALIDATE}
        if is_known(request, headers["ETag"]):
            return web.Response(status=304, headers=headers)
        return web.Response(body=body, content_type="application/json", headers=headers)

    async def picture(request: web.Request) -> web.Response:
        game = scanner.catalog.games.get(request.match_info["id"])
        if game is None:
            raise web.HTTPNotFound
        async with reading_covers:
            body, kind = await asyncio.to_thread(_cover_of, game)
        return web.Response(body=body, content_type=kind, headers=_COVER)

    app.router.add_get("/api/games", games)
    app.router.add_get("/api/games/{id}/cover", picture)


def _cover_of(game: Game) -> tuple[bytes, str]:
    with contextlib.suppress(GameError, ValueError, *READ_ERRORS):
        if game.cover and game.cover.startswith("data:image/png;base64,"):
            return base64.b64decode(game.cover.partition(",")[2]), "image/png"
        if game.cover:
            path = Path(game.path)
            beside = game.kind == "gamenight" and path.is_file()
            with contextlib.closing(Folder(path.parent) if beside else open_source(path)) as source:
                if name := source.find(game.cover):
                    return source.read(name, cover.MAX_PICTURE), content_type(name)
    return cover.generate(game.title), "image/svg+xml"

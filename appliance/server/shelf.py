"""Starts and stops the games on the shelf."""

import asyncio
from collections.abc import AsyncIterator
from pathlib import Path

from aiohttp import web

from ..library.archive import open_source
from ..library.catalog import BUNDLED, Catalog
from ..library.game import Game, GameError, slug
from ..party.launch import Card, Launch, LaunchError, Stage
from ..party.party import Party
from . import shelf_list
from .addresses import is_this_machine
from .box import Box
from .game_controls import Remaps
from .game_files import GameFiles
from .game_origins import Origins
from .game_site import SHARED_ORIGIN, GameSites
from .shelf_scan import Scanner


class Shelf:
    def __init__(self, box: Box) -> None:
        self._box = box
        cache = box.store.folder and box.store.folder / "shelf.jsonl"
        catalog = Catalog(
            [BUNDLED, *box.options.games], cache, box.store.folder and box.store.folder / "games"
        )
        self.hidden = box.store.read("hidden", set[str]) or set()
        self.scanner = Scanner(catalog)
        self.remaps = Remaps(box, catalog)
        self.sites = GameSites(box, catalog, self.remaps, self._files_of)
        self.origins = Origins(
            box, self.sites.own_origin, lambda game_id: self._files_of(game_id) is not None
        )
        self._running: dict[str, GameFiles] = {}  # by launch tag

    def card(self, game_id: str) -> Card | None:
        if game_id in self.hidden:
            return None
        if game := self.scanner.catalog.games.get(game_id):
            return Card(game.id, game.title, game.kind)
        # The first scan may yet find it; `start` then puts the real card in this one's place.
        may_come = not self.scanner.has_finished_once and slug(game_id) == game_id
        return Card(game_id, game_id, "keyboard") if may_come else None

    async def start(self, party: Party, launch: Launch) -> Stage:
        game = await self.scanner.game(launch.game.id)
        if game is None:
            raise LaunchError(f"{launch.game.title} is not on the shelf.")
        launch.game = Card(game.id, game.title, game.kind)
        if game.problem:
            raise LaunchError(f"{game.title}: {game.problem}")
        if game.kind == "gamenight":
            stage: Stage = await self._box.native.start(party, launch, game)
            return stage
        is_public = bool(self._box.options.public_url)
        if game.needs_local and not party.local and not is_public:
            raise LaunchError(f"{game.title} needs the HDMI screen: browsers run it only on the box itself.")
        files = self._running[launch.tag] = await asyncio.to_thread(_open, game, is_public)
        port = None if is_public else await self.origins.open(game.id)
        return Stage(port, files.url(game.entry), game.pad)

    def stop(self, launch: Launch) -> None:
        if files := self._running.pop(launch.tag, None):
            files.source.close()
            self.origins.release(files.game.id)
        elif launch.game.kind == "gamenight":
            self._box.native.stop(launch)

    def _files_of(self, game_id: str) -> GameFiles | None:
        return next((files for files in self._running.values() if files.game.id == game_id), None)


def _open(game: Game, is_public: bool) -> GameFiles:
    try:
        return GameFiles(
            game, open_source(Path(game.path)), f"{SHARED_ORIGIN}/{game.id}" if is_public else ""
        )
    except GameError as error:
        raise LaunchError(str(error)) from None
    except OSError as error:
        raise LaunchError(f"{game.title} cannot be read: {error.strerror}.") from None


def setup(app: web.Application, box: Box) -> None:
    shelf = box.shelf = Shelf(box)

    async def lifetime(app: web.Application) -> AsyncIterator[None]:
        shelf.scanner.begin()
        yield
        await shelf.origins.close()
        await shelf.scanner.close()

    async def isolate_launcher(request: web.Request, response: web.StreamResponse) -> None:
        """Threaded builds need it of every page above them. Browsers grant it only in a secure context."""
        is_launcher = request.path == "/" or request.path.startswith("/play/")
        if is_launcher and not box.options.public_url and is_this_machine(request.url.host or ""):
            response.headers["Cross-Origin-Opener-Policy"] = "same-origin"
            response.headers["Cross-Origin-Embedder-Policy"] = "require-corp"

    app.cleanup_ctx.append(lifetime)
    app.on_response_prepare.append(isolate_launcher)
    shelf_list.add_routes(
        app, shelf.scanner, shelf.remaps, shelf.hidden, any_screen=bool(box.options.public_url)
    )
    shelf.remaps.add_routes(app)
    shelf.sites.add_support_routes(app)
    if box.options.public_url:
        shelf.sites.share_origin(app)

"""What a game's page can reach: its files, the shim, the SDKs, and nothing on the internet."""

import asyncio
import re
from collections.abc import Callable
from urllib.parse import urlsplit

from aiohttp import web
from aiohttp.typedefs import Handler

from ..library.catalog import BUNDLED, Catalog
from .assets import asset
from .box import Box
from .caching import NO_STORE
from .files import file_response
from .game_controls import Remaps
from .game_files import GameFiles
from .game_shim import add_shim_routes
from .routes import add_joinstick_routes

SHARED_ORIGIN = "/games"  # behind --public-url, games are below this path

# With these on every game, any of them may be framed by a launcher that is cross-origin isolated. The
# last asks for a process of its own, so that a game that hangs leaves the launcher running.
_ISOLATION = {
    "Cross-Origin-Embedder-Policy": "require-corp",
    "Cross-Origin-Resource-Policy": "cross-origin",
    "Origin-Agent-Cluster": "?1",
}
_LOOSE_FILES = re.compile(r"(?:^|.*/)_shared/([^/]*)")


class GameSites:
    def __init__(
        self, box: Box, catalog: Catalog, remaps: Remaps, running: Callable[[str], GameFiles | None]
    ) -> None:
        self._box, self._catalog, self._remaps, self._running = box, catalog, remaps, running

    def add_support_routes(self, app: web.Application) -> None:
        async def kit(request: web.Request) -> web.StreamResponse:
            return asset(request, request.match_info["path"], BUNDLED / "_kit")

        add_shim_routes(app)
        app.router.add_get("/joinstick/controls", self._remaps.for_launch)
        app.router.add_get("/joinstick/kit/{path:.+}", kit)

    def own_origin(self, game_id: str) -> web.Application:
        async def serve(request: web.Request) -> web.StreamResponse:
            return await self._serve(request, game_id)

        async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
            self._restrict(request, response)
            response.headers.update(_ISOLATION)

        app = web.Application()
        self.add_support_routes(app)
        add_joinstick_routes(app, self._box)
        app.router.add_get("/{path:.*}", serve)
        app.on_response_prepare.append(add_headers)
        return app

    def share_origin(self, app: web.Application) -> None:
        async def serve(request: web.Request) -> web.StreamResponse:
            return await self._serve(request, request.match_info["id"])

        async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
            if request.path.startswith(f"{SHARED_ORIGIN}/"):
                self._restrict(request, response)

        @web.middleware
        async def root_absolute(request: web.Request, handler: Handler) -> web.StreamResponse:
            """A game that asks for `/assets/x.png` is known by the page that asked."""
            asker = re.match(
                rf"[a-z]+://[^/]+({SHARED_ORIGIN}/[a-z0-9-]+)/", request.headers.get("Referer", "")
            )
            if asker and isinstance(request.match_info.http_exception, web.HTTPNotFound):
                raise web.HTTPFound(asker[1] + request.rel_url.raw_path_qs, headers=NO_STORE)
            return await handler(request)

        app.router.add_get(SHARED_ORIGIN + "/{id}/{path:.*}", serve)
        app.on_response_prepare.append(add_headers)
        app.middlewares.append(root_absolute)

    def _origin(self, request: web.Request) -> str:
        """Empty if it cannot be told, which leaves addresses relative."""
        host = request.headers.get("Host", "")
        public = self._box.options.public_url
        if public and urlsplit(public).netloc == host.lower():
            return public
        return f"http://{host}" if not public and re.fullmatch(r"[\w.:\[\]-]+", host, re.A) else ""

    def _restrict(self, request: web.Request, response: web.StreamResponse) -> None:
        """On a hotspot a request to the internet would hang; refused by policy, it fails at once."""
        # Old browsers do not count sockets as 'self', and a policy cannot name an IPv6 address.
        origin = self._origin(request)
        socket = origin.replace("http", "ws", 1) if origin and "[" not in origin else "ws: wss:"
        policy = f"default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval' {socket}; form-action 'self'"
        response.headers.setdefault("Content-Security-Policy", policy)

    async def _serve(self, request: web.Request, game_id: str) -> web.StreamResponse:
        files, path = self._running(game_id), request.match_info["path"]
        if files is None:
            raise web.HTTPNotFound(text="This game is not running. Start it from the shelf.")
        if files.game.reads and (wanted := _LOOSE_FILES.fullmatch(path)):
            loose = await asyncio.to_thread(self._catalog.loose_files, files.game.reads)
            if not wanted[1]:
                return web.json_response(list(loose), headers=NO_STORE)
            if wanted[1] in loose:
                return file_response(loose[wanted[1]], "application/octet-stream")
        return await files.respond(request, path, self._origin(request))

"""The joinstick server proper, on any aiohttp application: rooms, SDKs, the pad page and a folder."""

from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from . import clock
from .box import Box
from .files import from_folder
from .options import Options, folder, origin
from .routes import add_joinstick_routes, add_pad_routes


def _static(root: Path) -> Middleware:
    @web.middleware
    async def serve(request: web.Request, handler: Handler) -> web.StreamResponse:
        """A file wins over an application's catch-all, but never over a route of that very name."""
        is_named = isinstance(request.match_info.route.resource, web.PlainResource)
        if (
            request.method in ("GET", "HEAD")
            and not is_named
            and not request.path.startswith(("/joinstick/", "/j/"))
        ):
            response = await from_folder(root, request)
            if response is not None:
                return response
        return await handler(request)

    return serve


def mount(app: web.Application, box: Box) -> None:
    async def hang_up(app: web.Application) -> None:
        box.parties.close()
        for peer in list(box.relay.peers):
            peer.link.close("shutdown")

    add_joinstick_routes(app, box)
    add_pad_routes(app)
    clock.setup(app, box.relay)
    app.on_shutdown.append(hang_up)
    if box.options.static:
        app.middlewares.append(_static(box.options.static))


def attach(
    app: web.Application,
    static: str | Path | None = None,
    public_url: str | None = None,
    client_ip_header: str | None = None,
) -> None:
    """Adds joinstick's routes to `app`, which keeps every other path. Call it before the app starts.

    The arguments mean what the flags of the same names do. A bad one raises ValueError.
    """
    options = Options(
        static=folder(static) if static else None,
        public_url=origin(public_url) if public_url else None,
        client_ip_header=client_ip_header,
    )
    mount(app, Box(options))

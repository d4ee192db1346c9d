"""The whole server: each feature, wired to one application."""

from aiohttp import web

from . import admin, health, native, portal, screens, shelf, status, usb
from .box import Box
from .embed import mount


def make_app(box: Box) -> web.Application:
    async def open_parties(app: web.Application) -> None:
        box.parties.open(with_home=not box.options.public_url)

    app = web.Application()
    mount(app, box)
    status.setup(app, box)
    health.setup(app, box)
    portal.setup(app, box)
    if box.options.static is None:
        screens.setup(app, box)
        shelf.setup(app, box)
        native.setup(app, box)
        admin.setup(app, box)
        # Features that need the parties come after this line, and those that restored games need, before it.
        app.on_startup.append(open_parties)
    usb.setup(app, box)
    return app

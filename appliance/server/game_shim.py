"""Serves the shim, with the browser's own globals bound before a game can give their names to others."""

from functools import cache

from aiohttp import web

from .assets import WEB
from .caching import REVALIDATE

SHIM_URL = "/joinstick/shim.js"

# A game's `class Map`, `function Event` or `var URL` hides the browser's from every script in its page.
_BUILT_IN = (
    "Array, Boolean, Element, Error, Event, EventTarget, JSON, Map, Math, Number, Object, Promise, Reflect, "
    "Set, String, TextEncoder, URL, URLSearchParams, Uint8Array, WeakSet, crypto, fetch, getComputedStyle, "
    "performance, scrollBy"
)
_WRAPPED = "Date, WebSocket, addEventListener, setTimeout, clearTimeout"  # by the early scripts


@cache
def _early() -> str:
    parts = "\n".join(path.read_text() for path in sorted((WEB / "shim/early").glob("*.js")))
    return (
        f"(function (shim) {{\n'use strict';\nconst {{ {_BUILT_IN} }} = window;\n{parts}"
        f"shim.globals = {{ {_BUILT_IN}, {_WRAPPED} }};\n}})({{}});\n"
    )


@cache
def _module(name: str) -> str:
    return f"const {{ {_BUILT_IN}, {_WRAPPED} }} = window.joinstickShim.globals; {(WEB / name).read_text()}"


def _script(text: str) -> web.Response:
    return web.Response(text=text, content_type="text/javascript", headers=REVALIDATE)


def add_shim_routes(app: web.Application) -> None:
    async def early(request: web.Request) -> web.Response:
        return _script(_early())

    async def module(request: web.Request) -> web.Response:
        try:
            return _script(_module(request.match_info["name"]))
        except FileNotFoundError:
            raise web.HTTPNotFound from None

    app.router.add_get(SHIM_URL, early)
    app.router.add_get(r"/joinstick/in-game/{name:(?:shim|sdk)/[a-z-]{1,40}\.js}", module)

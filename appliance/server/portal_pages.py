"""The welcome pages. They run no script: sign-in windows are the least capable browsers there are."""

from functools import cache
from html import escape
from string import Template

from aiohttp import web

from ..status import Table
from .assets import WEB
from .caching import NO_STORE


@cache
def _template(name: str) -> Template:
    return Template((WEB / "portal" / f"{name}.html").read_text(encoding="utf-8"))


def _whole(body: str, head: str = "") -> web.Response:
    text = _template("page").substitute(head=head, body=body)
    # iOS takes any page with this word, say in a game's title, for Apple's own reply.
    text = text.replace("Success", "&#83;uccess")
    return web.Response(text=text, content_type="text/html", headers=NO_STORE)


def page(name: str, origin: str, play: str = "", go_on_to: str | None = None) -> web.Response:
    fields = {"origin": origin, "address": origin.removeprefix("http://"), "play": play}
    body = _template(name).substitute({key: escape(value) for key, value in fields.items()})
    return _whole(body, f'<meta http-equiv="refresh" content="0;url={go_on_to}">' if go_on_to else "")


def choice(tables: tuple[Table, ...]) -> web.Response:
    def button(table: Table) -> str:
        players = {0: "No players yet", 1: "1 player"}.get(table.players, f"{table.players} players")
        about = escape(f"{players} · {table.game}" if table.game else players)
        return f'<a class="button" href="/j/{table.code}">{table.code}<small>{about}</small></a>'

    return _whole(_template("parties").substitute(parties="\n".join(map(button, tables))))


def redirect(url: str) -> web.Response:
    """With a body, since iOS is said to need one."""
    body = f'<!DOCTYPE html><title>Joinstick</title><a href="{escape(url)}">Join the party</a>'
    return web.Response(status=302, text=body, content_type="text/html", headers=NO_STORE | {"Location": url})

"""The pad page in a phone, a small plain game for it to play, and a party for it to sit in."""

import json
import math
from pathlib import Path
from urllib.parse import quote

from .browser import Thumbs
from .wire import Wire, screen

GAME = Path(__file__).resolve().parents[1] / "browser/pad/game"

# Locking a phone hides its page. Headless Chromium has no way to do that, so this says what a browser would.
_SET_HIDDEN = """hidden => {
  Object.defineProperty(document, 'hidden', { value: hidden, configurable: true });
  document.dispatchEvent(new Event('visibilitychange'));
}"""


class PadPage:
    def __init__(self, page, url):
        self.page = page
        self.thumbs = Thumbs(page)
        page.goto(url)
        self.wait("connected")

    def wait(self, status):
        self.page.wait_for_selector(f"body[data-status={status}]", state="attached")

    def view(self, view):
        self.page.wait_for_selector(f"body[data-view={view}]", state="attached")

    def box(self, selector):
        self.page.wait_for_selector(selector)
        return self.page.locator(selector).bounding_box()

    def centre(self, selector):
        box = self.box(selector)
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def button(self, id_):
        return self.centre(f"[data-button={id_}]")

    def stick(self, degrees, reach=0.75, side="left"):
        """A point on a stick, anticlockwise from the right of the screen."""
        x, y = self.centre(f"[data-stick={side}]")
        radius = self.box(f"[data-stick={side}]")["width"] / 2 * reach
        return x + radius * math.cos(math.radians(degrees)), y - radius * math.sin(math.radians(degrees))

    def tap(self, id_):
        self.thumbs.tap(*self.button(id_))

    def lock(self, locked=True):
        self.page.evaluate(_SET_HIDDEN, locked)


class PlainGame:
    """tests/browser/pad/game, from a server that has it as --static."""

    def __init__(self, page, url, **options):
        self.page, self.url = page, url
        page.goto(f"{url}/?options={quote(json.dumps(options))}")
        self.until("window.room")
        self.code = page.evaluate("room.code")

    def until(self, expression):
        self.page.wait_for_function(f"Boolean({expression})", polling=20)

    def read(self, expression):
        return self.page.evaluate(f"frame(), {expression}")

    def seats(self):
        """The joins and leaves so far."""
        return [
            (e["type"], e["slot"], e.get("reason", e.get("rejoin")))
            for e in self.read("events")
            if e["type"] in ("join", "leave")
        ]

    def join(self, page, slot=None, query="", url=None):
        pad = PadPage(page, f"{url or self.url}/j/{self.code}{f'/{slot}' if slot else ''}{query}")
        self.until(f"room.connected({slot})" if slot else "true")
        return pad


class WireParty:
    """A party whose screen and game are protocol clients, so that phones are the only pages."""

    def __init__(self, serve):
        self.server = serve("--games", GAME.parent)
        self.screen = screen(self.server)

    def join(self, page, query=""):
        pad = PadPage(page, f"{self.server.lan_url}/j/{self.screen.code}{query}")
        page.wait_for_selector("#badge img")
        return pad

    def start(self, slots=2, **layout):
        self.screen.send(t="party", do="start", game=GAME.name)
        launch = self.screen.expect("party", lambda party: party["launch"])["launch"]
        game = Wire(self.server, tag=launch["tag"])
        game.send(t="create", v=1, slots=slots, extras=True, layout={"buttons": [{"id": "a"}], **layout})
        game.expect("created")
        return game

"""A party in Chromium: the launcher on a TV, and guests with the real pad page."""

import json

from .browser import read_qrs
from .pad_page import PadPage
from .server import ROOT, wait_for

GAMES = ROOT / "tests/browser/party/games"
DEGREES = {"right": 0, "up": 90, "left": 180, "down": 270}


def hotspot_file(folder, name="Joinstick-7K2M", password="mango-tiger-42"):
    """What `joinstick network` reports on a Pi, for `--network`."""
    path = folder / "network.json"
    wifi = {"name": name, "password": password}
    path.write_text(json.dumps({"mode": "quiet", "address": "10.77.0.1", "wifi": wifi}))
    return path


def make_games(folder, count):
    """Tiny keyboard games, for one to four players."""
    for number in range(count):
        game = folder / f"game-{number}"
        game.mkdir(parents=True)
        (game / "index.html").write_text("<!doctype html><script>onkeydown = () => {}</script>")
        (game / "game.ini").write_text(f"title = Game {number}\nplayers = 1-{number % 4 + 1}\n")
    return folder


class Launcher:
    def __init__(self, page, url):
        self.page = page
        page.goto(url)

    def shows(self, view):
        self.page.wait_for_selector(f"body[data-view={view}]", state="attached")
        return self

    def has_text(self, selector, text):
        self.page.locator(selector, has_text=text).first.wait_for()

    def ready(self):
        """Waits for the shelf and the invitation, and answers the request for a real press."""
        self.page.wait_for_selector(".card")
        self.page.wait_for_function("document.getElementById('join-qr').naturalWidth > 0")
        if self.page.is_visible("#unlock"):
            self.page.click("#unlock")
        return self

    @property
    def code(self):
        return self.page.text_content("#code")

    @property
    def title(self):
        return self.page.text_content("#hero-title")

    @property
    def game(self):
        return self.page.wait_for_selector("#game", state="attached").content_frame()

    @property
    def errors(self):
        """Less Chromium's remark that it ignores a game's isolation headers on plain HTTP."""
        return [error for error in self.page.errors if "origin was untrustworthy" not in error]

    def highlighted(self):
        in_menu = self.page.get_attribute("body", "data-view") == "menu"
        return self.page.text_content(".choice.current") if in_menu else self.title

    def qrs(self):
        return read_qrs(self.page.screenshot())

    def names(self):
        return self.page.locator("#roster .name").all_text_contents()

    def seats(self, count):
        self.page.wait_for_function(
            "n => document.querySelectorAll('#roster .player').length === n", arg=count
        )

    def find(self, title):
        wait_for(lambda: self.title == title or self.page.keyboard.press(title[0]), f"{title} on the shelf")

    def play(self, title):
        """Starts a game with the keyboard."""
        self.find(title)
        self.page.keyboard.press("Enter")

    def choose(self, label):
        self.page.locator(".choice", has_text=label).click()


class Guest(PadPage):
    def __init__(self, page, url):
        self.loads = 0
        page.on("load", lambda _: setattr(self, "loads", self.loads + 1))
        super().__init__(page, url)
        page.wait_for_selector("#badge img")
        self.name = page.text_content("#title")
        self.color = page.evaluate("document.documentElement.style.getPropertyValue('--accent')")

    def has_button(self, label):
        self.page.locator("[data-button]", has_text=label).wait_for()

    def push(self, direction):
        self.thumbs.down(1, *self.stick(DEGREES[direction]))

    def let_go(self):
        self.thumbs.up(1)

    def nudge(self, direction):
        self.thumbs.tap(*self.stick(DEGREES[direction]))

    def back(self):
        self.page.wait_for_timeout(1100)  # Back counts again only after a second of rest
        self.thumbs.tap(*self.centre("#back"))

    def steer(self, launcher, selector, text):
        """Nudges the highlight on the TV until it is on `text`, and back if a slow nudge has repeated."""
        for _ in range(30):
            labels = launcher.page.locator(selector).all_text_contents()
            current = launcher.highlighted()
            if current == text:
                return
            is_behind = text in labels and labels.index(text) < labels.index(current)
            self.nudge("left" if is_behind else "right")
            wait_for(lambda was=current: launcher.highlighted() != was, f"a step from {current}")
        raise AssertionError(f"never reached {text}")

    def pick_game(self, launcher, title):
        self.has_button("OK")
        self.steer(launcher.shows("shelf"), ".card p", title)
        self.tap("a")

    def pick_item(self, launcher, label):
        self.has_button("OK")
        self.steer(launcher.shows("menu"), ".choice", label)
        self.tap("a")

"""A bundled game on a TV, started by the real launcher, with scripted players and a clock of our own."""

from pathlib import Path

from .pad_page import PadPage

PLAYERS = Path(__file__).with_name("scripted_players.js")


def open_game(page, server, game):
    """The game's frame, once it has its room."""
    page.goto(f"{server.lan_url}/play/{game}")
    frame = page.wait_for_selector("iframe[name^='joinstick:']").content_frame()
    frame.wait_for_selector(".stage")
    return frame


class Table:
    """Conditions are JavaScript, over `match` and its current `round`."""

    def __init__(self, page, server, game):
        self.page, self.server = page, server
        page.route("**/scripted_players.js", lambda route: route.fulfill(path=PLAYERS))
        self.frame = open_game(page, server, game)
        self.frame.evaluate("async game => (await import('/scripted_players.js')).setUp(game)", game)
        page.unroute("**/scripted_players.js")
        self.code = self.frame.evaluate("kit.room.code")

    def read(self, expression):
        return self.frame.evaluate(f"(round => ({expression}))(window.match && match.round)")

    def until(self, condition):
        self.frame.wait_for_function(
            f"(round => Boolean({condition}))(window.match && match.round)", polling=30
        )

    def add_players(self, count, **traits):
        """Traits: `willing` presses ready, `idle` does not play, `dawdles` never finishes a drawing."""
        self.frame.evaluate("([count, traits]) => addPlayers(count, traits)", [count, traits])

    def add_phone(self, page):
        pad = PadPage(page, f"{self.server.lan_url}/j/{self.code}")
        pad.view("game")
        return pad

    def run_until(self, condition, step=0.25):
        """Runs the clock as fast as it will go, and stops it in the first frame that meets the condition."""
        self.start_clock(condition, step)
        self.until("clock.stopped")

    def start_clock(self, stop_when="false", step=0.25, fast=True):
        settings = f"step: {step}, fast: {str(fast).lower()}, stopWhen: (match, round) => {stop_when}"
        self.frame.evaluate(f"() => {{ Object.assign(clock, {{ {settings}, stopped: false }}); }}")

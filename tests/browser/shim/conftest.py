import shutil
from pathlib import Path

import pytest

from tests.support.pad_page import PadPage
from tests.support.server import wait_for
from tests.support.wire import http_json, pad


class Sofa:
    """The real launcher, with the small games of this folder on its shelf."""

    def __init__(self, server, games, tv, new_phone):
        self.server, self.games, self.tv, self._new_phone = server, games, tv, new_phone
        self.code = http_json(server, "/api/box")["parties"][0]["code"]

    def play(self, game_id, base=None):
        wait_for(lambda: any(game["id"] == game_id for game in http_json(self.server, "/api/games")))
        self.tv.goto(f"{base or self.server.lan_url}/play/{game_id}")
        self.tv.wait_for_selector(f'#game[src*="{game_id}" i], #game[title="{game_id}" i]')
        wait_for(lambda: self.frame.url.startswith("http"))
        self.frame.wait_for_load_state()

    @property
    def frame(self):
        return self.tv.query_selector("#game").content_frame()

    def until(self, expression):
        """Polled from outside, since the game's own timers and frames stop under the menu."""
        wait_for(lambda: self.read(f"Boolean({expression})"), expression)

    def read(self, expression):
        return self.frame.evaluate(expression)

    def phone(self):
        phone = PadPage(self._new_phone(), f"{self.server.lan_url}/j/{self.code}")
        phone.view("game")
        return phone

    def wire_pad(self, token=None):
        """A protocol client in the game, whose baseline has been sent."""
        wire = pad(self.server, self.code, token)
        if not wire.joined["layout"].get("tools"):
            wire.expect("joined", lambda joined: joined["layout"].get("tools"))
        wire.send(t="input", x=0, y=0, b={})
        return wire


@pytest.fixture
def sofa(serve, new_tv, new_phone, tmp_path):
    games = shutil.copytree(Path(__file__).parent / "games", tmp_path / "games")
    return Sofa(serve("--games", games), games, new_tv(), new_phone)

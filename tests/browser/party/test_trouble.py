"""A game that hangs or fails to load never traps the party."""

import re

import pytest

from tests.support.party import Launcher
from tests.support.wire import pad


def freeze(server, tv):
    leader = pad(server, tv.code, extras=True)
    tv.play("Freeze")
    leader.expect("joined", view="game")
    for down in (False, True, False):
        leader.send(t="input", x=0, y=0, b={"a": down})
    leader.expect("pad", patch={"title": "Frozen"})
    return leader


def plays_on(tv, leader):
    tv.shows("shelf").ready().play("SDK Dots")
    leader.expect("joined", view="game")
    tv.shows("game").game.wait_for_function("window.players && players[1].name")


def test_on_the_box_the_menu_opens_over_an_endless_loop(server, new_tv):
    tv = Launcher(new_tv(), f"http://localhost:{server.port}").ready()
    tv.page.evaluate("window.sameLauncher = true")
    leader = freeze(server, tv)
    leader.send(t="back", down=True)
    tv.shows("menu").choose("Quit to the shelf")
    plays_on(tv, leader)
    assert tv.page.evaluate("window.sameLauncher")


@pytest.mark.slow
def test_on_plain_http_the_watchdog_frees_the_screen(server, tv):
    code = tv.code
    with tv.page.expect_request(re.compile("froze=freeze")):
        leader = freeze(server, tv)
    tv.has_text("#notices", "Freeze froze")
    assert tv.ready().code == code
    plays_on(tv, leader)


def test_back_leaves_a_game_that_never_calls_host(server, tv):
    guest = pad(server, tv.code)
    tv.play("Broken")
    tv.shows("game")
    guest.send(t="back", down=True)
    tv.shows("menu").choose("Quit to the shelf")
    plays_on(tv, guest)


@pytest.mark.slow
def test_a_page_that_does_not_load_is_reported(server, tv):
    tv.page.route(lambda url: f":{server.port}/" not in url, lambda route: route.abort())
    tv.play("SDK Dots")
    tv.page.wait_for_selector("#game", state="attached")
    tv.shows("loading").has_text("#splash-title", "SDK Dots")
    tv.shows("shelf").has_text("#notices", "SDK Dots did not load")


def test_the_leader_quits_a_game_without_help_from_a_frozen_screen(server, tv):
    leader = freeze(server, tv)
    leader.send(t="party", do="quit")
    leader.expect("joined", view="shelf")
    leader.expect("party", game=None)


@pytest.mark.parametrize(
    "script", ["syntax error(", "onload = () => missing()", "(async () => missing())()"], ids=str
)
def test_a_script_that_dies_while_loading_is_reported(serve, new_tv, tmp_path, script):
    (tmp_path / "games").mkdir()
    page = f"<title>Zap</title><canvas></canvas><script>onkeydown = () => 0; {script}</script>"
    (tmp_path / "games/zap.html").write_text(page)
    tv = Launcher(new_tv(), serve("--games", tmp_path / "games").lan_url).ready()
    tv.play("Zap")
    tv.has_text("#toast", "hit an error while loading. Back opens the menu.")
    tv.page.wait_for_function("document.activeElement.id === 'game'")
    tv.page.keyboard.press("Escape")
    assert tv.shows("menu").page.is_hidden("#toast")

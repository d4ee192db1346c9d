"""A real LÖVE game on a virtual display, played from two pad pages."""

import pytest

from tests.support.party import GAMES, Guest, Launcher
from tests.support.puppet import DOTS_GROUND, descendants, dots_state, need_sandbox, pack_dots
from tests.support.server import ROOT, wait_for
from tests.support.wire import http_json
from tests.support.xvfb import colors_on, virtual_display


@pytest.fixture
def display():
    need_sandbox("love")
    with virtual_display(640, 360) as name:
        yield name


def test_two_phones_play_a_love_game_then_a_browser_game_and_return(
    display, serve, new_tv, new_phone, tmp_path
):
    desktop = {"PYTHONPATH": str(ROOT), "DISPLAY": display, "XDG_RUNTIME_DIR": str(tmp_path)}
    server = serve("--games", GAMES, "--games", pack_dots(tmp_path / "games"), env=desktop)
    tv = Launcher(new_tv(), server.url).ready()
    ana, ben = guests = [Guest(new_phone(), f"{server.lan_url}/j/{tv.code}") for _ in range(2)]

    def dot(guest):
        return dots_state(server)[1][guest.name]

    def start_dots():
        tv.play("Dots")
        wait_for(lambda: dots_state(server)[0] == "running" and len(dots_state(server)[1]) == 2, "Dots")
        wait_for(lambda: {ana.color, ben.color} <= colors_on(display).keys(), "both players on the screen")

    def each_thumb_moves_its_own_player():
        for guest, other in (guests, guests[::-1]):
            guest.has_button("LB")
            wait_for(lambda: dot(guest).connected and dot(other).connected)  # noqa: B023
            mine, theirs = dot(guest), dot(other)
            guest.push("right" if mine.x <= 0 else "left")
            wait_for(lambda: dot(guest).x != mine.x, "a move")  # noqa: B023
            guest.let_go()
            guest.tap("a")
            wait_for(lambda: dot(guest).score == mine.score + 1, "a point")  # noqa: B023
            assert (dot(guest).color, dot(other)) == (guest.color, theirs)

    def quit_by(guest):
        guest.back()
        tv.shows("menu").choose("Quit to the shelf")
        tv.shows("shelf")

    start_dots()
    each_thumb_moves_its_own_player()

    # Both drop out, and connect again in the opposite order. The match keeps its score.
    for guest in guests:
        guest.lock(True)
        wait_for(lambda: not dot(guest).connected)  # noqa: B023
    ben.lock(False)
    wait_for(lambda: dot(ben).connected)
    assert not dot(ana).connected
    ana.lock(False)
    each_thumb_moves_its_own_player()
    assert (dot(ana).score, dot(ben).score) == (2, 2)

    ben.back()
    wait_for(lambda: DOTS_GROUND not in colors_on(display), "the window to hide")
    tv.shows("menu").choose("Resume")
    wait_for(lambda: DOTS_GROUND in colors_on(display), "the window to return")
    quit_by(ana)
    wait_for(lambda: not descendants(server.pid), "the game to end")

    tv.play("SDK Dots")
    for slot, guest in enumerate(guests, 1):
        guest.has_button("Jump")
        guest.push("right")
        moved = "([slot, name]) => window.players && players[slot].x === 1 && players[slot].name === name"
        tv.shows("game").game.wait_for_function(moved, arg=[slot, guest.name])
        guest.let_go()
    quit_by(ben)

    start_dots()
    each_thumb_moves_its_own_player()
    assert [guest.loads for guest in guests] == [1, 1]
    assert http_json(server, "/api/box")["parties"][0]["game"] == "Dots"

"""The real server, with a real program in its sandbox."""

import re
import socket
import sys
import time

import pytest

from tests.support.puppet import Puppet, await_shelf, descendants
from tests.support.server import ROOT, wait_for
from tests.support.wire import http_json, pad, screen

LAPS = {"key": "laps", "label": "Laps", "kind": "number", "default": 3, "min": 1, "max": 9}


def notice(server):
    return server.tv.expect("party", lambda party: party["notice"], game=None)["notice"]


def test_a_game_is_launched_played_paused_and_played_again(box):
    server = box()
    game = Puppet(server, server.phone).connect().play()
    assert server.tv.expect("party", lambda party: party["launch"])["launch"]["native"]
    launch = {name: value for name, value in game.env.items() if name.startswith("GAMENIGHT")}
    assert re.fullmatch("[a-z0-9]{32}", launch.pop("GAMENIGHT_TOKEN"))
    assert launch == {"GAMENIGHT": "1", "GAMENIGHT_ADDR": "127.0.0.1:7912", "GAMENIGHT_GAME_ID": "puppet"}
    for buttons in ({}, {"a": True}):
        server.phone.send(t="input", x=1, y=0, b=buttons)
    pressed = [{"controller": "ordinal:0", "axes": [32767, 0, 0, 0, 0, 0], "buttons": 1}]
    game.expect("controller_frame", lambda frame: frame["controllers"] == pressed)
    server.phone.send(t="back", down=True)
    game.expect("pause")
    first = game.prepare["session"]
    server.phone.send(t="party", do="restart")
    assert game.expect("dispose")["session"] == first
    assert game.play().prepare["session"] != first


def test_settings_and_saved_data_survive_the_server(box):
    server = box()
    game = Puppet(server, server.phone).connect().play()
    game.say("declare_settings", settings=[LAPS])
    server.phone.expect("party", lambda party: len(party["options"]) == 2)
    server.phone.send(t="party", do="option", key="game.laps", value=7)
    game.expect("setting_changed")
    game.say("save_player_data", player_id=game.prepare["players"][0]["id"], data={"wins": 2})
    game.expect("player_data")
    server.phone.send(t="party", do="quit")
    game.expect("dispose")
    server.stop()

    server.start()
    phone = pad(server, screen(server, key=server.tv.key).code, server.phone.token)
    game = Puppet(server, phone).connect()
    assert game.expect("player_data")["data"] == {"wins": 2}
    game.say("declare_settings", settings=[LAPS])
    assert game.expect("setting_changed")["value"] == 7


@pytest.mark.parametrize(
    ("misdeed", "reason"),
    [
        (lambda game: game.run("os._exit(3)"), "Puppet ended with error code 3."),
        (lambda game: game.connect().play().run("os.abort()"), "Puppet crashed (Aborted)."),
        (lambda game: game.connect().play().socket.send(b"\n" * 9000), "Puppet sent too many messages."),
    ],
    ids=["exits before hello", "crashes", "floods"],
)
def test_a_game_that_fails_is_reaped_and_not_started_again(box, misdeed, reason):
    server = box()
    misdeed(Puppet(server, server.phone))
    assert notice(server) == reason
    server.phone.expect("party", notice=reason)
    wait_for(lambda: not descendants(server.pid))
    assert http_json(server, "/api/box")["parties"][0]["game"] is None
    Puppet(server, server.phone).connect().play()


def test_a_game_that_prints_without_end_does_not_stall(box):
    server = box()
    game = Puppet(server, server.phone)
    assert game.run("print('x' * 5_000_000, flush=True); result = 'done'") == "done"


def test_a_missing_runtime_is_named(box, games):
    (games / "puppet/game.ini").write_text("command = no-such-engine game.pck")
    server = box()
    await_shelf(server, "puppet")
    server.phone.send(t="party", do="start", game="puppet")
    assert "no-such-engine, or something that it needs, is not installed" in notice(server)


def test_a_remote_screen_is_told_why_not(box, tmp_path):
    (tmp_path / "secret").write_text("only the kiosk knows this")
    server = box("--kiosk-secret", tmp_path / "secret")
    await_shelf(server, "puppet")
    server.phone.send(t="party", do="start", game="puppet")
    assert "screen" in notice(server)
    assert not (server.data / "saves").exists()


def test_nothing_of_the_host_is_loaded_until_a_game_starts(box):
    server = box(command=(sys.executable, "-v", "-m", "appliance"), env={"PYTHONPATH": str(ROOT)})
    await_shelf(server, "puppet")
    assert "import 'appliance.gamenight" not in server.output
    Puppet(server, server.phone)
    assert "import 'appliance.gamenight" in server.output


@pytest.mark.slow
def test_a_game_that_hangs_gets_no_pile_of_stale_frames_and_is_stopped(box):
    server = box()
    game = Puppet(server, server.phone).connect().play()
    time.sleep(5)
    assert 4096 < len(game.socket.recv(1 << 20, socket.MSG_PEEK)) < 4500
    assert notice(server) == "Puppet stopped responding."
    wait_for(lambda: not descendants(server.pid))

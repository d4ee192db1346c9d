"""What version 0.1.0 stored opens whole. If this fails, write a migration: `format-1` never changes."""

import io
import shutil
import tarfile
from contextlib import suppress
from pathlib import Path

import pytest

from appliance import settings
from tests.support import sample
from tests.support.admin import PAGE, Owner, printed_password
from tests.support.games import get, launch, write
from tests.support.puppet import Puppet, install, need_sandbox
from tests.support.server import wait_for
from tests.support.wire import pad, screen

STORED = Path(__file__).with_name("format-1")
CODE, SCREEN_KEY, PONG_PORT = "XLGH", "44ceb9b7bfb84c29475b6c5d0a83a3b3", 21905
PASSWORD = sample.SETTINGS["admin_password"]


@pytest.fixture
def card(tmp_path):
    return write(tmp_path / "card", {"maze.html": PAGE % b"Maze"})


@pytest.fixture
def upgraded(serve, card, tmp_path_factory):
    def start(**options):
        data = shutil.copytree(STORED / "data", tmp_path_factory.mktemp("d") / "data")
        server = serve("--data", data, "--games", card, "--usb-pads", **options)
        server.data = data
        return server

    return start


@pytest.fixture(params=["data folder", "backup"])
def server(request, serve, upgraded, card):
    if request.param == "data folder":
        server = upgraded()
    else:
        (card / "maze.html").unlink()
        server = serve("--games", card, "--usb-pads")
        Owner(server).ask("POST", "restore", (STORED / "backup.tar").read_bytes())
        wait_for(lambda: server.output.count("Open the shelf") == 2)
        wait_for(lambda: not (server.data / "restored").exists())
    yield server
    server.kill()  # a clean stop would wait for the puppet
    assert not list(server.data.rglob("*.damaged"))


def test_players_and_their_partys_code(server):
    assert [player["name"] for player in Owner(server, PASSWORD).ask("GET", "players")] == ["Ben", "Ana"]
    ana = pad(server, CODE, sample.ANA, extras=True).expect("profile")
    assert ana["player"].items() >= {"name": "Ana", "color": "#20c0a0", "skin": "#c68248"}.items()
    assert ana["art"] == sample.FACE
    assert ana["prefs"].items() >= sample.PREFS.items()


def test_games_with_their_ports_and_controls(server):
    owner = Owner(server, PASSWORD)
    assert {id_: (game["title"], game["hidden"]) for id_, game in owner.games().items()} == {
        "cafe-racer": ("Racer", True),
        "maze": ("Maze", False),
        "pong": ("Pong", False),
    }
    assert owner.ask("GET", "games")["files"] == ["quiz.csv"]
    (keys,) = owner.ask("GET", "games/pong/controls")["maps"]
    assert keys.items() >= sample.KEYS[0].items()
    assert launch(screen(server, key=SCREEN_KEY), "pong")["port"] == PONG_PORT


def test_settings(server):
    assert settings.load(server.data / "joinstick.ini") == (
        settings.Settings(wifi_name="Zoë's party", country="DE", led_pin=None, admin_password=PASSWORD),
        [],
    )


def test_a_native_games_saves_settings_and_player_data(server, card):
    need_sandbox()
    install(card)
    screen(server, key=SCREEN_KEY)
    game = Puppet(server, pad(server, CODE, sample.ANA)).connect()
    assert game.run("result = open('score').read()") == "12"
    assert game.expect("player_data")["data"] == {"wins": 2}
    game.say("declare_settings", settings=sample.OPTIONS)
    assert game.expect("setting_changed")["value"] == 7
    assert game.expect("player_settings")["values"] == {"invert": True}


def test_the_next_backup_has_every_file_the_screens_saves_and_the_usb_pads_secret(server):
    def files(backup):
        with tarfile.open(fileobj=io.BytesIO(backup)) as tar:
            return {member.name: tar.extractfile(member).read() for member in tar if member.isfile()}

    old, new = files((STORED / "backup.tar").read_bytes()), files(Owner(server, PASSWORD).backup())
    carried = {name: old[name] for name in old if name.startswith(("games/", "saves/", "records/usb-pads"))}
    assert len(carried) == 8
    assert new.items() >= carried.items()


def test_seats_wait_after_a_power_on(upgraded):
    server = upgraded()
    assert pad(server, CODE, sample.BEN).joined["slot"] == 5


def test_an_upgrade_in_the_middle_of_a_party_keeps_its_game_lock_and_leader(upgraded):
    server = upgraded(command=sample.SAME_BOOT)
    party = screen(server, key=SCREEN_KEY).expect("party", lambda party: party["launch"])
    assert (party["launch"]["port"], party["locked"], party["leader"]) == (PONG_PORT, True, 1)

    def page():
        with suppress(ConnectionRefusedError):
            return get(PONG_PORT, party["launch"]["path"]).body

    assert b"<title>Pong" in wait_for(page, "the game's port")


def test_the_admin_password_that_a_computer_made(upgraded):
    server = upgraded()
    Owner(server, PASSWORD).ask("PUT", "settings", {"admin_password": ""})
    server.stop()
    assert printed_password(server.start()) == "qxffjpargqjw"

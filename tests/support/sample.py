"""Writes a small data folder and its backup: `python -m tests.support.sample tests/store/format-N`.

Run it once for each new format. A sample is never made again, since it stands for what owners have.
"""

import shutil
import sys
import tempfile
from pathlib import Path

from .admin import PAGE, Owner, zipped
from .games import launch, write
from .puppet import Puppet, install
from .server import Server
from .wire import pad, screen

ANA, BEN = "a" * 32, "b" * 32  # their phones' tokens
FACE = {"palette": ["#112233", "#445566"], "pixels": "012" * 768}
PREFS = {"leftHanded": True, "size": 1.2, "keepAwake": False}
KEYS = [{"keys": {"a": ["KeyQ", "Click"]}, "labels": {"a": "Dig"}, "second_stick": True}]
SETTINGS = {"wifi_name": "Zoë's party", "country": "DE", "led_pin": "off", "admin_password": "a chosen one"}
OPTIONS = [
    {"key": "laps", "label": "Laps", "kind": "number", "default": 3, "min": 1, "max": 9},
    {"key": "invert", "label": "Invert", "kind": "toggle", "default": False, "scope": "player"},
]
SCREEN_SAVE = "screen-saves/Local Storage/leveldb/CURRENT"
# The server, on a machine that has not been switched off since it wrote the sample.
_BOOT = "from appliance.server import box; box.boot_id = lambda: 'sample'"
SAME_BOOT = sys.executable, "-c", f"{_BOOT}; from appliance.cli import main; main()"


def _play_a_native_game(server, phone):
    game = Puppet(server, phone).connect().play()
    player = game.prepare["players"][0]["id"]
    game.run("open('score', 'w').write('12')")
    game.say("declare_settings", settings=OPTIONS)
    game.say("set_setting", key="laps", value=7)
    game.say("set_player_setting", player_id=player, key="invert", value=True)
    game.say("save_player_data", player_id=player, data={"wins": 2})
    game.expect("player_data")
    phone.send(t="party", do="quit")
    game.expect("dispose")


def make(sample, scratch):
    card = write(scratch / "card", {"maze.html": PAGE % b"Maze"})
    install(card)
    # Not the ports that these games would be given anyway.
    flags = "--games", card, "--usb-pads", "--game-ports", "21900-21909"
    with Server(scratch, *flags, command=SAME_BOOT) as server:
        owner, tv = Owner(server), screen(server)
        owner.upload("pong.zip", zipped())
        owner.upload("Cafe Racer", {"index.html": PAGE % b"Racer", "art/car.txt": b"red"})
        owner.upload("quiz.csv", b"a,b\n")
        owner.ask("PUT", "games/cafe-racer/hidden", {"hidden": True})
        owner.ask("PUT", "games/pong/controls", {"kind": "keyboard", "maps": KEYS})
        owner.ask("PUT", "settings", SETTINGS)

        ana = pad(server, tv.code, ANA, extras=True)
        ana.send(t="profile", name="Ana", color="#20c0a0", skin="#c68248", art=FACE, prefs=PREFS)
        ana.expect("profile", art=FACE)
        pad(server, tv.code, BEN, name="Ben", slot=5, extras=True)
        _play_a_native_game(server, ana)
        shutil.rmtree(card / "puppet")
        launch(tv, "pong")
        ana.send(t="party", do="lock", locked=True)
        tv.expect("party", locked=True)
        write(server.data, {SCREEN_SAVE: "MANIFEST-000001\n"})  # Chromium's, which we only carry
        server.stop()
        backup = Owner(server.start()).backup()

    # Sockets, and the scan's cache, which names this machine's folders.
    left_out = shutil.ignore_patterns("*.sock", "strings", "shelf.jsonl")
    shutil.copytree(server.data, sample / "data", ignore=left_out, copy_function=shutil.copyfile)
    (sample / "backup.tar").write_bytes(backup)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        make(Path(sys.argv[1]), Path(folder))

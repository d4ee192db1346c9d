"""The parsers that we wrote, each as a function of bytes that raises only if the product is at fault."""

import json
import tempfile
from pathlib import Path

import msgspec

from appliance import settings
from appliance.hotspot import configs
from appliance.library import reader
from appliance.library.reading import read
from appliance.store import Store
from tests.support.gamenight import Night
from tests.support.world import Evening, token


def protocol(data):
    """Each line is a digit that says who speaks, and then a message."""
    evening = Evening(Store(None))
    leader, guest = evening.phone("leader", beat=True), evening.phone("guest")
    game = evening.play(slots=2, extras=True)
    host = evening.host(slots=2)
    ends = [evening.screen, game, leader, guest, host, evening.pad(host.code, "pad"), evening.connect()]
    for line in data.split(b"\n"):
        line = line.replace(b"$PARTY", evening.party.code.encode()).replace(b"$ROOM", host.code.encode())
        who = (line or b"0")[0] % 8
        if who == 7:
            evening.wait(0.5)
            ends[-1] = evening.connect()
        else:
            ends[who].peer.receive(line[1:])  # an End raises if what it is sent is not JSON


def gamenight(data):
    night = Night()
    phone = night.phone("Ada")
    game = night.launch()
    for line in data.split(b"\n"):
        session = game.last("prepare")["session"] if game.all("prepare") else ""
        game.write(line.replace(b"$SESSION", session.encode()).replace(b"$PLAYER", phone.id.encode()))
        night.wait(0.02)
        phone.hold("a")


def _game(files):
    with tempfile.TemporaryDirectory() as folder:
        for name, content in files.items():
            Path(folder, name).write_bytes(content)
        reading = read(Path(folder))
    assert reading.games
    assert reader.from_line(reader.to_line(reading)) == reading


def manifest(data):
    _game({"game.ini": data, "index.html": b"<canvas></canvas><script>1</script>", "pad.html": b""})


def key_guess(data):
    """A page, and after a NUL its script."""
    page, _, script = data.partition(b"\0")
    _game({"index.html": page, "game.js": script})


def settings_file(data):
    values, problems = settings.parse(data)
    assert all(problem.line > 0 for problem in problems)
    # What was accepted is accepted again from the admin page, and means the same.
    for key, value in msgspec.structs.asdict(values).items():
        if key not in settings.CARD_ONLY:
            assert settings.from_text(key, settings.as_text(key, value)) == value, key


def _lines(*messages):
    return "\n".join(f"{who}{json.dumps(message)}" for who, message in messages).encode()


def _told(kind, **fields):
    return "", {"type": kind, "session": "$SESSION", **fields}


_LAYOUT = {"stick": "analog", "buttons": [{"id": "a", "label": "A", "color": "#f00"}], "page": "p.html"}
_CHOICE = {"key": "k", "label": "K", "kind": "choice", "default": "x", "options": ["x", "y"]}
_NUMBER = {"key": "n", "label": "N", "kind": "number", "default": 1, "min": 0, "max": 5, "scope": "player"}
_HELLO = "", {"type": "hello", "role": "game", "game": "moon-tag", "token": "launch-token"}
_COMMANDS = "menu resume restart rotate swap lock lead remove answer option fail quit start"

SEEDS = {
    protocol: [
        _lines(
            (
                6,
                {
                    "t": "create",
                    "v": 1,
                    "slots": 4,
                    "layout": _LAYOUT,
                    "room": "$ROOM",
                    "hostToken": "0" * 32,
                },
            )
        ),
        *(
            _lines((6, {"t": "join", "v": 1, "room": room, "token": token(6), "slot": 2, "name": "Bo"}))
            for room in ("$ROOM", "$PARTY")
        ),
        *(
            _lines(
                (who, {"t": "input", "x": 0.5, "y": -1, "rx": 1, "b": {"a": True}}),
                (7, {}),
                (who, {"t": "msg", "data": [1]}),
                (who, {"t": "back", "down": True}),
                (who, {"t": "pointer", "dx": 1}),
                (who, {"t": "text", "text": "hi"}),
                (who, {"t": "ping", "n": 1}),
                (who, {"t": "profile", "name": "Al", "color": "#123456"}),
            )
            for who in (2, 5)
        ),
        *(
            _lines(
                (who, {"t": "pad", "slot": 1, "patch": {"title": "T", "color": "#fff", "vibrate": [9]}}),
                (who, {"t": "send", "slot": 1, "data": {}}),
                (who, {"t": "layout", "layout": _LAYOUT}),
                (who, {"t": "options", "options": [{**_CHOICE, "value": "x"}]}),
                (who, {"t": "kick", "slot": 1}),
            )
            for who in (0, 1, 4)
        ),
        *(
            _lines((2, {"t": "party", "do": do, "game": "g", "seat": 2, "a": 1, "b": 2, "key": "k"}))
            for do in _COMMANDS.split()
        ),
    ],
    gamenight: [
        _lines(_HELLO, _told("participation", instant_join=True), _told("ready"), message)
        for message in (
            _told("finished"),
            _told("request_overlay"),
            _told("rumble", seat=0, weak=1, strong=65535, ms=100),
            _told("save_player_data", player_id="$PLAYER", data={"best": 3}, expected_revision=0),
        )
    ]
    + [
        _lines(
            _HELLO,
            _told("declare_settings", settings=[_CHOICE, _NUMBER]),
            _told("set_setting", key="k", value="y"),
            _told("set_player_setting", player_id="$PLAYER", key="n", value=2),
            _told("ready"),
        )
    ],
    manifest: [
        b"title = T\nplayers = 1-4\nentry = index.html\npad = pad.html\ncover = c.png\nreads = *.csv\n"
        b"[player 2]\nstick = wasd\na = Left, F\n[labels]\na = Jump\n",
        b"kind = gamepad\n[labels]\nx = Go",
        b'kind = gamenight\ncommand = ./run "a b"',
    ],
    key_guess: [
        b'<meta charset=utf-8><title>T</title><canvas onclick="go()"><script src="game.js"></script>\0'
        + script
        for script in (
            b"onkeydown = e => { if (e.keyCode == 37) p1.left(); if (e.key === 'w') player2.up() }",
            b"switch (e.which) { case 38: case KEY.SPACE: fire() } var KEY = { SPACE: 32, A: 65 }",
            b"import './b.js'; keys['ArrowUp']; this.input.keyboard.addKeys('W,A,S,D'); createCursorKeys()",
            b"pads = navigator.getGamepads(); pads[1].buttons[0].pressed; pads[0].axes[2]",
            b"import { host } from '/joinstick/host.js'; host({ slots: 4 })",
        )
    ],
    settings_file: [
        Path(configs.__file__).with_name("joinstick.ini").read_bytes(),
        b'[wifi]\nname = "A b"\npassword = 12345678\ncountry = de\nband = 5\nled_pin = GPIO17\n',
        "mode = home\nhome_wifi_name = é\nhome_wifi_password = none\ndisplay_bus = spi".encode("utf-16"),
    ],
}
TARGETS = {target.__name__: target for target in SEEDS}

import pytest

from appliance.library.game import Players
from appliance.library.manifest import parse
from tests.support.games import KEYBOARD_PAGE as PAGE
from tests.support.games import game_at, write

CLEAN = """title = Moon Tag
players = 2-4
kind = keyboard
pad = web/phone.html
[player 1]
left = Left
a = Space
[player 2]
stick = wasd
a = Left Shift
[labels]
a = Jump
"""
AS_TYPED = (
    "\ufeff; my game\r\n[Game]\r\nTitle: “Moon Tag”\r\n PLAYERS = 2 to 4 # best: 3\r\nKind='Keyboard'\r\n"
    'Pad = Web\\Phone.html\r\n\r\n[Player1]\r\nLeft = ArrowLeft\r\nA = "spacebar"\r\n'
    "[P2]\r\nStick = WASD\r\nA = ShiftLeft ; jump\r\n[ Labels ]\r\nA = Jump\r\n"
)


def with_ini(tmp_path, text, name="game.ini"):
    return game_at(write(tmp_path / "g", {"index.html": PAGE, "web/phone.html": "", name: text}))


@pytest.mark.parametrize(
    ("text", "name"), [(CLEAN, "game.ini"), (AS_TYPED, "Game.INI"), (CLEAN.encode("utf-16"), "game.ini.txt")]
)
def test_read_as_people_type_it(tmp_path, text, name):
    game = with_ini(tmp_path, text, name)
    assert (game.title, game.players, game.pad, game.note) == (
        "Moon Tag",
        Players(2, 4),
        "web/phone.html",
        None,
    )
    assert game.maps[0].keys == {"left": ["ArrowLeft"], "a": ["Space"]}
    assert (game.maps[1].keys["up"], game.maps[1].keys["a"]) == (["KeyW"], ["ShiftLeft"])
    assert game.maps[1].labels == {"a": "Jump"}


@pytest.mark.parametrize(
    ("value", "codes"),
    [
        ("left arrow", ["ArrowLeft"]),
        ("←", ["ArrowLeft"]),
        ("w", ["KeyW"]),
        ("1", ["Digit1"]),
        ("Num 0", ["Numpad0"]),
        (",", ["Comma"]),
        (";", ["Semicolon"]),
        ('" "', ["Space"]),
        ("Enter, click", ["Enter", "Click"]),
    ],
)
def test_names_of_keys(value, codes):
    assert parse(f"a = {value}".encode()).keys == {1: {"a": codes}}


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("titel = X", 'line 2: "titel" is not a setting; write "title"'),
        ("players = lots", 'line 2: "lots" is not a number of players'),
        ("players = 4-2", "line 2"),
        ("kind = mouse", 'line 2: "mouse" is not a kind of game; use one of'),
        ("entry = nope.html", 'line 2: there is no file "nope.html"'),
        ("cover = index.html", "line 2: a cover is a PNG"),
        ("[player 1]\na = Spcae", 'line 3: "Spcae" is not a key'),
        ("[player 1]\njump = Z", 'line 3: "jump" is not a control'),
        ("[player 17]\na = Z", "line 3: players are numbered from 1 to 16"),
        ("[palyer 1]\na = Z", "line 3: [palyer_1] is not a heading"),
        ("title = Other", 'line 2: "title" is already set on line 1'),
        ("what is this", "line 2: expected a name"),
    ],
)
def test_a_mistake_is_named_with_its_line_and_costs_nothing_else(tmp_path, lines, words):
    game = with_ini(tmp_path, f"title = Kept\n{lines}")
    assert f"game.ini {words}" in game.note
    assert (game.title, game.entry, game.problem) == ("Kept", "index.html", None)


def test_a_gamepad_game_has_a_pad_for_each_player(tmp_path):
    game = with_ini(tmp_path, "kind = gamepad\nplayers = 1-8")
    assert (game.kind, len(game.maps)) == ("gamepad", 8)


@pytest.mark.parametrize(
    ("typed", "title"),
    [("Moon Tag  # the new one", "Moon Tag"), ("Level #2", "Level #2"), ('"Sharp # Flat"', "Sharp # Flat")],
)
def test_a_comment_after_a_title(typed, title):
    assert parse(f"title = {typed}".encode()).text("title") == title


def test_the_guess_fills_in_for_a_mistyped_key_line(tmp_path):
    script = "if (k.KeyW || k.KeyS || k.KeyA || k.KeyD) p1.go(); if (k.ArrowUp || k.ArrowDown) p2.go()"
    files = {"index.html": f"<canvas></canvas><script>{script}</script>"}
    game = game_at(write(tmp_path, files | {"game.ini": "[player 1]\nstick = wsad\nb = G"}))
    assert [key_map.keys["up"] for key_map in game.maps] == [["KeyW"], ["ArrowUp"]]
    assert (game.maps[0].keys["b"], "line 2" in game.note) == (["KeyG"], True)


@pytest.mark.parametrize("typed", ["wasd.", "\uff37\uff21\uff33\uff24"])
def test_a_full_stop_or_full_width_letters_in_a_word(typed):
    assert parse(f"stick = {typed}".encode()).keys == parse(b"stick = wasd").keys != {}

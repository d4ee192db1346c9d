import json
import zipfile

import pytest

from appliance.library.catalog import Catalog
from appliance.library.game import Players
from appliance.library.reading import read

LUA = 'local address = os.getenv("GAMENIGHT_ADDR")'
PNG = b"\x89PNG\r\n\x1a\n"
CATALOGUE = {"id": "moon-tag", "title": "Moon Tag!", "players": {"min": 2, "max": 3}, "price": "free"}


def put(root, files):
    for name, content in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if name.lower().endswith(".love") and isinstance(content, str):
            with zipfile.ZipFile(path, "w") as archive:
                archive.writestr("main.lua", "require('shared.link')")
                archive.writestr("shared/link.lua", content)
        elif isinstance(content, str | bytes):
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        else:
            path.write_text(json.dumps(content))


@pytest.fixture
def shelf(tmp_path):
    def scan(files):
        put(tmp_path, files)
        return [game for path in sorted(tmp_path.iterdir()) for game in read(path).games]

    return scan


@pytest.mark.parametrize("name", ["neon-trails.love", "Neon-Trails (1).LOVE"])
def test_a_love_file_keeps_the_id_that_picks_it_from_its_pack(shelf, name):
    [game] = shelf({name: LUA})
    assert (game.kind, game.needs_local, game.problem) == ("gamenight", True, None)
    assert (game.native_id, game.title, game.players) == ("neon-trails", "Neon Trails", Players(1, 4))
    assert game.command == ["love", name]


def test_a_folder_may_hold_love_files_or_an_unpacked_game(shelf):
    games = shelf({"pack/a.love": LUA, "pack/b.love": LUA, "pack/._a.love": b"", "plain/main.lua": LUA})
    assert [(game.id, game.command[1], game.problem) for game in games] == [
        ("a", "a.love", None),
        ("b", "b.love", None),
        ("plain", ".", None),
    ]


def test_a_web_export_that_carries_its_love_file_stays_a_web_game(shelf):
    [game] = shelf({"web/index.html": "<canvas></canvas>", "web/game.love": LUA})
    assert game.kind != "gamenight"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_catalogue_entry_beside_a_love_file_describes_it(shelf, encoding):
    entry = json.dumps(CATALOGUE | {"cover": "data:image/png;base64,AAAA", "icon": None}).encode(encoding)
    [game] = shelf({"moon-tag.love": LUA, "moon-tag.json": entry})
    assert (game.title, game.players, game.cover) == (
        "Moon Tag!",
        Players(2, 3),
        "data:image/png;base64,AAAA",
    )


@pytest.mark.parametrize(
    ("downloads", "files", "command", "cwd"),
    [
        ({"linux": {"entrypoint": "bin/tag"}}, ["bin/tag"], ["./bin/tag"], ""),
        ({"windows": {"entrypoint": "t.love"}}, ["t.love", "a.love"], ["love", "t.love"], ""),
        (
            {"linux": {"entrypoint": "js/t.js", "runtime": {"id": "node", "entrypoint": "n/bin/node"}}},
            ["js/t.js"],
            ["node", "t.js"],
            "js",
        ),
        (
            {
                "linux": {
                    "entrypoint": "g/t",
                    "runtime": {"id": "e", "entrypoint": "e", "argument": "game_directory"},
                }
            },
            ["g/t", "e"],
            ["../e", "."],
            "g",
        ),
    ],
)
def test_gamenight_json_says_how_to_start(shelf, downloads, files, command, cwd):
    entry = CATALOGUE | {"downloads": downloads}
    [game] = shelf({"tag/gamenight.json": entry, **{f"tag/{name}": LUA for name in files}})
    assert (game.native_id, game.command, game.cwd, game.problem) == ("moon-tag", command, cwd, None)


@pytest.mark.parametrize(
    ("typed", "command"),
    [
        ("./tag --fast", ["./tag", "--fast"]),
        ("bin\\tag “two words” bob's", ["bin/tag", "two words", "bob's"]),
        ("tag.love", ["love", "tag.love"]),
    ],
)
def test_a_command_in_game_ini(shelf, typed, command):
    ini = f"title = Tag\nplayers = 2-6\ncommand = {typed}"
    [game] = shelf({"tag/game.ini": ini, "tag/tag": "", "tag/bin/tag": "", "tag/tag.love": LUA})
    assert (game.title, game.players, game.problem) == ("Tag", Players(2, 6), None)
    assert game.command == command


def test_a_shelf_json_in_the_games_folder_gives_each_game_only_its_own_files(shelf, tmp_path):
    def entry(id_, **launch):
        return {"id": id_, "title": id_.title(), "max_players": 4, "cover": "art.png", "launch": launch}

    entries = [
        entry("a", command="love", args=["a.love"], cwd="sub/a", env={"MODE": "1"}),
        entry("b", command="love", args=["b.love"]),
        entry("c", command="./c/run", args=["c/level"]),
        entry("d", command="/usr/bin/python3", args=[str(tmp_path / "d/game.py")]),
        entry("gone", command="love", args=["../elsewhere.love"]),
    ]
    files = {"shelf.json": entries, "sub/a/a.love": LUA, "b.love": LUA, "c/run": "", "art.png": PNG}
    files["d/game.py"] = ""
    games = {game.id: game for game in shelf(files)}
    assert "Copy the game" in games.pop("gone").problem
    assert {id_: (g.path, g.cwd, g.command, g.problem) for id_, g in games.items()} == {
        "a": (str(tmp_path / "sub"), "a", ["love", "a.love"], None),
        "b": (str(tmp_path / "b.love"), ".", ["love", "b.love"], None),
        "c": (str(tmp_path / "c"), "", ["./run", "./level"], None),
        "d": (str(tmp_path / "d"), "", ["/usr/bin/python3", "./game.py"], None),
    }
    assert games["a"].env == {"MODE": "1"}
    assert games["a"].cover.startswith("data:image/png")


def test_a_cover_outside_the_description_is_ignored(shelf):
    entry = {"id": "a", "title": "A", "cover": "../art.png", "icon": "icon.png", "launch": {"command": "x"}}
    [game] = shelf({"a/shelf.json": [entry], "a/icon.png": PNG, "art.png": PNG})
    assert game.cover == "icon.png"


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"a.love": "print('an ordinary game')"}, "not made for GameNight"),
        ({"a.love": b"PK cut short"}, "damaged"),
        ({"a/game.ini": "command = game.exe"}, "not a Linux program"),
        ({"a/game.ini": "command = ./game"}, "missing"),
        ({"a/game.ini": "command = love gone.love"}, "missing"),
        ({"a/game.ini": "command = python3 gone.py"}, "gone.py is missing"),
        ({"a/game.ini": "command = /usr/bin/python3.13 -u src/gone.py --fast"}, "src/gone.py is missing"),
        ({"a/game.ini": "command = node gone.mjs"}, "gone.mjs is missing"),
        ({"a/game.ini": 'command = ./game "oops'}, "quote"),
        ({"a/gamenight.json": CATALOGUE}, "command"),
        ({"a/gamenight.json": "{"}, "gamenight.json cannot be read"),
        ({"a/gamenight.json": "[" * 100_000}, "gamenight.json cannot be read"),
        ({"a/gamenight.json": CATALOGUE | {"players": {"play_with": "phone"}}}, "its own page"),
        ({"a/gamenight.json": CATALOGUE | {"integration": {"level": "adapter"}}}, "does not speak"),
        (
            {"a/shelf.json": [{"id": "a", "title": "A", "launch": {"command": "x", "cwd": "../b"}}]},
            "own folders",
        ),
        ({"shelf.json": [{"title": "No id"}]}, "shelf.json cannot be read"),
        ({"a/gamenight.json": CATALOGUE | {"id": "moon tag"}}, "such as moon-tag"),
        ({"shelf.json": [{"id": "a", "title": "A", "launch": {"command": "x", "env": {"A=": ""}}}]}, "no ="),
    ],
)
def test_what_cannot_run_says_why(shelf, files, words):
    [game] = shelf(files)
    assert words in game.problem


@pytest.mark.parametrize(
    "command",
    [
        "python3 game.py --log out.py",
        "python3 -m arcade.py",
        "python3 /usr/share/games/tag.py",
        "node game",
        'sh -c "cd bin; ./start.sh"',
        "engine level.lua",
    ],
)
def test_only_what_must_be_the_games_own_script_is_looked_for(shelf, command):
    [game] = shelf({"a/game.ini": f"command = {command}", "a/game.py": ""})
    assert game.problem is None


@pytest.mark.parametrize("command", ["bin/tag.py", "python3 bin/tag.py"])
def test_a_missing_file_is_noticed_once_it_is_copied_in(tmp_path, command):
    def problem():
        list(catalog.scan())
        return catalog.games["a"].problem

    catalog = Catalog([tmp_path])
    put(tmp_path, {"a/game.ini": f"command = {command}", "a/bin/level": ""})
    assert "bin/tag.py is missing" in problem()
    put(tmp_path, {"a/bin/tag.py": ""})
    assert problem() is None

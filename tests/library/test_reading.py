"""What the shelf makes of games as people have them."""

import os
import xml.etree.ElementTree as ElementTree

import pytest

from appliance.library import cover
from appliance.library.game import Players, slug
from appliance.library.reading import read
from tests.support.games import KEYBOARD_PAGE as PAGE
from tests.support.games import game_at, write, write_zip

REFRESH = '<meta http-equiv="refresh" content="0; URL=./en/">'
VITE_SOURCE = '<script type="module" src="/src/main.ts"></script>'


@pytest.fixture(params=["folder", "zip"])
def game_of(request, tmp_path):
    def make(files):
        is_zip = request.param == "zip"
        return game_at(write_zip(tmp_path / "game.zip", files) if is_zip else write(tmp_path / "game", files))

    return make


@pytest.mark.parametrize(
    ("files", "entry"),
    [
        ({"index.html": PAGE, "other.html": PAGE}, "index.html"),
        ({"INDEX.HTML": PAGE}, "INDEX.HTML"),
        ({"Ünï côde/My Game.htm": PAGE}, "Ünï côde/My Game.htm"),
        ({"a-main/b/c/index.html": PAGE, "a-main/README.md": ""}, "a-main/b/c/index.html"),
        ({"__MACOSX/index.html": PAGE, "._index.html": PAGE, "g/play.html": PAGE}, "g/play.html"),
        ({"index.html": VITE_SOURCE, "dist/index.html": PAGE}, "dist/index.html"),
        ({"index.html": "<a href=game.html>Play</a>", "game.html": PAGE}, "game.html"),
        ({"index.html": "<a href=z/go.html>Play</a>", "a.html": PAGE, "z/go.html": PAGE}, "z/go.html"),
        ({"index.html": REFRESH, "de/index.html": PAGE, "en/index.html": PAGE}, "en/index.html"),
        ({"index.html": "<script>location.replace('b.html');</script>", "b.html": PAGE}, "b.html"),
        ({"a.html": PAGE, "b.html": PAGE, "README.md": "Play at https://example.com/g/b.html"}, "b.html"),
        ({"test/index.html": PAGE, "src/deep/tanks.html": PAGE}, "src/deep/tanks.html"),
        ({"a.html": "<script>1</script>{{{ SCRIPT }}}", "web/b.html": PAGE}, "web/b.html"),
        ({"index.html": PAGE, "Two.html": PAGE, "Game.ini": "entry = .\\two.html"}, "Two.html"),
    ],
)
def test_finds_the_entry_page(game_of, files, entry):
    game = game_of(files)
    assert (game.entry, game.problem, game.note) == (entry, None, None)


CDN = '<script src="https://cdn.example.com/npm/phaser@3/phaser.min.js"></script><script src="g.js"></script>'


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"notes.txt": ""}, "No page found"),
        ({"inner.zip": ""}, "Move inner.zip straight into the games folder"),
        ({"index.html": VITE_SOURCE}, "source code"),
        (
            {"index.html": "<script type=module src=m.js></script>", "m.js": "import k from 'kaplay'"},
            "source code",
        ),
        ({"index.html": REFRESH, "en/index.html": VITE_SOURCE, "en/news.html": PAGE}, "source code"),
        ({"public/index.html": '<link rel=icon href="%PUBLIC_URL%/i.ico"><div id=root>'}, "source code"),
        ({"index.html": "<div id=root></div>", "package.json": "{}"}, "source code"),
        ({"index.html": CDN, "g.js": "new Phaser.Game()"}, "internet. Download https://cdn.example.com/npm/"),
        ({"index.html": '<script src="../engine.js"></script>' + PAGE}, "../engine.js, which is outside"),
        ({"index.html": '<script src="bundle.js"></script>'}, "bundle.js is missing"),
        ({"index.html": '<script src="g.js"></script>', "weltmeister.html": PAGE}, "g.js is missing"),
        ({"index.html": '<script src="node_modules/x/x.js"></script>' + PAGE}, "Install its packages"),
        ({"index.html": '<iframe src="https://example.com/embed"></iframe>'}, "on the internet"),
    ],
)
def test_a_game_that_cannot_run_says_why(game_of, files, words):
    assert words in game_of(files).problem


def test_counters_and_fonts_on_the_internet_are_no_problem(game_of):
    extras = '<script src="https://www.googletagmanager.com/gtag/js"></script>'
    extras += "<script type=module>\nimport { Workbox } from 'https://cdn.x.com/workbox.mjs'</script>"
    extras += '<script src="//cdn.x.com/webfont.js"></script>'
    assert game_of({"index.html": extras + PAGE}).problem is None


def test_a_common_word_in_a_scripts_address_does_not_make_it_needed(game_of):
    page = '<script src="https://cdn.x.com/npm/wallet-api/sdk.js"></script><script>api = 1</script>'
    assert game_of({"index.html": page + PAGE}).problem is None


def test_one_missing_script_among_others_is_noted(game_of):
    game = game_of({"index.html": "<script src=engine.js></script><script src=g.js></script>", "g.js": ""})
    assert game.problem is None
    assert "engine.js is missing" in game.note


def test_a_game_with_a_server_of_its_own_is_noted(game_of):
    page = "<script src=/socket.io/socket.io.js></script><script src=g.js></script>"
    assert "server of its own" in game_of({"index.html": page, "g.js": ""}).note


def test_a_downloaded_script_stands_in_for_the_one_on_the_internet(game_of):
    game = game_of({"index.html": CDN, "g.js": "new Phaser.Game()", "lib/phaser.js": ""})
    assert game.problem is None
    assert list(game.stand_ins.values()) == ["lib/phaser.js"]


def test_godot_4_needs_the_hdmi_screen_and_godot_3_does_not(game_of):
    page = "<script src=i.js></script><script>const GODOT_CONFIG = {}; %s</script>"
    assert game_of({"index.html": page % "Engine.getMissingFeatures()", "i.js": ""}).needs_local
    assert not game_of({"index.html": page % "", "i.js": ""}).needs_local


@pytest.mark.parametrize(
    ("page", "title"),
    [
        (b"<title>Fish &amp;\n Chips</title>", "Fish & Chips"),
        (b"<title>Unity WebGL Player | Moon</title>", "Moon"),
        (b"<title>Document</title>", "Space Race"),
        ("<title>Café</title>".encode("cp1252"), "Café"),
        ("<title>Café</title>".encode("utf-16"), "Café"),
        ('<meta charset="shift_jis"><title>忍者</title>'.encode("shift_jis"), "忍者"),
    ],
)
def test_title(tmp_path, page, title):
    assert game_at(write(tmp_path / "space_race-main", {"index.html": page})).title == title


def test_cover(game_of):
    assert game_of({"index.html": PAGE, "sprites.png": b"x" * 9000}).cover is None
    assert game_of({"index.html": PAGE, "img/Screenshot 1.png": b"x" * 9000}).cover == "img/Screenshot 1.png"
    offered = '<meta property="og:image" content="https://example.com/g/share.jpg">'
    assert game_of({"index.html": offered + PAGE, "share.jpg": "x"}).cover == "share.jpg"


def test_a_generated_cover_keeps_markup_as_text():
    svg = ElementTree.fromstring(cover.generate("<b>&"))
    assert "".join(svg.itertext()) == "<b>&"


def test_a_lone_page_takes_only_what_shares_its_name(tmp_path):
    write(
        tmp_path, {"Pong.html": PAGE, "pong.ini": "players = 2", "game.ini": "title = No", "cover.png": "x"}
    )
    game = game_at(tmp_path / "Pong.html")
    assert (game.id, game.title, game.players, game.cover) == ("pong", "Probe", Players(2, 2), None)


def test_loose_files_are_not_broken_games_but_archives_are(tmp_path):
    write(tmp_path, {"quiz.csv": "", "README.txt": "", "game.rar": ""})
    assert read(tmp_path / "quiz.csv").games == read(tmp_path / "README.txt").games == []
    assert "Unpack it" in game_at(tmp_path / "game.rar").problem


def test_a_pipe_in_a_game_is_never_opened(tmp_path):
    os.mkfifo(tmp_path / "index.html")
    assert "No page found" in game_at(tmp_path).problem
    assert read(tmp_path / "index.html").games == []


def test_ids():
    assert slug("Café Racer (v2)!") == "cafe-racer-v2"
    assert slug("Cafe\u0301 Racer") == "cafe-racer"
    assert slug("忍者 2") != slug("戦車 2")


@pytest.mark.parametrize("slots", ["6", "MOST", "HUES.length"])
def test_a_joinstick_game_is_told_by_its_sdk(game_of, slots):
    script = "import { host } from 'http://localhost:3000/joinstick/host.js';\n"
    script += f"const MOST = 6, HUES = [[0, 1], f(6, 0), 120,\n180, 240, 300,\n]; host({{ slots: {slots} }});"
    game = game_of({"index.html": f"<script type=module>\n{script}</script>"})
    assert (game.kind, game.players, game.problem) == ("joinstick", Players(1, 6), None)

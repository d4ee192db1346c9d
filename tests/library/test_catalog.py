import io
import json
import os
import shutil

from appliance.library import command, reader
from appliance.library.catalog import Catalog
from tests.support.games import KEYBOARD_PAGE as PAGE
from tests.support.games import write


def titles(catalog):
    list(catalog.scan())
    return {game.id: game.title for game in catalog.games.values()}


def test_games_come_change_and_go(tmp_path):
    card, stick = tmp_path / "card", tmp_path / "stick"
    litter = {
        "._a.zip": "",
        "__MACOSX/a/index.html": PAGE,
        "System Volume Information/x": "",
        ".Trashes/x": "",
    }
    write(card, {"a/index.html": PAGE, **litter})
    catalog = Catalog([card, stick])
    assert titles(catalog) == {"a": "Probe"}
    write(stick, {"A.html": PAGE, "broken.zip": "PK"})
    assert titles(catalog) == {"a": "Probe", "a-2": "Probe", "broken": "Broken"}
    write(card, {"a/index.html": "<title>New</title>"})
    shutil.rmtree(stick)
    assert titles(catalog) == {"a": "New"}


def test_the_cache_spares_a_new_start_all_reading_yet_misses_no_change(tmp_path, monkeypatch):
    games = write(tmp_path / "games", {"a/index.html": PAGE, os.fsdecode(b"caf\xe9/index.html"): PAGE})
    cache = tmp_path / "cache"
    before = titles(Catalog([games], cache))
    assert len(before) == 2
    with monkeypatch.context() as patched:
        patched.delattr(reader.subprocess, "Popen")
        assert titles(Catalog([games], cache)) == before

    # Windows leaves a FAT folder's time as it was when a file is added.
    times = (games / "a").stat()
    write(games, {"a/game.ini": "title = Named"})
    os.utime(games / "a", ns=(times.st_atime_ns, times.st_mtime_ns))
    assert titles(Catalog([games], cache))["a"] == "Named"
    cache.write_bytes(cache.read_bytes()[:-40])
    assert titles(Catalog([games], cache))["a"] == "Named"


def test_a_game_that_ends_the_reader_is_blamed_alone(tmp_path, monkeypatch):
    games = write(tmp_path / "games", {f"{name}/index.html": PAGE for name in ("a", "fatal", "z")})
    dies = "import os, sys\nsys.addaudithook(lambda _, args: 'fatal/index' in str(args[:1]) and os._exit(9))"
    monkeypatch.setenv("PYTHONPATH", str(write(tmp_path / "hook", {"sitecustomize.py": dies})))
    catalog = Catalog([games])
    list(catalog.scan())
    assert {game.id: bool(game.problem) for game in catalog.games.values()} == {
        "a": False,
        "fatal": True,
        "z": False,
    }


def test_the_command_on_a_terminal_that_knows_only_ascii(tmp_path, monkeypatch):
    write(tmp_path, {"Café/index.html": "<script>keys.Space</script>"})
    monkeypatch.setattr("sys.stdout", terminal := io.TextIOWrapper(io.BytesIO(), "ascii", write_through=True))
    assert command.main([str(tmp_path)]) == 0
    assert b"cafe: Caf? (keyboard" in terminal.buffer.getvalue()


def test_the_command(tmp_path, capsys):
    write(tmp_path, {"a/index.html": PAGE, "b/notes.txt": ""})
    assert command.main([str(tmp_path)]) == 0
    text = capsys.readouterr().out
    assert "a: Probe (keyboard, 1 player)" in text
    assert "player 1 (guess): a=Space" in text
    assert "problem: No page found" in text
    command.main([str(tmp_path), "--json"])
    first, _ = json.loads(capsys.readouterr().out)
    wanted = {
        "id": "a",
        "title": "Probe",
        "kind": "keyboard",
        "players": {"min": 1, "max": 1},
        "problem": None,
    }
    assert first.items() >= wanted.items()

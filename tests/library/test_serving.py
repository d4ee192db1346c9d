"""The shelf's routes and the games' origins, on the real server."""

import gzip
import json
import random
import re
import socket

import brotli
import pytest

from appliance.library import page
from tests.support.admin import Owner
from tests.support.games import KEYBOARD_PAGE as PAGE
from tests.support.games import get, launch, serve_game, write, write_zip
from tests.support.server import Server, wait_for
from tests.support.wire import http_json, screen

MUSIC = random.Random(1).randbytes(700_000)
WASM = b"\0asm" + bytes(range(256)) * 4000
FILES = {
    "Top #1/dist/index.html": PAGE,
    "Top #1/dist/Assets/Music.ogg": MUSIC,
    "Top #1/dist/map.json": "[]",
    "Top #1/dist/levels/index.html": PAGE,
    "Top #1/dist/Build/g.wasm.br": brotli.compress(WASM, quality=1),
    "Top #1/dist/Build/g.framework.js.gz": gzip.compress(b"go()"),
    "Top #1/dist/words.txt.gz": gzip.compress(b"word"),
    "Top #1/dist/.env": "secret",
}
DIST = "/Top%20%231/dist"


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    games = tmp_path_factory.mktemp("games")
    write(games / "folder", FILES)
    write_zip(games / "zip.zip", FILES)
    (games / "folder/Top #1/dist/link.txt").symlink_to(
        write(games, {"private.txt": "secret"}) / "private.txt"
    )
    with Server(tmp_path_factory.mktemp("s"), "--games", games) as server:
        yield {name: launch(screen(server, want="new"), name) for name in ("folder", "zip")}
    assert "Traceback" not in server.output


@pytest.fixture(params=["folder", "zip"])
def port(request, running):
    assert running[request.param]["path"] == f"{DIST}/index.html"
    return running[request.param]["port"]


@pytest.mark.parametrize(
    "path",
    [
        f"{DIST}/Assets/Music.ogg?v=2",
        f"{DIST}/assets/MUSIC.ogg",
        "/Assets/Music.ogg",
        "/repo/Assets/Music.ogg",
    ],
)
def test_wrong_case_and_root_absolute_paths(port, path):
    response = get(port, path)
    assert (response.status, response.headers["Content-Type"], response.body) == (200, "audio/ogg", MUSIC)


@pytest.mark.parametrize(
    "path",
    ["/levels/map.json", "/.env", "/link.txt", "/../private.txt", "/%2e%2e/private.txt", "/%00", "/api/box"],
)
def test_what_is_not_the_games_is_not_served(port, path):
    assert get(port, path).status == 404


@pytest.mark.parametrize(
    ("asked", "start", "stop"),
    [("0-1", 0, 2), ("600000-", 600_000, 700_000), ("-5", 699_995, 700_000), ("9-999999", 9, 700_000)],
)
def test_ranges(port, asked, start, stop):
    response = get(port, "/Assets/Music.ogg", Range=f"bytes={asked}")
    assert (response.status, response.body) == (206, MUSIC[start:stop])
    assert response.headers["Content-Range"] == f"bytes {start}-{stop - 1}/700000"


def test_a_range_past_the_end_and_a_known_etag(port):
    assert get(port, "/Assets/Music.ogg", Range="bytes=700000-").status == 416
    assert get(port, "/map.json", If_None_Match=get(port, "/map.json").headers["ETag"]).status == 304


def test_compressed_builds(port):
    plain = get(port, "/Build/g.wasm.br", Accept_Encoding="gzip, deflate")
    assert (plain.headers["Content-Type"], plain.headers["Content-Encoding"]) == ("application/wasm", None)
    assert plain.body == WASM == get(port, "/Build/g.wasm").body
    assert get(port, "/Build/g.wasm.br", Accept_Encoding="gzip, br").headers["Content-Encoding"] == "br"
    script = get(port, "/Build/g.framework.js.gz")
    assert (script.headers["Content-Type"], script.headers["Content-Encoding"]) == ("text/javascript", "gzip")
    assert get(port, "/words.txt.gz").headers["Content-Encoding"] is None


def test_pages_are_led_to_where_they_are_and_workers_refused(port):
    assert get(port, "/").headers["Location"] == f"{DIST}/index.html"
    assert get(port, "/levels?n=1").headers["Location"] == f"{DIST}/levels/index.html?n=1"
    assert get(port, "/map.json", Service_Worker="script").status == 404


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("<!DOCTYPE html>\n<html lang=en><head>", "<script>1</script>"),
        ("<!-- <head> --><!doctype html>", "<p>é"),
        ("", "<header><canvas>"),
    ],
)
@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_shim_goes_after_the_doctype_and_before_any_script(before, after, codec):
    injected = page.inject((before + after).encode(codec), "/s.js", {})
    assert injected.decode(codec) == f'{before}<script src="/s.js"></script>{after}'


def test_the_list_follows_the_folder(serve, tmp_path):
    server = serve("--games", write(tmp_path, {"a/index.html": PAGE, "a/cover.png": "png", "bad.zip": ""}))
    listed = {game["id"]: game for game in http_json(server, "/api/games")}
    assert get(server.port, listed["a"]["cover"]).body == b"png"
    assert b">Bad<" in get(server.port, listed["bad"]["cover"]).body
    assert "broken zip" in listed["bad"]["problem"]
    etag = get(server.port, "/api/games").headers["ETag"]
    assert get(server.port, "/api/games", If_None_Match=etag).status == 304
    write(tmp_path, {"late.html": PAGE})
    wait_for(lambda: b'"late"' in get(server.port, "/api/games", If_None_Match=etag).body)

    tv = screen(server)
    tv.send(t="party", do="start", game="bad")
    tv.expect("party", lambda party: "broken zip" in (party["notice"] or ""))


def is_open(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_a_game_keeps_its_port_which_is_open_only_while_needed(serve, tmp_path):
    server, tv, first = serve_game(serve, write(tmp_path, {"one.html": PAGE, "two.html": PAGE}), "one")
    assert launch(tv, "two")["port"] != first["port"]
    wait_for(lambda: not is_open(first["port"]))
    with socket.create_server(("127.0.0.1", first["port"])):
        assert get(launch(tv, "one")["port"], "/one.html").status == 200
    server.kill()
    server.start()
    assert launch(screen(server, key=tv.key), "one")["port"] == first["port"]


def test_a_busy_range_of_ports_is_named(serve, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        taken = busy.getsockname()[1]
        tv = screen(serve("--games", write(tmp_path, {"a.html": PAGE}), "--game-ports", f"{taken}-{taken}"))
        tv.send(t="party", do="start", game="a")
        tv.expect("party", lambda party: "--game-ports" in (party["notice"] or ""))


def test_one_origin_behind_a_public_url(serve, tmp_path):
    write(tmp_path / "g", FILES)
    server, _, started = serve_game(serve, tmp_path, "g", "--public-url", "https://party.example.com")
    assert (started["port"], started["path"]) == (None, f"/games/g{DIST}/index.html")
    assert b"/joinstick/shim.js" in get(server.port, started["path"]).body
    moved = get(server.port, "/Assets/Music.ogg", Referer=f"https://party.example.com{started['path']}")
    assert get(server.port, moved.headers["Location"]).body == MUSIC


def test_the_owners_remap_reaches_a_party_behind_a_public_url(serve, tmp_path):
    games = write(tmp_path / "games", {"a.html": PAGE})
    server, tv, started = serve_game(serve, games, "a", "--public-url", "https://party.example.com")

    def keys():
        return json.loads(get(server.port, f"/joinstick/controls?tag={started['tag']}").body)["maps"][0][
            "keys"
        ]

    assert keys() != {"a": ["KeyQ"]}
    owner = Owner(server, port=int(re.search(r"Admin page at +http://[\d.]+:(\d+)", server.output)[1]))
    owner.ask("PUT", "games/a/controls", {"kind": "keyboard", "maps": [{"keys": {"a": ["KeyQ"]}}]})
    tv.expect("party", lambda party: party["launch"]["remaps"] != started["remaps"])
    assert keys() == {"a": ["KeyQ"]}


def test_a_game_reads_only_the_loose_files_that_it_names(serve, tmp_path):
    files = {
        "quiz/index.html": PAGE,
        "quiz/game.ini": "reads = *.csv",
        "Mine.CSV": "q,a",
        "diary.txt": "secret",
    }
    port = serve_game(serve, write(tmp_path, files), "quiz")[2]["port"]
    assert json.loads(get(port, "/_shared/").body) == ["Mine.CSV"]
    assert get(port, "/_shared/Mine.CSV").body == b"q,a"
    assert get(port, "/_shared/diary.txt").status == 404


def test_only_the_screen_that_plays_a_game_may_remap_it(serve, tmp_path):
    server, tv, started = serve_game(serve, write(tmp_path, {"a.html": PAGE}), "a")

    def put(key, code="KeyJ"):
        body = json.dumps({"kind": "keyboard", "maps": [{"keys": {"a": [code]}}] * 2})
        return get(server.port, "/api/games/a/controls", "PUT", body, X_Screen_Key=key).status

    assert [put(key) for key in ("", started["tag"], screen(server, want="new").key)] == [403] * 3
    assert (put(tv.key, "Nonsense"), put(tv.key)) == (400, 200)
    server.kill()
    server.start()
    assert next(g for g in http_json(server, "/api/games") if g["id"] == "a")["players"]["max"] == 2

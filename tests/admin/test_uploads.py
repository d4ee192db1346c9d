import json
import shutil
import socket

import pytest

from appliance.library.native import SHELF
from tests.support.admin import PAGE, Owner, call, zipped
from tests.support.puppet import GAMES, Puppet, need_sandbox
from tests.support.server import Server, wait_for
from tests.support.wire import http_json, pad, screen


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("s")
    (folder / "games/maze").mkdir(parents=True)
    (folder / "games/maze/index.html").write_bytes(PAGE % b"Maze")
    with Server(folder) as server:
        yield server
    assert "Traceback" not in server.output


@pytest.fixture
def owner(server):
    yield Owner(server)
    shutil.rmtree(server.data / "games", ignore_errors=True)


def shelf(server):
    return {game["id"]: game["title"] for game in http_json(server, "/api/games")}


def begin_upload(owner, size, replace=None):
    head = json.dumps({"name": "pong.zip", "files": [["", size]], "replace": replace}).encode()
    sock = socket.create_connection(("127.0.0.1", owner.port))
    sock.sendall(
        f"POST /api/uploads HTTP/1.1\r\nHost: box\r\nAuthorization: Bearer {owner.token}\r\n"
        f"X-Announcement-Length: {len(head)}\r\nContent-Length: {len(head) + size}\r\n\r\n".encode()
        + head
    )
    return sock


def test_a_zip_a_folder_and_a_page_reach_the_shelf_and_leave_it(server, owner):
    assert owner.upload("pong.zip", zipped()) == {"titles": ["Pong"]}
    owner.upload("Café Racer", {"index.html": PAGE % b"Racer", "art/empty.png": b"", "art/a b.txt": b"x"})
    owner.upload("solo.html", PAGE % b"Solo")
    assert owner.upload("quiz.csv", b"a,b") == {"titles": []}
    assert shelf(server).items() >= {"pong": "Pong", "cafe-racer": "Racer", "solo": "Solo"}.items()
    assert (server.data / "games/Café Racer/art/a b.txt").read_bytes() == b"x"
    assert owner.ask("GET", "games")["files"] == ["quiz.csv"]

    for path in ("games/pong", "games/cafe-racer", "games/solo", "files?name=quiz.csv"):
        owner.ask("DELETE", path)
    assert list((server.data / "games").iterdir()) == []
    assert "pong" not in shelf(server)


def test_nothing_is_replaced_unasked_and_a_new_version_keeps_its_id(server, owner):
    owner.upload("pong.zip", zipped("One"))
    announced = owner.ask("POST", "uploads/check", {"name": "Pong", "files": [["index.html", 1]]})
    assert announced["namesake"] == {"id": "pong", "title": "One"}
    owner.upload("Pong", {"index.html": PAGE % b"Two"}, status=409)
    assert shelf(server)["pong"] == "One"
    owner.upload("pong-v2", {"index.html": PAGE % b"Two"}, replace="pong")
    assert shelf(server)["pong"] == "Two"
    assert [path.name for path in (server.data / "games").iterdir()] == ["pong"]


def test_games_that_came_together_are_not_lost_unawares(server, owner):
    def collection(*ids):
        entries = [{"id": id_, "title": id_.title(), "launch": {"command": "./run"}} for id_ in ids]
        return {SHELF: json.dumps(entries).encode(), "run": b"#!/bin/sh\n"}

    assert owner.upload("both", collection("one", "two")) == {"titles": ["One", "Two"]}
    assert owner.games()["one"]["goesWith"] == ["Two"]
    assert "remove Two too" in owner.upload("new", collection("one"), replace="one", status=409)["error"]
    owner.upload("new", collection("one", "two", "three"), replace="one")
    assert set(owner.games()) == {"maze", "one", "two", "three"}


def test_a_game_is_not_replaced_while_one_that_came_with_it_is_played(serve):
    need_sandbox()
    entries = [{"id": id_, "title": id_.title(), "launch": {"command": "./run"}} for id_ in ("one", "two")]
    both = {SHELF: json.dumps(entries).encode(), "run": (GAMES / "puppet/puppet.py").read_bytes()}
    server = serve()
    owner = Owner(server)
    owner.upload("both", both)
    Puppet(server, pad(server, screen(server).code), "two")
    assert "Two is being played" in owner.upload("new", both, replace="one", status=409)["error"]
    assert "Two is being played" in owner.ask("DELETE", "games/one", status=409)["error"]
    server.kill()  # a clean stop would wait for the puppet


def test_a_new_version_in_another_form_replaces_a_namesake_of_a_bundled_game(server, owner):
    owner.upload("copycat.zip", zipped("One"))
    owner.upload("v2", {"index.html": PAGE % b"Two"}, replace="copycat-2")
    assert {id_: game["title"] for id_, game in owner.games().items()} == {"maze": "Maze", "copycat-2": "Two"}


def test_an_upload_stands_in_for_a_card_game_which_is_never_touched(server, owner):
    owner.ask("DELETE", "games/maze", status=409)
    owner.upload("better.zip", zipped("Better"), replace="maze")
    assert {id_: game["title"] for id_, game in owner.games().items()} == {"maze": "Better"}
    owner.ask("DELETE", "games/maze")
    assert shelf(server)["maze"] == "Maze"


@pytest.mark.parametrize(
    ("name", "content", "why"),
    [
        ("new.zip", zipped()[:-30], "new.zip was not added. It is a broken zip"),
        ("new.rar", b"Rar!", "Unpack it"),
        ("notes.txt", b"hello", "not a game"),
        ("new", {"../../out.html": b"x"}, "not a name"),
        ("new", {"/etc/out": b"x"}, "not a name"),
        ("new", {"a": b"x", "": b"y"}, "not a name"),
        ("new", {"a": b"x", "a/b": b"y"}, "twice"),
        ("new", {"x" * 300: b"x"}, "too long"),
        ("new", {}, "empty"),
        ("../new.zip", b"x", "not a name"),
        (".incoming", b"x", "hidden"),
    ],
)
def test_a_bad_upload_is_explained_and_costs_nothing(server, owner, name, content, why):
    (server.data / "games").mkdir()
    (server.data / "games/pong.zip").write_bytes(good := zipped())
    assert why in owner.upload(name, content, replace="pong", status=400)["error"]
    assert [path.read_bytes() for path in (server.data / "games").iterdir()] == [good]
    assert not (server.data / ".incoming").exists()


def test_what_does_not_fit_is_refused_before_it_is_sent(server, owner):
    size = shutil.disk_usage(server.data).total
    refusal = owner.ask("POST", "uploads/check", {"name": "big.zip", "files": [["", size]]}, 507)
    assert "does not fit" in refusal["error"]
    owner.ask("POST", "restore/check", {"size": size}, 507)
    with begin_upload(owner, size) as sock:
        assert sock.recv(100).startswith(b"HTTP/1.1 507")


@pytest.mark.parametrize("what_ends", ["connection", "server"])
def test_a_cut_upload_leaves_the_old_game_and_no_litter(serve, what_ends):
    server = serve()
    owner = Owner(server)
    owner.upload("pong.zip", good := zipped())
    with begin_upload(owner, 10**7, replace="pong") as sock:
        sock.sendall(bytes(10**6))
        wait_for((server.data / ".incoming/new/games/pong.zip").exists)
        assert "busy" in owner.upload("other.zip", zipped(), status=409)["error"]
        if what_ends == "server":
            server.kill()
            server.start()
    wait_for(lambda: not (server.data / ".incoming").exists())
    assert (server.data / "games/pong.zip").read_bytes() == good


def test_hidden_and_remapped_games_stay_so_and_a_running_one_is_safe(serve):
    server = serve()
    owner = Owner(server)
    for name in ("pong.zip", "secret.zip"):
        owner.upload(name, zipped())
    owner.ask("PUT", "games/secret/hidden", {"hidden": True})
    owner.ask("PUT", "games/pong/controls", {"kind": "keyboard", "maps": [{"keys": {"a": ["KeyQ"]}}]})
    server.kill()
    owner, tv = Owner(server.start()), screen(server)
    assert owner.games()["secret"]["hidden"]
    assert "secret" not in shelf(server)
    tv.send(t="party", do="start", game="secret")
    tv.expect("error", code="not-allowed")

    tv.send(t="party", do="start", game="pong")
    tv.expect("party", lambda party: party["launch"])
    controls = call(server.port, "GET", "/api/games/pong/controls", headers={"X-Screen-Key": tv.key})
    assert json.loads(controls.body)["maps"][0]["keys"] == {"a": ["KeyQ"]}
    assert "being played" in owner.ask("DELETE", "games/pong", status=409)["error"]
    owner.ask("DELETE", f"parties/{tv.code}/game")
    tv.expect("party", game=None)
    owner.ask("DELETE", "games/pong")


def test_a_hidden_game_stays_so_when_replaced_and_leaves_no_mark_when_removed(serve):
    server = serve()
    owner = Owner(server)
    owner.upload("pong.zip", zipped())
    owner.ask("PUT", "games/pong/hidden", {"hidden": True})
    assert owner.upload("v2.zip", zipped("Two"), replace="pong") == {"titles": ["Two"], "hidden": True}
    owner.ask("DELETE", "games/pong")
    assert owner.upload("pong.zip", zipped("New")) == {"titles": ["New"]}
    assert shelf(server)["pong"] == "New"
    server.kill()
    assert not Owner(server.start()).games()["pong"]["hidden"]


@pytest.mark.parametrize("name", ["index.html", "pong.zip", "v1.2", "copycat.zip", "long" * 20 + ".zip"])
def test_games_of_one_name_can_all_be_kept(owner, name):
    for title in ("One", "Two", "Three"):
        page = PAGE % title.encode()
        files = {"html": {"": page}, "zip": {"": zipped(title)}, "2": {"index.html": page}}[
            name.split(".")[1]
        ]
        announced = owner.ask("POST", "uploads/check", {"name": name, "files": [[*files, 1]]})
        owner.upload(announced["freeName"] or name, files)
    assert {game["title"] for game in owner.games().values()} == {"Maze", "One", "Two", "Three"}


def test_an_upload_is_checked_when_the_data_folder_is_a_relative_path(serve):
    owner = Owner(serve("--data", "data"))
    assert "broken zip" in owner.upload("pong.zip", zipped()[:-30], status=400)["error"]
    assert "No page found" in owner.upload("pong", {"notes.txt": b""}, status=400)["error"]
    assert owner.upload("pong.zip", zipped("One")) == {"titles": ["One"]}
    assert owner.upload("pong.zip", zipped("Two"), replace="pong") == {"titles": ["Two"]}

import os
import socket
from pathlib import Path
from random import Random

import pytest

from tests.support.http import request
from tests.support.server import PATIENCE, Server, wait_for

VIDEO = Random(1).randbytes(12_000_000)  # more than a socket holds
TYPES = {
    "a.wasm": "application/wasm",
    "a.mjs": "text/javascript; charset=utf-8",
    "a.JS": "text/javascript; charset=utf-8",
    "a.css": "text/css; charset=utf-8",
    "a.json": "application/json",
    "a.svg": "image/svg+xml",
    "a.mp3": "audio/mpeg",
    "a.ogg": "audio/ogg",
    "a.m4a": "audio/mp4",
    "a.mp4": "video/mp4",
    "a.webm": "video/webm",
    "a.pck": "application/octet-stream",
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    top = tmp_path_factory.mktemp("s")
    game = top / ".hidden-parent" / "game"
    for name in (
        "index.html",
        "é b/index.html",
        "j",
        ".env",
        ".git/config",
        "../secret",
        "../game2/x",
        *TYPES,
    ):
        (game / name).parent.mkdir(parents=True, exist_ok=True)
        (game / name).write_text(f"file {name}")
    (game / "empty").mkdir()
    (game / "film.mp4").write_bytes(VIDEO)
    for link, target in {
        "out": "../secret",
        "up": "..",
        "env": ".env",
        "loop": "loop",
        "in.css": "a.css",
    }.items():
        (game / link).symlink_to(target)
    with Server(top, "--static", game) as server:
        yield server
    assert "Traceback" not in server.output


def test_the_game_is_at_the_root_beside_our_routes(server):
    page = request(server, "/?x=1")
    assert (page.body, page.headers["Content-Type"]) == (b"file index.html", "text/html; charset=utf-8")
    assert request(server, "/in.css").body == b"file a.css"
    assert b"<!doctype html>" in request(server, "/j").body.lower()


@pytest.mark.parametrize(("name", "kind"), TYPES.items())
def test_types(server, name, kind):
    assert request(server, f"/{name}").headers["Content-Type"] == kind


def test_a_folder_without_its_slash_moves(server):
    moved = request(server, "/%C3%A9%20b?level=2")
    assert (moved.status, moved.headers["Location"]) == (301, "/%C3%A9%20b/?level=2")
    assert request(server, moved.headers["Location"]).body == "file é b/index.html".encode()
    assert request(server, "///empty").headers.get("Location", "/empty/") == "/empty/"


@pytest.mark.parametrize(
    ("asked", "start", "end"),
    [("0-1", 0, 2), ("1000-", 1000, len(VIDEO)), ("-5", len(VIDEO) - 5, len(VIDEO))],
)
def test_ranges(server, asked, start, end):
    part = request(server, "/film.mp4", Range=f"bytes={asked}")
    assert (part.status, part.body) == (206, VIDEO[start:end])
    assert part.headers["Content-Range"] == f"bytes {start}-{end - 1}/{len(VIDEO)}"


def test_a_range_past_the_end_is_refused(server):
    assert request(server, "/film.mp4", Range="bytes=99999999-").status == 416


@pytest.mark.parametrize("path", ["/film.mp4", "/a.css", "/joinstick/host.js"])
def test_an_unchanged_file_is_not_sent_again(server, path):
    assert request(server, path, If_None_Match=request(server, path).headers["ETag"]).status == 304


@pytest.mark.parametrize(
    "path",
    [
        *(
            "/.env",
            "/%2eenv",
            "/.git/config",
            "/env",
            "/out",
            "/up/secret",
            "/up/game2/x",
            "/loop",
            "/empty/",
        ),
        *("/../secret", "/%2e%2e/secret", "/..%2fsecret", "/empty/../../secret", "/a.css%00", "/a.css/x"),
        *("//etc/passwd", "/%2fetc/passwd", "/" + "x" * 5000, "/missing", "/api/box"),
        *("/joinstick/pad/../../cli.py", "/joinstick/pad/..%2f..%2fcli.py"),
    ],
    ids=lambda path: path[:40],
)
def test_nothing_hidden_or_outside_is_served(server, path):
    assert request(server, path).status == 404


def test_a_small_file_has_ranges_too(server):
    assert request(server, "/a.mp3", Range="bytes=0-1").body == b"fi"


def started_download(server, name):
    sock = socket.create_connection(("127.0.0.1", server.port), PATIENCE)
    sock.sendall(f"GET /{name} HTTP/1.1\r\nHost: x\r\n\r\n".encode())
    sock.recv(1)
    return sock


def test_an_abandoned_download_leaves_no_file_open(server):
    def has_it_open():
        return any("film" in os.path.realpath(link) for link in Path(f"/proc/{server.pid}/fd").iterdir())

    with started_download(server, "film.mp4"):
        assert has_it_open()
    wait_for(lambda: not has_it_open())


def test_a_file_that_shrinks_breaks_its_download(server):
    path = Path(server.flags[1], "shrinking")
    path.write_bytes(VIDEO)
    with started_download(server, path.name) as sock, sock.makefile("rb") as rest:
        path.write_bytes(b"")
        assert len(rest.read()) < len(VIDEO)

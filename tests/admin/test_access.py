"""Nobody but the owner reaches an admin action."""

import json
import re
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from appliance.admin import gate
from appliance.server.admin import site
from appliance.server.app import make_app
from appliance.server.box import Box
from appliance.server.options import Options
from tests.support.admin import Owner, admin_port, call, pi_flags, printed_password, zipped
from tests.support.server import ROOT
from tests.support.wire import pad, screen

JSON = {"Content-Type": "application/json"}


@pytest.fixture
async def routes():
    """Every route of the real application, so that a new one is covered by itself."""
    box = Box(Options())
    make_app(box)
    return [
        (route.method, route.resource.canonical) for route in site.make_app(box, box.admin).router.routes()
    ]


def sign_in(port, password, **options):
    return call(port, "POST", "/api/sign-in", json.dumps({"password": password}), JSON, **options)


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_no_guest_screen_or_game_reaches_any_action(serve, tmp_path, routes):
    server = serve(*pi_flags(tmp_path))
    owner, tv = Owner(server), screen(server)
    owner.upload("pong.zip", zipped())
    guest = pad(server, tv.code, extras=True)
    tv.send(t="party", do="start", game="pong")
    launch = tv.expect("party", lambda party: party["launch"])["launch"]
    (player,) = owner.ask("GET", "players")
    gone = Owner(server)
    gone.ask("POST", "sign-out")
    owner.ask("PUT", "games/pong/hidden", {"hidden": False})  # answers once all is stored
    before = files(server.data / "games"), files(tmp_path), owner.games(), owner.ask("GET", "players")

    public = {("GET", "/"), ("GET", "/joinstick/{path}"), ("POST", "/api/sign-in")}
    actions = [route for route in routes if route not in public]
    assert len(actions) == len(routes) - 3 > 20
    known_to_others = ("", tv.key, launch["tag"], guest.token, tv.code, gone.token, printed_password(server))
    body = json.dumps({"hidden": True, "name": "x", "locked": True, "player": player["id"], "size": 1})
    for method, pattern in actions:
        thing = player["id"] if "players" in pattern else "pong"
        path = pattern.format(id=thing, code=tv.code, action="poweroff", ticket=owner.token)
        for secret in known_to_others:
            headers = JSON | {"Authorization": f"Bearer {secret}", "X-Screen-Key": secret}
            headers["Cookie"] = f"token={owner.token}"
            assert call(owner.port, method, f"{path}?token={owner.token}", body, headers).status == 401, path

        # A script on another origin is refused even with the token, and is never given leave to ask.
        signed = JSON | {"Authorization": f"Bearer {owner.token}"}
        for origin in (f"http://127.0.0.1:{launch['port']}", server.url, "null"):
            assert call(owner.port, method, path, body, signed | {"Origin": origin}).status == 403, path
            asked = call(owner.port, "OPTIONS", path, None, {"Origin": origin})
            assert (asked.status, asked.getheader("Access-Control-Allow-Origin")) == (403, None)

        # Nor is the action on the origins that guests and games use.
        for port in (server.port, launch["port"]):
            if (port, method, path) != (server.port, "GET", "/api/games"):  # the public shelf
                assert call(port, method, path, body, signed).status in (403, 404, 405), (port, path)

    assert before == (
        files(server.data / "games"),
        files(tmp_path),
        owner.games(),
        owner.ask("GET", "players"),
    )


def test_the_page_is_never_framed_and_serves_only_its_own_files(serve):
    port = admin_port(serve())
    page = call(port, "GET", "/")
    assert "frame-ancestors 'none'" in page.getheader("Content-Security-Policy")
    assert page.getheader("Set-Cookie") is page.getheader("Access-Control-Allow-Origin") is None
    for path in ("/joinstick/kit/run.js", "/joinstick/admin/../../settings.py", "/api/games/copycat/cover"):
        assert call(port, "GET", path).status == 401


def test_guessing_is_limited_for_each_address(serve):
    server = serve()
    port, password = admin_port(server), printed_password(server)
    for _ in range(10):  # as a game's script can send it: this uses up no guess
        assert (
            call(port, "POST", "/api/sign-in", '{"password":"x"}', {"Content-Type": "text/plain"}).status
            == 415
        )
    assert [sign_in(port, "wrong").status for _ in range(6)] == [403] * 5 + [429]
    assert sign_in(port, password).status == 429
    assert sign_in(port, f" {password}\n", source="127.0.0.2").status == 200


def test_guesses_that_come_all_at_once_are_limited_too(serve):
    port = admin_port(serve())
    with ThreadPoolExecutor(20) as guessers:
        statuses = sorted(guessers.map(lambda n: sign_in(port, str(n)).status, range(20)))
    assert statuses == [403] * 5 + [429] * 15


def test_a_password_that_textedit_has_curled_opens_as_it_was_typed():
    assert gate.Gate().sign_in('it\'s "mine"--ok...', "it’s “mine”—ok…", "owner", 0)


def test_guesses_sessions_and_tickets_run_out():
    door = gate.Gate()
    assert door.sign_in("", "", "first", 0) is None
    for number in range(gate.GUESSES_IN_ALL - 1):
        assert door.may_guess(str(number), 1)
        door.sign_in("wrong", "right", str(number), 1)
    assert not door.may_guess("new", gate.WINDOW - 1)
    assert door.may_guess("new", gate.WINDOW + 1)

    token = door.sign_in("right", "right", "new", 100)
    assert door.admits(token, 200)
    assert not door.admits(token, 200 + gate.IDLE_SESSION)
    assert not door.redeem(door.issue_ticket(0), gate.TICKET_LASTS)
    ticket = door.issue_ticket(0)
    assert [door.redeem(t, 1) for t in ("é", ticket, ticket)] == [False, True, False]


def test_the_password_is_made_once_and_shown_by_no_page(serve):
    server = serve()
    password = printed_password(server)
    Owner(server)
    server.stop()
    assert printed_password(server.start()) == password != printed_password(serve())
    assert password.encode() not in call(server.port, "GET", "/api/box").body


def test_on_the_pi_the_password_is_the_networks_and_is_not_printed(serve, tmp_path):
    server = serve("--network", tmp_path / "network.json")
    assert sign_in(admin_port(server), "").status == 403
    (tmp_path / "admin-password").write_text("abcdefghjkmn")
    Owner(server, "abcdefghjkmn")
    assert "Admin" not in server.output


def test_a_public_url_does_not_lead_to_it(serve):
    server = serve("--public-url", "https://party.example")
    assert call(server.port, "GET", "/admin").status == 404
    port = int(re.search(r"Admin page at +http://127.0.0.1:(\d+)/", server.output)[1])
    assert call(port, "GET", "/", headers={"Host": "party.example"}).status == 403
    assert Owner(server, port=port).ask("GET", "status")["port"] == server.port


def test_in_a_container_it_listens_where_it_is_told(serve):
    server = serve("--public-url", "http://192.0.2.1:3000", "--admin-host", "127.0.0.1")
    port = int(re.search(r"Admin page at +http://127.0.0.1:(\d+)/", server.output)[1])
    assert call(port, "GET", "/", headers={"Host": "192.0.2.1"}).status == 200
    assert call(port, "GET", "/api/status", headers={"Host": "192.0.2.1"}).status == 401
    assert Owner(server, port=port).ask("GET", "status")["publicUrl"] == "http://192.0.2.1:3000"


def test_a_taken_neighbour_port_is_no_obstacle(serve):
    server = serve()
    with socket.socket() as neighbour:
        with suppress(OSError):  # it may be taken already
            neighbour.bind(("127.0.0.1", server.port + 1))
            neighbour.listen()
        assert Owner(server).port != server.port + 1


def test_the_server_starts_without_loading_the_admin_code():
    script = "import sys, appliance.server.run; print(*(m for m in sys.modules if 'admin' in m))"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True)
    assert loaded.split() == ["appliance.server.admin"]

import socket
from concurrent.futures import ThreadPoolExecutor
from ipaddress import IPv4Network

import msgspec
import pytest
from aiohttp.test_utils import TestClient, TestServer

from appliance.server.app import make_app
from appliance.server.box import Box
from appliance.server.options import Options
from appliance.status import Status, Wifi, socket_path
from tests.support.http import request
from tests.support.server import PATIENCE
from tests.support.wire import Wire, pad, screen


def claim(server, body, **options):
    return request(server, "/api/screen", "POST", body, **options)


def test_the_first_screen_adopts_the_home_party_and_a_later_one_chooses(serve):
    server = serve()
    (home,) = request(server, "/api/box").json()["parties"]
    first = screen(server)
    assert (first.code, home["hasScreen"], f"/j/{first.code}" in server.output) == (home["code"], False, True)
    assert claim(server, {"key": "stale"}).json() == {"error": "has-screen"}
    assert claim(server, {"key": first.key}).json()["key"] == first.key
    assert screen(server, want="new").code != first.code
    assert screen(server, want="takeover").code == first.code
    first.expect("closed", reason="replaced")


@pytest.mark.parametrize(("accept", "status"), [(True, 200), (False, 403)])
def test_the_leader_decides_on_a_takeover(serve, accept, status):
    server = serve()
    leader = pad(server, screen(server).code, extras=True)
    with ThreadPoolExecutor() as pool:
        answer = pool.submit(claim, server, {"want": "takeover"})
        leader.expect("party", takeover=True)
        leader.send(t="party", do="answer", accept=accept)
        assert answer.result().status == status
    leader.expect("party", takeover=False)


def test_a_page_on_another_origin_cannot_claim_a_party(serve):
    server = serve()
    assert claim(server, "{}", Content_Type="text/plain").status == 415
    assert "Access-Control-Allow-Origin" not in request(server, "/api/screen", "OPTIONS").headers
    assert claim(server, {"want": "everything"}).status == 400


def test_behind_a_public_url_no_code_is_listed_or_shared_and_no_screen_is_local(serve):
    server = serve("--public-url", "https://abc.example.com")
    claims = [claim(server, body).json() for body in ({}, {}, {"want": "takeover"})]
    assert (len({each["code"] for each in claims}), {each["local"] for each in claims}) == (3, {False})
    assert request(server, "/api/box").json()["parties"] == []


def test_on_a_computer_loopback_is_local_but_not_under_a_foreign_name(serve):
    server = serve()
    assert claim(server, {}).json()["local"]
    assert not claim(server, {"want": "new"}, Host="rebound.example").json()["local"]


def test_on_the_pi_only_the_kiosks_secret_is_local(serve, tmp_path):
    (tmp_path / "secret").write_text("s3cret\n")
    server = serve("--kiosk-secret", tmp_path / "secret")
    local = [
        claim(server, {"want": "new", "secret": secret}).json()["local"] for secret in ("s3cret", "é", None)
    ]
    assert local == [True, False, False]


@pytest.mark.parametrize(
    ("client", "told"), [("127.0.0.1", True), ("10.77.0.23", True), ("192.168.1.5", False)]
)
async def test_only_those_on_the_wifi_or_at_the_box_see_its_password(client, told):
    box = Box(Options(client_ip_header="From"))
    async with TestClient(TestServer(make_app(box)), headers={"From": client}) as http:
        box.board.set_network(
            Wifi("party", "hunter22", "WIFI:S:party;P:hunter22;;"), IPv4Network("10.77.0.0/24")
        )
        assert ("hunter22" in await (await http.get("/api/box")).text()) == told
        assert (await http.get("/api/wifi.svg")).ok == told


def test_a_killed_server_comes_back_with_the_same_party(serve):
    server = serve()
    tv = screen(server)
    tokens = [pad(server, tv.code).token for _ in range(3)]
    claim(server, {"key": tv.key})  # answered once all is on disk
    server.kill()
    server.start()
    assert [pad(server, tv.code, token).joined["slot"] for token in reversed(tokens)] == [3, 2, 1]
    assert screen(server, key=tv.key).key == tv.key
    assert not any(
        token.encode() in path.read_bytes() for token in tokens for path in server.data.rglob("*.json")
    )


def test_the_display_hears_of_parties_rooms_and_joins(serve):
    server = serve()
    with socket.socket(socket.AF_UNIX) as sock:
        sock.settimeout(PATIENCE)
        sock.connect(str(socket_path(server.data)))
        updates = (msgspec.json.decode(line, type=Status) for line in sock.makefile("rb"))
        (home,) = next(updates).tables
        assert (home.join_url, home.players, home.seats) == (f"{server.url}/j/{home.code}", 0, 16)
        host = Wire(server)
        host.send(t="create", v=1, slots=3)
        code = host.expect("created")["room"]
        phones = [pad(server, home.code), pad(server, code)]
        tables = next(
            update.tables for update in updates if sum(table.players for table in update.tables) == 2
        )
        assert [(table.code, table.seats) for table in tables] == [(home.code, 16), (code, 3)]
        phones[1].close()
        assert next(updates).tables[1].players == 0

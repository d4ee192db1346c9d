import gzip
import io
import re

import pytest
from PIL import Image, ImageDraw

from tests.support.browser import read_qrs
from tests.support.http import request
from tests.support.server import Server
from tests.support.wire import Wire, pad, screen


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("s"), "--public-url", "https://Party.example/") as server:
        yield server


def scan(svg):
    """Draws the runs of modules in the SVG's one stroked path, and reads the result."""
    picture = Image.new("L", (60, 60), 255)
    x = y = 0.0
    for move, dx, dy, run in re.findall(
        r"([Mm])(-?[\d.]+) (-?[\d.]+)h(\d+)", svg.decode().rpartition("<path")[2]
    ):
        x, y = (float(dx), float(dy)) if move == "M" else (x + float(dx), y + float(dy))
        ImageDraw.Draw(picture).line([(x, int(y)), (x + int(run) - 1, int(y))], fill=0)
        x += int(run)
    png = io.BytesIO()
    picture.resize((480, 480), Image.NEAREST).save(png, "png")
    return read_qrs(png.getvalue())


@pytest.mark.parametrize("name", ["host.js", "client.js", "host.d.ts", "client.d.ts"])
def test_any_origin_may_load_the_sdks(server, name):
    plain = request(server, f"/joinstick/{name}")
    assert (plain.status, plain.headers["Access-Control-Allow-Origin"]) == (200, "*")
    assert gzip.decompress(request(server, f"/joinstick/{name}", Accept_Encoding="gzip").body) == plain.body


@pytest.mark.parametrize("path", ["/j", "/j/", "/j/KQZX", "/j/kqzx/2?name=Ana", "/", "/play/anything"])
def test_pages(server, path):
    assert request(server, path).headers["Content-Type"] == "text/html; charset=utf-8"


def test_the_guide_for_agents_is_served(server):
    assert b"host(" in request(server, "/llms.txt").body


def test_qr_codes_exist_for_live_rooms_only(server):
    host = Wire(server)
    host.send(t="create", v=1)
    created = host.expect("created", joinBase="https://party.example")
    qr = f"/joinstick/qr.svg?room={created['room'].lower()}"
    assert scan(request(server, f"{qr}&slot=2").body) == [f"https://party.example/j/{created['room']}/2"]
    assert scan(request(server, qr).body) == [f"https://party.example/j/{created['room']}"]
    missing = (
        f"{qr}&slot=3",
        f"{qr}&slot=0",
        f"{qr}&slot=x",
        "/joinstick/qr.svg?room=AAAA",
        "/joinstick/qr.svg",
    )
    assert {request(server, path).status for path in missing} == {404}


def test_a_players_face_is_an_image(server):
    player = pad(server, screen(server).code, extras=True).expect("profile")["player"]
    face = request(server, player["face"])
    assert (face.headers["Content-Type"], player["skin"].encode() in face.body) == ("image/svg+xml", True)
    assert request(server, f"/joinstick/faces/{'0' * 36}.svg").status == 404

"""The portal and the network's notices. tests/network has the same with real DNS and DHCP."""

import http.client
import json

import msgspec
import pytest

from appliance.hotspot import state
from appliance.hotspot.guests import HINT_AFTER, Guests
from appliance.hotspot.state import Air, Credentials, Network
from appliance.server import portal_pages, qr
from appliance.server.box import Box
from appliance.server.options import Options
from appliance.server.portal_network import NetworkView
from appliance.status import Table
from tests.network import systems
from tests.support import wire
from tests.support.server import wait_for

HOTSPOT = Network("hotspot", "10.77.0.1", Credentials("Party", "long enough"), capacity=2)


def get(server, path, host=None, agent=systems.ANDROID_CHROME):
    connection = http.client.HTTPConnection("127.0.0.1", server.port)
    connection.request("GET", path, headers={"User-Agent": agent} | ({"Host": host} if host else {}))
    response = connection.getresponse()
    response.text = response.read().decode()
    connection.close()
    return response


def is_released(server):
    return get(server, "/generate_204", "connectivitycheck.gstatic.com").status == 204


def test_there_is_no_portal_unless_asked_for(serve):
    assert get(serve(), "/generate_204", "connectivitycheck.gstatic.com").status == 404


def test_links_name_the_literal_address_whatever_the_host_header(serve):
    server = serve("--portal")
    for host in ("example.com", "EXAMPLE.com.:80", "198.51.100.1", "[::ffff:203.0.113.8]:80", '"><b>:x'):
        assert get(server, "/j", host).headers["Location"] == f"{server.url}/welcome"
    assert not is_released(server)
    for host in ("joinstick.local", "Joinstick.Local.", "[::ffff:127.0.0.1]", "localhost:1"):
        assert f"127.0.0.1:{server.port}/j" in get(server, "/welcome", host).text


def test_a_pad_that_joins_by_its_socket_alone_is_released_until_power_off(serve):
    server = serve("--portal")
    wire.pad(server, wire.http_json(server, "/api/box")["parties"][0]["code"])
    assert is_released(server)
    server.stop()
    stored = server.data / "portal.json"
    stored.write_text(json.dumps(json.loads(stored.read_text()) | {"boot": "an earlier one"}))
    assert not is_released(server.start())


def test_only_windows_that_stay_open_go_on_by_themselves(serve):
    server = serve("--portal")
    agents = (systems.IOS_SHEET, systems.ANDROID_WINDOW, systems.OLD_ANDROID_WINDOW, systems.IOS_SAFARI)
    pages = [get(server, "/welcome", agent=agent).text for agent in agents]
    assert ["refresh" in page for page in pages] == [True, True, False, False]
    assert "If this window closes" in pages[2]
    assert not is_released(server)


def test_a_laptop_is_offered_the_launcher(serve):
    server = serve("--portal")
    assert 'class="button" id="screen"' in get(server, "/welcome", agent=systems.EDGE).text
    assert get(server, "/welcome/screen", agent=systems.EDGE).headers["Location"] == f"{server.url}/"
    assert is_released(server)


def test_with_two_parties_the_guest_chooses(serve):
    server = serve("--portal")
    screens = [wire.screen(server), wire.screen(server, want="new")]
    assert get(server, "/welcome/join").headers["Location"] == f"{server.url}/welcome/parties"
    page = get(server, "/welcome/parties").text
    assert all(f'href="/j/{screen.code}"' in page for screen in screens)


def test_behind_a_public_url_no_code_is_given_away(serve):
    server = serve("--portal", "--public-url", "https://party.example")
    wire.screen(server)
    assert get(server, "/welcome/parties", "party.example").headers["Location"] == f"{server.url}/j"


def test_a_games_title_stays_text_and_never_reads_as_apples_reply():
    text = portal_pages.choice((Table("ABCD", "", 1, 16, "<b>Success $x"),)).text
    assert "&lt;b&gt;&#83;uccess $x" in text


def test_the_screens_follow_a_network_that_comes_late(serve, tmp_path):
    server = serve("--network", tmp_path / "network.json")
    screen = wire.screen(server)
    (tmp_path / "network.json").write_bytes(msgspec.json.encode(HOTSPOT))
    about = wait_for(lambda: (about := wire.http_json(server, "/api/box"))["wifi"] and about)
    assert about["wifi"] == {"name": "Party", "password": "long enough", "capacity": 2}
    assert about["address"] == f"http://10.77.0.1:{server.port}"
    assert qr.svg(f"{about['address']}/j/{screen.code}").decode() == (
        get(server, f"/joinstick/qr.svg?room={screen.code}").text
    )
    assert get(server, "/generate_204", "example.com").status == 404  # we are not on that Wi-Fi


@pytest.fixture
def notices(tmp_path):
    """The notices at a given time, after the network's files have changed."""
    box, guests = Box(Options()), Guests({})
    view = NetworkView(box, guests)
    (tmp_path / state.LEASES_FILE).parent.mkdir()
    (tmp_path / state.LEASES_FILE).write_text("1800000000 a 10.77.0.23 * *\n")

    def notices(now, network=HOTSPOT, stations=()):
        (tmp_path / state.NETWORK_FILE).write_bytes(msgspec.json.encode(network))
        (tmp_path / state.AIR_FILE).write_bytes(msgspec.json.encode(Air(stations)))
        view.refresh(tmp_path / state.NETWORK_FILE, now)
        return [notice.text for notice in box.board.notices]

    notices.guests = guests
    return notices


def test_a_full_radio_says_so_until_somebody_leaves(notices):
    assert "full: it takes 2 devices" in notices(0, stations=("a", "b"))[0]
    assert notices(1, stations=("a",)) == []


def test_a_lease_without_a_pad_brings_up_the_hint(notices):
    assert notices(0) == notices(100) == []  # its holder has left
    assert notices(101, stations=("a",)) == []
    assert "mobile data and VPN" in notices(101 + HINT_AFTER, stations=("a",))[0]
    notices.guests.arrived("a")
    assert notices(102 + HINT_AFTER, stations=("a",)) == []


def test_problems_are_shown_in_moderation_and_go_when_mended(notices):
    assert notices(0, Network("off", problems=tuple("123456"))) == ["1", "2", "3", "...and 3 more faults."]
    assert notices(1) == []

import pytest
from aiohttp.test_utils import make_mocked_request

from appliance.server import addresses, interfaces
from appliance.server.options import Options
from tests.support.wire import Wire


def test_home_networks_come_first_and_virtual_interfaces_never():
    found = {
        "lo": ["127.0.0.1"],
        "docker0": ["192.168.200.1"],
        "utun3": ["10.8.0.2"],
        "tailscale0": ["100.64.0.1"],
        "eth1": ["169.254.3.3", "203.0.113.9"],
        "eth0": ["172.20.0.4", "10.1.1.1"],
        "wlan0": ["192.168.1.20"],
    }
    assert interfaces.rank(found) == ["192.168.1.20", "10.1.1.1", "172.20.0.4", "203.0.113.9"]


def test_this_machines_interfaces_can_be_listed():
    assert "127.0.0.1" not in interfaces.lan_addresses()


@pytest.mark.parametrize(
    ("host", "base"),
    [
        ("laptop.local:3000", "http://laptop.local:3000"),
        ("10.77.0.1", "http://10.77.0.1"),
        ("[::ffff:10.77.0.1]:80", "http://10.77.0.1"),
        ("[fd00::1]:3000", "http://[fd00::1]:3000"),
        *((f"{me}:8080", "http://192.168.1.20:8080") for me in ("localhost", "LOCALHOST.", "a.localhost")),
        *((f"{me}:3000", "http://192.168.1.20:3000") for me in ("127.0.0.2", "[::1]", "0.0.0.0")),
        ('"><script>', "http://192.168.1.20:3000"),
    ],
)
def test_the_join_address_is_the_games_own_unless_that_is_loopback(monkeypatch, host, base):
    monkeypatch.setattr(addresses, "lan_addresses", lambda: ["192.168.1.20", "10.0.0.5"])
    request = make_mocked_request("GET", "/", {"Host": host})
    assert addresses.join_base(Options(), request) == base
    assert addresses.join_base(Options(public_url="https://x.example"), request) == "https://x.example"


def creates(server, forwarded):
    wire = Wire(server, additional_headers={"X-Forwarded-For": forwarded})
    wire.send(t="create", v=1)
    answer = wire.next()
    assert answer["t"] == "created" or answer["code"] == "server-full"
    return answer["t"] == "created"


@pytest.mark.parametrize("trusted", [True, False])
def test_limits_follow_the_proxys_header_only_when_told_to(serve, trusted):
    server = serve(*(["--client-ip-header", "x-forwarded-for"] if trusted else []))
    assert all(creates(server, f"198.51.100.{n}, 203.0.113.1") for n in range(20))
    assert not creates(server, "203.0.113.1")
    assert creates(server, "203.0.113.2") == trusted

"""What a guest's DNS queries and packets reach."""

import random
import socket
import string

import pytest

from tests.network.phones import AAAA, HTTPS, NOERROR, NXDOMAIN, A
from tests.support.needs import need
from tests.support.server import wait_for

OTHER_TYPES = (AAAA, HTTPS, 2, 5, 6, 12, 15, 16, 33, 64)
ELSEWHERE = "203.0.113.8"  # a documentation address, standing in for the internet


def test_the_lease_names_the_box_as_router_and_dns_and_nothing_more(lab):
    lease = lab.phone().take_lease("-O", "114").lease
    assert (lease["router"], lease["dns"], lease["mask"]) == ("10.77.0.1", "10.77.0.1", "24")
    assert "opt114" not in lease


def test_every_name_has_one_address_and_no_other_record(phone):
    draw = random.Random(1)
    names = ["".join(draw.choices(string.ascii_letters, k=9)) + end for end in ("", ".com", ".a.b.lan") * 5]
    for name in ["captive.apple.com", "www.google.com", *names]:
        assert phone.query(name) == (NOERROR, ["198.51.100.1"])
        assert all(phone.query(name, kind) == (NOERROR, []) for kind in OTHER_TYPES)


def test_private_dns_and_relays_are_turned_off(phone):
    for kind in (A, *OTHER_TYPES):
        for name in ("mask.icloud.com", "mask-h2.icloud.com", "use-application-dns.net"):
            assert phone.query(name, kind) == (NXDOMAIN, [])
        assert phone.query("_dns.resolver.arpa", kind) == (NOERROR, [])


def test_a_guests_host_name_does_not_enter_the_dns(lab):
    assert lab.phone().take_lease("-x", "hostname:party").query("party")[1] == ["198.51.100.1"]


def test_fixed_resolvers_and_remembered_addresses_lead_to_the_box(phone):
    assert phone.query("example.com", server=ELSEWHERE)[1] == ["198.51.100.1"]
    for url in (f"http://{ELSEWHERE}/", "http://198.51.100.1/", "http://example.com:3000/"):
        assert phone.get(url).headers["Location"] == "http://10.77.0.1/welcome"


def test_joinstick_local_by_dns_and_by_multicast(lab, phone):
    assert phone.query("joinstick.local")[1] == ["10.77.0.1"]
    assert phone.box("joinstick.local")["address"] == "http://10.77.0.1"
    options = ("--no-chroot", "--no-rlimits", "--no-drop-root")
    lab.box.start(need("avahi-daemon"), "-f", lab.run / "avahi-daemon.conf", *options)
    wait_for(lambda: "startup complete" in (lab.box.folder / "log").read_text())
    assert phone.query("joinstick.local", server="224.0.0.251", port=5353)[1] == ["10.77.0.1"]


@pytest.mark.parametrize("address", ["10.77.0.1", "198.51.100.1", ELSEWHERE])
def test_other_ports_are_refused_and_never_hang(lab, phone, address):
    """A refusal is an answer to the first packet. A dropped packet would end in a timeout instead."""
    for port in (22, 443, 853, 5223, 7912, 19999, 22000):
        with lab.box.socket() as service:
            service.bind(("", port))
            service.listen()
            with pytest.raises(ConnectionRefusedError):
                phone.connect(address, port)
    for port in (443, 853):
        with phone.socket(socket.SOCK_DGRAM) as udp, pytest.raises(ConnectionRefusedError):
            udp.connect((address, port))
            udp.send(b"QUIC")
            udp.recv(1)


def test_the_games_ports_are_open(lab, phone):
    with lab.box.socket() as game:
        game.bind(("", 21999))
        game.listen()
        assert phone.listens("10.77.0.1", 21999)


def test_nothing_is_forwarded_to_a_wired_network(lab, phone):
    router = lab.cable()
    lab.box.ip("address add 192.168.5.2/24 dev eth0", "link set eth0 up")
    lab.box.run("sh", "-c", "echo 1 > /proc/sys/net/ipv4/ip_forward")
    router.ip("route add 10.77.0.0/24 via 192.168.5.2")
    with router.socket() as printer:
        printer.bind(("", 631))
        printer.listen()
        assert lab.box.listens("192.168.5.1", 631)
        assert not phone.listens("192.168.5.1", 631)
    assert not router.listens("192.168.5.2", 53)
    assert router.box("192.168.5.2")["wifi"] is None
    assert phone.box()["address"] == "http://10.77.0.1"


def test_the_hotspot_has_no_ipv6(lab):
    assert lab.box.run("ip", "-6", "address", "show", "dev", "wlan0") == ""

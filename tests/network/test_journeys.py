"""From a lease, through the portal, to a pad."""

from concurrent.futures import ThreadPoolExecutor
from ipaddress import ip_address, ip_network
from threading import Barrier
from urllib.parse import urljoin

import pytest

from tests.network import systems
from tests.network.phones import HTTPS, NOERROR
from tests.network.systems import PROBES, Links, is_online
from tests.support.server import wait_for

WELCOME = "http://10.77.0.1/welcome"
PRIVATE_TO_ANDROID = ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "169.254.0.0/16")


def ask(phone, system):
    return phone.get(PROBES[system].url, PROBES[system].agent)


def sign_in(phone, system, window):
    """Finds the portal, and goes through it with at most one tap. Returns the page that it ends on."""
    found = ask(phone, system)
    assert (found.status, found.headers["Location"]) == (302, WELCOME)
    welcome = phone.get(WELCOME, window)
    assert not is_online(PROBES[system], ask(phone, system))
    links = Links(welcome)
    page = phone.browse(urljoin(WELCOME, links.onward or links.by_id["join"]), window)
    assert b"Success" not in found.body + welcome.body + page.body
    assert is_online(PROBES[system], ask(phone, system))
    return page


def plays(phone, page):
    assert page.status == 200
    assert page.url == f"http://10.77.0.1/j/{phone.box()['parties'][0]['code']}"
    with phone.pad(page.url) as answer:
        return answer["t"] == "joined"


@pytest.mark.parametrize(
    ("sheet", "safari"),
    [(systems.IOS_SHEET, systems.IOS_SAFARI), (systems.MAC_SHEET, systems.MAC_SAFARI)],
    ids=["iOS", "macOS"],
)
def test_apple_goes_from_the_sheet_to_safari(phone, sheet, safari):
    assert phone.query("captive.apple.com", HTTPS) == (NOERROR, [])
    page = sign_in(phone, "apple", sheet)
    assert page.url == f"{WELCOME}/join"  # a new page, which makes the sheet probe again
    assert b"joinstick://" not in page.body
    assert plays(phone, phone.browse(Links(page).by_id["play"], safari))


@pytest.mark.parametrize("way_out", ["browser", "as is", "window"])
def test_each_of_androids_three_exits_ends_at_a_pad(phone, way_out):
    page = sign_in(phone, "android", systems.ANDROID_WINDOW)
    links = Links(page).by_id
    assert links["browser"].startswith("joinstick:")
    assert b"Use this network as is" in page.body
    url, agent = {
        "browser": (WELCOME, systems.ANDROID_CHROME),
        "as is": (f"http://10.77.0.1/j/{phone.box()['parties'][0]['code']}", systems.ANDROID_CHROME),
        "window": (links["play"], systems.ANDROID_WINDOW),
    }[way_out]
    assert plays(phone, phone.browse(url, agent))


def test_samsung_sees_a_public_address_and_no_https(phone):
    (address,) = phone.query("connectivitycheck.gstatic.com")[1]
    assert not any(ip_address(address) in ip_network(net) for net in PRIVATE_TO_ANDROID)
    with pytest.raises(ConnectionRefusedError):
        phone.connect("www.google.com", 443)
    sign_in(phone, "android", systems.ANDROID_WINDOW)
    assert plays(phone, phone.browse(WELCOME, systems.ANDROID_CHROME))


def test_windows(phone):
    assert phone.query("dns.msftncsi.com")[1] == ["131.107.255.255"]
    assert phone.get("http://wpad/wpad.dat").status == 404
    assert phone.browse("http://www.msftconnecttest.com/redirect", systems.EDGE).url == WELCOME
    assert plays(phone, sign_in(phone, "windows", systems.EDGE))
    assert phone.browse("http://www.msftconnecttest.com/redirect", systems.EDGE).url == "http://10.77.0.1/"


@pytest.mark.parametrize("system", ["firefox", "new firefox", "gnome", "ubuntu"])
def test_firefox_and_networkmanager(phone, system):
    assert plays(phone, sign_in(phone, system, systems.LINUX_FIREFOX))


def test_a_phone_that_never_sees_the_welcome_page_plays_from_the_qr(phone):
    assert plays(phone, phone.get(f"http://10.77.0.1/j/{phone.box()['parties'][0]['code']}"))
    assert is_online(PROBES["apple"], ask(phone, "apple"))


def test_every_probe_is_exact_after_release_and_after_a_restart(lab, phone):
    newcomer = lab.phone().take_lease()
    sign_in(phone, "apple", systems.IOS_SHEET)
    assert all(is_online(probe, ask(phone, system)) for system, probe in PROBES.items())
    lab.server.terminate()
    lab.server.wait()
    lab.start_server()
    for system, probe in PROBES.items():
        assert is_online(probe, ask(phone, system)), system
        page = ask(newcomer, system)
        assert (page.status, page.headers["Location"], page.headers["Cache-Control"]) == (
            302,
            WELCOME,
            "no-store",
        )
        assert len(page.body) > 4
    for system in ("gnome", "debian", "arch", "ubuntu", "fedora"):
        assert ask(phone, system).headers["X-NetworkManager-Status"] == "online"


def test_a_release_does_not_pass_to_the_next_holder_of_the_address(lab, phone):
    sign_in(phone, "android", systems.ANDROID_WINDOW)
    lab.box.ip(f"link delete {phone.port}")
    heir = lab.phone()
    heir.lease = phone.lease
    heir.ip(f"address add {phone.address}/24 dev eth0", "route add default via 10.77.0.1")
    assert ask(heir, "android").status == 302


@pytest.mark.parametrize("tv", [systems.LG_TV, systems.SAMSUNG_TV], ids=["LG", "Samsung"])
def test_a_tv_stays_on_the_wifi_and_any_address_gives_it_the_launcher(phone, tv):
    assert phone.get("http://lgtvonline.lge.com/").status == 200
    assert (
        b"<rsp>ok</rsp>"
        in phone.get("http://cdn.samsungcloudsolution.com/Public/network/files/check.xml").body
    )
    page = phone.browse("http://anything.example/at/all", tv)
    assert (page.url, page.status) == ("http://10.77.0.1/", 200)
    assert is_online(PROBES["android"], ask(phone, "android"))


@pytest.mark.slow
def test_64_clients_take_leases_and_pass_the_portal_at_once(own_lab):
    own_lab.boot()
    phones = [own_lab.phone() for _ in range(64)]
    together = Barrier(len(phones))

    def arrive(phone):
        together.wait()
        phone.take_lease()
        page = sign_in(phone, "apple", systems.IOS_SHEET)
        return phone.get(Links(page).by_id["play"], systems.IOS_SAFARI).status

    with ThreadPoolExecutor(len(phones)) as threads:
        assert set(threads.map(arrive, phones)) == {200}
    assert len({phone.address for phone in phones}) == 64
    wait_for(lambda: len((own_lab.run / "leases/dnsmasq.leases").read_text().splitlines()) == 64)

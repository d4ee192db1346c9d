"""`mode = home`, with each daemon in its real sandbox."""

import pytest

from tests.support.image.guest import until
from tests.support.image.phone import AT_HOME, BOX, Phone

pytestmark = [pytest.mark.image, pytest.mark.timeout(1800), pytest.mark.xdist_group("home")]

BY_CABLE = "10.0.2.15"


@pytest.fixture(scope="module")
def guest(shared_bench):
    card = shared_bench.flash()
    card.write("joinstick.ini", b"mode = home\r\nhome_wifi_name = Home\r\nhome_wifi_password = at our house")
    return shared_bench.boot(card=card, radios=3, unhurried=True)


def test_the_box_takes_an_address_by_cable(guest):
    until(lambda: guest.api("/api/box")["address"] == f"http://{BY_CABLE}", "the cable's address")
    assert guest.attempt("systemctl is-active joinstick-hostapd")[1] == "inactive"
    guest.assert_healthy()


def test_the_box_joins_a_home_wifi_that_comes_late(guest):
    router = Phone(guest, 1)
    router.be_the_home_router()
    guest.wait(router.inside(f"busybox wget -qO- http://{AT_HOME}/j | grep -q '<html'"))
    guest.assert_healthy()


@pytest.mark.slow
def test_with_no_network_the_box_runs_its_own(guest):
    guest.monitor("set_link", name="cable", up=False)
    guest.run("ip netns pids phone1 | xargs -r kill")
    guest.wait("systemctl is-active joinstick-hostapd")
    assert "<html" in guest.run(Phone(guest, 2).join().inside(f"busybox wget -qO- http://{BOX}/j"))
    assert "could not be joined" in guest.api("/api/box")["notices"][0]["text"]
    guest.assert_healthy()

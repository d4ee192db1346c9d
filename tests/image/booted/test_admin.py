"""The admin page's ways out of the server's sandbox, which only the image has."""

import pytest

from tests.support.admin import zipped
from tests.support.image.guest import until
from tests.support.image.owner import sign_in, unpacked, wait_for_rest
from tests.support.image.phone import BOX, Phone

pytestmark = [pytest.mark.image, pytest.mark.timeout(1800), pytest.mark.xdist_group("uncut")]


@pytest.fixture(scope="module")
def owner(guest):
    return sign_in(guest)


def test_the_doctor_finds_all_well(owner):
    verdicts = {check["name"]: check["verdict"] for check in owner.ask("GET", "checks")}
    assert "fail" not in verdicts.values(), verdicts
    assert {verdicts[name] for name in ("Radio", "DNS, DHCP", "Port 80", "Card")} == {"ok"}


def test_a_backup_has_an_upload_the_cards_games_and_the_screens_saves(guest, owner):
    game = zipped("Pong")
    assert owner.upload("pong.zip", game) == {"titles": ["Pong"]}
    assert "pong" in [game["id"] for game in guest.api("/api/games")]
    guest.run("""runuser -u joinstick-kiosk -- sh -ec 'umask 077; cd /data/kiosk
        mkdir -p Default/IndexedDB; printf 9000 >Default/IndexedDB/score'""")
    held = unpacked(owner.backup())
    assert held["games/pong.zip"] == game
    assert held["games/Card Game/index.html"] == guest.card.read("games/Card Game/index.html")
    assert held["saves/screen/IndexedDB/score"] == b"9000"
    guest.wait("systemctl is-active joinstick-kiosk")
    wait_for_rest(guest)
    guest.assert_healthy()


def test_new_settings_take_effect(guest, owner):
    def runs():
        return set(guest.run("systemctl show -P InvocationID joinstick-{display,kiosk,hostapd}").split())

    before, wifi = runs(), ("Zoë's party", "bring snacks")
    changes = {"wifi_name": wifi[0], "wifi_password": wifi[1], "led_pin": "22", "hdmi_resolution": "720p"}
    owner.ask("PUT", "settings", changes)
    until(lambda: guest.card.wifi() == wifi, "the new name in PASSWORDS.TXT")
    wait_for_rest(guest)
    phone = Phone(guest, 4).join()
    assert "<html" in guest.run(phone.inside(f"busybox wget -qO- http://{BOX}/admin"))
    assert len(runs() - before) == 3
    guest.assert_healthy()

"""One Pi's life with the playbook, over SSH, in a booted Debian. The tests run in order."""

import json
import subprocess

import pytest
from playwright.sync_api import sync_playwright

from tests.support import browser
from tests.support.image.card import EXTRAS, PROJECT
from tests.support.image.debian import PHONE, TV, OwnersPi
from tests.support.image.guest import PATIENCE, until
from tests.support.image.phone import BOX
from tests.support.pad_page import PadPage

pytestmark = [pytest.mark.slow, pytest.mark.timeout(3600)]

NAME, PASSWORD, ADMIN = 'Zoë’s "bar" #1', "{{ 7*7 }} $(id); #'\\", "not for any log"
# What undoing must restore. The package's users stay, as its files in /data do.
SYSTEM = """
cat /boot/firmware/config.txt; ls -A /boot/firmware; update-alternatives --get-selections | grep cyfmac
find /etc/systemd /etc/NetworkManager /etc/ssh /usr/lib/systemd/system /usr/lib/python3/dist-packages \
    -maxdepth 2 ! -name __pycache__ | sort
nft list tables
"""


@pytest.fixture(scope="module")
def pi(tmp_path_factory):
    pi = OwnersPi(tmp_path_factory.mktemp("pi"))
    try:
        subprocess.run([PROJECT / "image/package/build", pi.folder / "joinstick.deb"], check=True)
        pi.set_up()
        pi.before = pi.guest.run(SYSTEM)
        yield pi
    finally:
        if pi.guest:
            pi.guest.pull_the_plug()
        pi.card.path.unlink()


def push(pi, way, *flags, mode="hotspot"):
    variables = f"""\
    joinstick_package: {pi.folder}/joinstick.deb
    joinstick_games: {EXTRAS}/games
    joinstick_settings:
      mode: {mode}
      wifi_name: !unsafe {json.dumps(NAME)}
      wifi_password: !unsafe {json.dumps(PASSWORD)}
      admin_password: {ADMIN}
"""
    result = pi.play("joinstick.yml", way, "--diff", "-vvv", *flags, variables=variables)
    assert ADMIN not in result.output and "7*7" not in result.output
    return result


def join(pi, radio):
    device = pi.radios[radio]
    device.associate(NAME, PASSWORD)
    assert device.take_lease().startswith("10.77.0.")
    return device


def reaches_sshd(pi):
    return "SSH-2.0" in pi.guest.attempt("echo | " + pi.radios[PHONE].inside(f"busybox nc -w60 {BOX} 22"))[1]


def test_another_release_is_refused(pi):
    pi.guest.run("""printf 'PRETTY_NAME="Debian 12"\\nVERSION_CODENAME=bookworm\\n' >/run/old
        mount --bind /run/old /usr/lib/os-release""")
    result = push(pi, "cable")
    pi.guest.run("umount /usr/lib/os-release")
    assert not result.succeeded and "This is Debian 12 for arm64. The package needs" in result.output
    assert pi.guest.run(SYSTEM) == pi.before


def test_what_the_appliance_would_clash_with_is_named(pi):
    pi.guest.run("""systemd-run -u own-site busybox httpd -f -p 80; ip address add 10.77.0.99/32 dev eth0
        mkdir -p /data/server""")
    pi.guest.wait("ss -Hlnt sport :80 | grep .")
    result = push(pi, "cable")
    pi.guest.run("systemctl stop own-site; ip address del 10.77.0.99/32 dev eth0; rm -r /data")
    assert not result.succeeded and pi.guest.run(SYSTEM) == pi.before
    for clash in ("Port 80 is taken by busybox", "eth0 is on 10.77.0.0/24", "/data/server exists"):
        assert clash in result.output


def test_a_run_over_the_wifi_installs_all_but_leaves_the_radio_and_the_desktop(pi):
    pi.guest.run("! command -v rfkill")
    result = push(pi, "home")
    assert result.succeeded and "At the next boot, the radio follows the settings" in result.output
    assert pi.radio_state() == "connected"
    pi.guest.run("command -v rfkill; systemctl is-active desktop; ! systemctl is-active joinstick-kiosk")
    assert "card-game" in [game["id"] for game in pi.guest.api("/api/games")]


def test_a_second_run_changes_nothing(pi):
    started = "systemctl show -P InvocationID 'joinstick-*.service' | sort"
    before = pi.guest.run(started)
    result = push(pi, "home")
    assert (result.succeeded, result.changed) == (True, 0)
    assert pi.guest.run(started) == before
    assert pi.guest.attempt(f"journalctl -b | grep -F -e '{ADMIN}' -e '7*7'") == (1, "")


def test_the_restart_comes_after_the_play_and_makes_the_appliance(pi):
    assert push(pi, "home", "-e", "joinstick_reboot=true").succeeded
    pi.guest.process.wait(PATIENCE)
    pi.guest.pull_the_plug()
    pi.boot()
    pi.guest.assert_healthy()
    assert pi.radio_state() == "unmanaged"
    pi.guest.run("systemctl is-active joinstick-kiosk; ! systemctl is-active desktop")
    pi.guest.run("for unit in avahi-daemon systemd-resolved ssh; do systemctl is-active $unit; done")
    assert "minimal" in pi.guest.run("readlink -f /usr/lib/firmware/cypress/cyfmac43455-sdio.bin")
    assert "[all]\ndtparam=i2c_arm=on" in pi.guest.run("cat /boot/firmware/config.txt")
    assert f"Admin password: {ADMIN}" in pi.guest.run("cat /boot/firmware/PASSWORDS.TXT")


def test_a_phone_plays_the_game_that_was_pushed(pi):
    phone, tv = join(pi, PHONE), join(pi, TV)
    with sync_playwright() as playwright:
        chromium = browser.launch(playwright)
        screen = browser.tv(chromium, proxy={"server": tv.proxy})
        screen.set_default_timeout(PATIENCE * 1000)
        screen.goto(f"http://{BOX}/play/card-game")
        game = screen.wait_for_selector("iframe").content_frame()
        game.wait_for_function("window.room")

        page = browser.phone(chromium, proxy={"server": phone.proxy})
        page.set_default_timeout(PATIENCE * 1000)
        page.goto(f"http://{BOX}/j/{game.evaluate('room.code')}")
        pad = PadPage(page, page.url)
        pad.view("game")
        pad.thumbs.down(1, *pad.button("a"))
        game.wait_for_function("room.input(1).buttons.a")
        chromium.close()


def test_ansible_gets_in_over_the_hotspot_and_changes_nothing(pi):
    assert reaches_sshd(pi)
    result = push(pi, "hotspot")
    assert (result.succeeded, result.changed) == (True, 0)
    assert "At the next boot, the" not in result.output.split("Say what is left to do")[-1]


def test_home_mode_gives_the_radio_back_and_the_cable_stays_the_systems(pi):
    assert push(pi, "cable", mode="home").succeeded
    pi.wait_for_home_wifi()
    pi.guest.run("! systemctl is-active joinstick-dhcpcd")
    assert "standard" in pi.guest.run("readlink -f /usr/lib/firmware/cypress/cyfmac43455-sdio.bin")


def test_a_run_by_cable_takes_the_radio_at_once_and_keeps_guests_from_sshd(pi):
    # As on Debian, which has no other firmware to wait for.
    pi.guest.run("mv /var/lib/dpkg/alternatives/cyfmac43455-sdio.bin /run")
    result = push(pi, "cable")
    pi.guest.run("mv /run/cyfmac43455-sdio.bin /var/lib/dpkg/alternatives")
    assert result.succeeded and pi.radio_state() == "unmanaged"
    join(pi, PHONE)
    assert not reaches_sshd(pi)


def test_the_owners_firewall_does_not_flush_ours_for_good(pi):
    pi.guest.run("systemctl start nftables")
    pi.guest.wait("nft list table inet joinstick")
    pi.guest.run("systemctl stop nftables")
    pi.guest.wait("nft list table inet joinstick && systemctl is-active joinstick-hostapd")


def test_undoing_over_the_hotspot_ends_cleanly_and_gives_all_back(pi):
    pi.guest.run(f"nft insert rule inet joinstick guests ip daddr {BOX} tcp dport 22 accept")
    join(pi, PHONE)
    assert pi.play("undo.yml", "hotspot").succeeded
    until(lambda: pi.guest.attempt("[ -e /var/lib/joinstick-ansible ]")[0], "the undoing")
    pi.wait_for_home_wifi()
    assert pi.guest.run(SYSTEM) == pi.before
    pi.guest.run("[ -e '/data/games/Card Game/index.html' ]; ! pgrep -u joinstick")

    again = pi.play("undo.yml", "home")
    assert (again.succeeded, again.changed) == (True, 0)

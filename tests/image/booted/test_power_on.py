"""Flash, add a game, power on, join, play."""

import http.client
import re
import socket

import pytest
from playwright.sync_api import sync_playwright

from tests.support import browser
from tests.support.image.card import PROJECT
from tests.support.image.phone import BOX, Phone
from tests.support.pad_page import PadPage

pytestmark = [pytest.mark.image, pytest.mark.timeout(1800), pytest.mark.xdist_group("uncut")]

PROBE = "connectivitycheck.gstatic.com"
ANDROID = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/140.0.0.0 Mobile Safari/537.36"


def probe(phone):
    connection = http.client.HTTPConnection(PROBE)
    connection.sock = phone.connect(PROBE)
    connection.request("GET", "/generate_204")
    with connection.getresponse() as response:
        return response.status, response.getheader("Location")


def test_a_phone_goes_from_the_wifi_password_to_a_game_on_the_card(guest):
    phone, tv = Phone(guest, 1), Phone(guest, 2).join()
    phone.associate(*guest.card.wifi())
    assert phone.take_lease().startswith("10.77.0.")
    assert probe(phone) == (302, f"http://{BOX}/welcome")

    # Chromium runs outside the guest, and all of its traffic goes through the two radios.
    with sync_playwright() as playwright:
        chromium = browser.launch(playwright)
        screen = browser.tv(chromium, proxy={"server": tv.proxy})
        screen.goto(f"http://{BOX}/play/card-game")
        game = screen.wait_for_selector("iframe").content_frame()
        game.wait_for_function("window.room")

        page = browser.phone(chromium, proxy={"server": phone.proxy}, user_agent=ANDROID)
        page.goto(f"http://{PROBE}/generate_204")
        assert page.url.startswith(f"http://{BOX}/")
        page.locator("a[href*='/welcome/join']").click()
        page.wait_for_url(f"http://{BOX}/j/{game.evaluate('room.code')}")
        pad = PadPage(page, page.url)
        pad.view("game")
        pad.thumbs.down(1, *pad.button("a"))
        pad.thumbs.down(2, *pad.stick(0))
        game.wait_for_function("room.input(1).buttons.a && room.input(1).x === 1")
        chromium.close()

    assert probe(phone) == (204, None)


def test_a_wrong_password_is_refused(guest):
    phone = Phone(guest, 3)
    phone.associate(guest.card.wifi()[0], "not the password")
    guest.wait("grep -q -e WRONG_KEY -e CTRL-EVENT-CONNECTED /run/phone3.log")
    assert "CTRL-EVENT-CONNECTED" not in guest.run("cat /run/phone3.log")


def test_no_unit_has_failed(guest):
    guest.assert_healthy()
    assert guest.api("/api/box")["notices"] == []
    assert [game["problem"] for game in guest.api("/api/games") if game["problem"]] == []
    assert "ordering cycle" not in guest.run("journalctl -b _PID=1")
    assert "Traceback" not in guest.run("journalctl -b -u 'joinstick*'")


def test_the_wifi_appears_only_after_dns_and_http_answer(guest):
    def when(unit, event):
        return int(guest.run(f"systemctl show -P {event}TimestampMonotonic joinstick-{unit}"))

    assert 0 < when("dnsmasq", "ActiveEnter") < when("hostapd", "ExecMainStart")
    assert 0 < when("server", "ActiveEnter") < when("hostapd", "ExecMainStart")


def test_python_waits_for_the_card_and_not_for_the_rest_of_the_system(guest):
    for unit in ("server", "display", "network", "secret"):
        after = set(guest.run(f"systemctl show --value -p After joinstick-{unit}").split())
        assert "card-data.service" in after
        assert not after & {"sysinit.target", "basic.target", "systemd-tmpfiles-setup.service", "tmp.mount"}


def test_each_daemon_has_its_own_user_and_a_sandbox(guest):
    users = guest.run("""for unit in server display kiosk hostapd dnsmasq avahi; do
        stat -c %U /proc/$(systemctl show -P MainPID joinstick-$unit); done""").split()
    assert len(set(users) - {"root"}) == 6
    for unit in ("server", "display"):
        guest.run(f"systemd-analyze security --threshold=25 joinstick-{unit}.service")


def test_only_the_data_partition_is_written_and_it_fills_the_card(guest):
    writable = guest.run("findmnt -rn --nofsroot -O rw -o SOURCE | grep ^/dev/ | sort -u")
    assert writable == "/dev/vda3"
    assert re.search(r"Runtime Journal \(/run/.* max 8M", guest.run("journalctl -u systemd-journald"))
    assert guest.run("ls -A /var/log/journal") == ""
    data = guest.card.partitions()[2]
    assert data.stop == guest.card.path.stat().st_size
    assert int(guest.run("df -B1 --output=size /data").split()[-1]) > 0.9 * len(data)


def test_the_image_holds_nothing_of_the_builder_and_no_identity(guest):
    guest.run("cd /run/root/card; [ ! -s etc/machine-id -a ! -e var/lib/dbus/machine-id ]")
    assert guest.run("cd /run/root/card; find data tmp root/.ssh var/log -type f 2>/dev/null || :") == ""
    assert guest.run("find /run/root/card/etc -name 'ssh_host*'") == ""
    assert guest.run("cat /run/root/card/etc/hostname") == "joinstick"
    assert set(guest.run("cut -d: -f2 /etc/shadow").split()) <= {"*", "!", "!*"}
    assert "nameserver" not in guest.run("cat /run/root/card/etc/resolv.conf")
    assert guest.run("grep -r :// /run/root/card/etc/apt/sources* || :") == ""
    traces = f"-e {PROJECT} -e .partial/" + f" -e {socket.gethostname()}" * (len(socket.gethostname()) > 9)
    assert guest.run(f"cd /run/root/card; grep -rlF {traces} etc root var/cache var/lib/[!d]* || :") == ""


def test_python_has_nothing_to_compile_at_start(guest):
    assert (
        guest.run("""cd /run/root/card/usr/lib/python3/dist-packages; python3 -IS - <<'END'
import importlib.util, pathlib
for source in pathlib.Path("appliance").rglob("*.py"):
    compiled = pathlib.Path(importlib.util.cache_from_source(source)).read_bytes()
    assert int.from_bytes(compiled[8:12], "little") == int(source.stat().st_mtime), source
print("compiled")
END""")
        == "compiled"
    )


def test_the_boot_files_say_what_debians_raspi_firmware_would(guest):
    """QEMU skips the Pi's firmware, so the measure is the script that writes these files on a real board."""
    config, _, command_line = guest.run("""unshare --mount sh -ec '
        mount -t tmpfs tmpfs /boot; touch /boot/vmlinuz-1 /boot/initrd.img-1
        ROOTPART=PARTUUID=$(blkid -o value -s PARTUUID /dev/vda2) DEB_MAINT_PARAMS=configure \
            /etc/kernel/postinst.d/z50-raspi-firmware
        cat /boot/firmware/config.txt /boot/firmware/cmdline.txt'""").rpartition("\n")

    def lines(text):
        return {line.removesuffix("-1") for line in text.splitlines() if line and not line.startswith("#")}

    assert lines(guest.card.read("config.txt").decode()) == lines(config) | {"disable_splash=1"}
    # Ours has a read-only root, no console on the TV, and the GPU's pool in each board's device tree.
    theirs = {word for word in command_line.split() if not word.startswith("console=")}
    assert theirs - set(guest.card.read("cmdline.txt").decode().split()) == {
        "rw",
        "fsck.repair=yes",
        "cma=64M",
    }

"""A full evening on one box: eight phones, crashes, gamepads, a USB stick, and the button at the end."""

import subprocess

import pytest

from tests.support import wire
from tests.support.image.card import EXTRAS
from tests.support.image.guest import PATIENCE, until
from tests.support.image.phone import Phone
from tests.support.needs import need

pytestmark = [pytest.mark.image, pytest.mark.slow, pytest.mark.timeout(1800)]


@pytest.fixture(scope="module")
def guest(shared_bench):
    return shared_bench.boot("qemu-xhci", "i6300esb", radios=10, unhurried=True)


@pytest.fixture(scope="module")
def screen(guest):
    return wire.screen(guest.server())


@pytest.fixture(scope="module")
def game(guest, screen):
    screen.send(t="party", do="start", game="card-game")
    launch = screen.expect("party", lambda party: party["launch"])["launch"]
    game = wire.Wire(guest.server(), tag=launch["tag"])
    game.send(t="create", v=1, slots=16, layout={"stick": "analog", "buttons": [{"id": "a"}]})
    game.expect("created")
    return game


def main_pid(guest, unit):
    return int(guest.run(f"systemctl show -P MainPID joinstick-{unit}"))


def crash(guest, unit):
    pid = main_pid(guest, unit)
    guest.run(f"kill -9 {pid}")
    until(lambda: main_pid(guest, unit) not in (0, pid), f"{unit} to restart")


def steer(pad, game, x):
    """Returns the slot in which the game saw it."""
    pad.send(t="input", x=x, y=0, b={})
    return game.expect("input", x=x)["slot"]


def test_eight_phones_associate_and_play_together(guest, screen, game):
    phones = [Phone(guest, number) for number in range(1, 9)]
    for phone in phones:
        phone.associate(*guest.card.wifi())
    assert len({phone.take_lease() for phone in phones}) == 8
    pads = [phone.pad(screen.code) for phone in phones]
    assert guest.run("iw dev wlan0 station dump").count("Station") == 8

    for number, pad in enumerate(pads, 1):
        pad.send(t="input", x=number / 8, y=0, b={})
    heard = [game.expect("input", lambda message: message["x"]) for _ in pads]
    assert sorted((message["slot"], message["x"]) for message in heard) == [(n, n / 8) for n in range(1, 9)]

    for number, unit in enumerate(("display", "kiosk"), 1):
        crash(guest, unit)
        assert steer(pads[0], game, -number / 4) == 1
    assert not any(message["t"] == "leave" for message in game.seen)
    for pad in pads:
        pad.close()


def test_the_hotspot_returns_when_a_daemon_is_killed(guest, screen, game):
    phone = Phone(guest, 9)
    for number, unit in enumerate(("hostapd", "dnsmasq"), 1):
        crash(guest, unit)
        phone.join()
        assert "198.51.100.1" in guest.run(phone.inside("busybox nslookup -type=a party.test"))
        pad = phone.pad(screen.code)
        assert steer(pad, game, number / 16) == pad.joined["slot"]
        pad.close()


def test_gamepads_keep_their_seats_when_plugged_back_in_another_order(guest, game):
    guest.run(
        "modprobe uinput; mkfifo /run/gamepads; python3 /boot/firmware/test/gamepads.py &>/run/pads.log &"
    )

    def order(action, port):
        guest.run(f"echo {action} {port} >/run/gamepads")

    def slot_of(port):
        """Plugs a pad in, and presses its button until it has a seat and the game hears of it."""
        order("plug", port)
        players = guest.api("/api/box")["parties"][0]["players"]
        until(
            lambda: order("press", port) or guest.api("/api/box")["parties"][0]["players"] > players,
            "the pad to join",
        )
        slot = game.expect("join")["slot"]
        order("press", port)
        game.expect("input", lambda message: message["b"].get("a"), slot=slot)
        return slot

    first, second = slot_of(1), slot_of(2)
    assert first != second
    for port, slot in ((1, first), (2, second)):
        order("unplug", port)
        game.expect("leave", slot=slot)
    assert (slot_of(2), slot_of(1)) == (second, first)

    # The browser must not see them a second time.
    groups = guest.run("grep Groups /proc/$(systemctl show -P MainPID joinstick-kiosk)/status").split()
    assert (
        guest.run("stat -c '%g %a' /dev/input/event* | sort -u")
        == guest.run("getent group input").split(":")[2] + " 660"
    )
    assert guest.run("getent group input").split(":")[2] not in groups


def test_a_usb_sticks_games_come_and_go_and_it_is_never_written(guest):
    stick = guest.folder / "stick.img"
    subprocess.run([need("mkfs.vfat"), "-C", stick, "8192"], check=True, capture_output=True)
    subprocess.run(["mmd", "-i", stick, "Games"], check=True)
    subprocess.run(["mcopy", "-s", "-i", stick, EXTRAS / "games/Card Game", "::Games/On A Stick"], check=True)
    before = stick.read_bytes()

    def on_shelf():
        return "on-a-stick" in [game["id"] for game in guest.api("/api/games")]

    for _ in range(2):
        guest.monitor("blockdev-add", **{"driver": "file", "filename": str(stick), "node-name": "stick"})
        guest.monitor("device_add", driver="usb-storage", drive="stick", id="stick")
        until(on_shelf, "the stick's game")
        guest.monitor("device_del", id="stick")
        until(lambda: not on_shelf(), "the stick's game to go")
        guest.wait("! mountpoint -q /media/usb")
        guest.monitor("blockdev-del", **{"node-name": "stick"})
    assert stick.read_bytes() == before


def test_watchdogs_cover_the_system_and_a_frozen_server(guest):
    assert guest.run("cat /sys/class/watchdog/watchdog0/state") == "active"
    code, pid = guest.api("/api/box")["parties"][0]["code"], main_pid(guest, "server")
    guest.run(f"kill -STOP {pid}")
    until(lambda: main_pid(guest, "server") not in (0, pid), "the server to restart")
    guest.wait("systemctl is-active joinstick-server")
    assert guest.api("/api/box")["parties"][0]["code"] == code


def test_holding_the_button_powers_off_cleanly(guest):
    guest.run("""modprobe gpio-sim; mount -t configfs none /sys/kernel/config
        cd /sys/kernel/config/gpio-sim; mkdir -p pi/header
        echo 28 >pi/header/num_lines; echo pinctrl-bcm2835 >pi/header/label; echo 1 >pi/live""")
    pull = "/sys/devices/platform/gpio-sim.0/gpiochip*/sim_gpio17/pull"
    guest.wait(f"grep pull-up {pull}")  # the display has found the pin
    guest.run(f"sleep 2; echo pull-down >{pull}")
    assert guest.process.wait(PATIENCE) == 0
    assert "Power down" in guest.console.read_text(errors="replace")
    data = f"{guest.card.path}?offset={guest.card.partitions()[2].start}"
    assert "needs_recovery" not in subprocess.check_output([need("dumpe2fs"), "-h", data], text=True)

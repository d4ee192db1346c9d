"""The box's own screen: a virtual 4K TV, and a sound card."""

import io
import json
import shlex

import pytest
from PIL import Image

from tests.support.browser import read_qrs
from tests.support.image.guest import until
from tests.support.image.phone import Phone
from tests.support.puppet import GAMES, pack_dots

pytestmark = [pytest.mark.image, pytest.mark.slow, pytest.mark.timeout(2400)]

TV = "bochs-display,xres=3840,yres=2160,vgamem=256M,romfile="
BLUE, GREEN, RED, DOTS = (0, 0, 255), (0, 255, 0), (255, 0, 0), (0, 64, 64)
CONNECTOR = "/sys/class/drm/card0-Virtual-1/status"


def picture(guest):
    return Image.open(io.BytesIO(guest.screenshot())).convert("RGB")


def wait_for_colour(guest, colour, x=0.6, y=0.6):
    def shows():
        screen = picture(guest)
        pixel = screen.getpixel((int(x * screen.width), int(y * screen.height)))
        return all(abs(a - b) < 4 for a, b in zip(pixel, colour, strict=True))

    until(shows, f"{colour} on the screen", 3)


def wait_for_codes(guest):
    """Until the screen shows the QR codes of the Wi-Fi and of the party, whose code it returns."""
    name, password = guest.card.wifi()
    code = guest.api("/api/box")["parties"][0]["code"]
    wanted = {f"WIFI:T:WPA;S:{name};P:{password};;", f"http://10.77.0.1/j/{code}"}
    until(lambda: set(read_qrs(guest.screenshot())) == wanted, f"{wanted} on the screen", 3)
    return code


def start(guest, pad, game):
    def playing():
        return guest.api("/api/box")["parties"][0]["game"]

    pad.send(t="party", do="quit")
    until(lambda: not playing(), "the shelf")
    # Refused for as long as the screen is not connected.
    until(lambda: playing() or pad.send(t="party", do="start", game=game), f"{game} to start", 3)


def ask_puppet(guest, code):
    """The `result` that the code sets inside the game's sandbox, or the name of its exception."""
    script = (
        "import socket, sys; s = socket.socket(socket.AF_UNIX); s.connect('/data/saves/puppet/strings');"
        "s.send(sys.argv[1].encode()); print(s.recv(65536).decode())"
    )
    return json.loads(guest.run(shlex.join(["python3", "-IS", "-c", script, code])))


def kiosk(guest, name):
    return guest.run(f"systemctl show -P {name} joinstick-kiosk")


@pytest.fixture(scope="class")
def card(shared_bench, tmp_path_factory):
    card = shared_bench.flash()
    card.copy_in(pack_dots(tmp_path_factory.mktemp("games")) / "dots.love", GAMES / "puppet", to="games")
    return card


@pytest.fixture(scope="class")
def guest(shared_bench, card):
    """Booted with the TV unplugged."""
    devices = TV, "intel-hda", "hda-output,audiodev=speaker"
    return shared_bench.boot(*devices, card=card, radios=2, memory="2G", kernel_arguments="video=Virtual-1:d")


@pytest.fixture(scope="class")
def pad(guest):
    guest.run(f"echo detect >{CONNECTOR}")
    return Phone(guest, 1).join().pad(wait_for_codes(guest))


class TestAnEvening:
    """One boot, in this order."""

    def test_the_launcher_appears_at_1080p_when_a_tv_is_plugged_in(self, guest):
        assert guest.attempt("pgrep cage")[0] == 1
        guest.run(f"echo detect >{CONNECTOR}")
        wait_for_codes(guest)
        assert picture(guest).size == (1920, 1080)

    def test_a_phone_starts_a_game_and_plays_it_with_sound_and_no_cursor(self, guest, pad):
        start(guest, pad, "card-game")
        wait_for_colour(guest, BLUE)
        pad.expect("joined", view="game")
        pad.send(t="input", x=0, y=0, b={"a": True})
        until(lambda: picture(guest).getcolors() == [(1920 * 1080, GREEN)], "nothing but the game", 3)
        until(lambda: (guest.folder / "sound.wav").read_bytes()[44:].strip(b"\0"), "the game's tone", 3)
        guest.assert_healthy()

    def test_a_native_game_takes_the_screen_and_gives_it_back(self, guest, pad):
        start(guest, pad, "dots")
        wait_for_colour(guest, DOTS, x=0.02, y=0.02)
        guest.wait("[ -s /data/saves/dots/.local/share/love/dots/state.txt ]")
        pad.send(t="party", do="quit")
        wait_for_codes(guest)

    def test_a_native_game_has_only_its_own_files_and_no_network(self, guest, pad):
        start(guest, pad, "puppet")
        guest.wait("[ -S /data/saves/puppet/strings ]")
        assert 61184 <= ask_puppet(guest, "result = os.getuid()") <= 65519  # systemd's throwaway users
        assert ask_puppet(guest, "result = socket.if_nameindex()") == [[1, "lo"]]
        assert ask_puppet(guest, "socket.create_connection(('127.0.0.1', 80))") == "ConnectionRefusedError"
        for path in ("/boot/firmware/PASSWORDS.TXT", "/data/server", "/run/joinstick", "/run/root/card"):
            assert ask_puppet(guest, f"os.stat({path!r})") == "FileNotFoundError"
        pad.send(t="party", do="quit")
        guest.wait("! systemctl is-active joinstick-game@puppet")
        refusal = guest.attempt("runuser -u joinstick -- systemctl --no-ask-password stop joinstick-hostapd")
        assert refusal[0] != 0 and "authentication" in refusal[1]

    def test_a_crashed_or_frozen_browser_returns_to_the_same_party(self, guest, pad):
        code = wait_for_codes(guest)
        for fault in ("-KILL", "-STOP"):
            guest.wait("[ $(systemctl show -P WatchdogUSec joinstick-kiosk) = 45s ]")
            before = kiosk(guest, "InvocationID")
            guest.run(f"kill {fault} $(pgrep -f 'chromium.*--type=[r]enderer')")
            until(lambda before=before: kiosk(guest, "InvocationID") not in ("", before), "a restart")
            assert wait_for_codes(guest) == code

    def test_saves_outlive_a_pulled_plug_and_720p_is_a_setting(self, shared_bench, card, guest):
        guest.pull_the_plug()
        card.write("joinstick.ini", b"hdmi_resolution = 720p\r\n")
        # Every real TV offers 720p, but QEMU's has to be given it. It still prefers 4K.
        guest = shared_bench.boot(TV, card=card, radios=2, kernel_arguments="video=Virtual-1:1280x720")
        code = wait_for_codes(guest)
        assert picture(guest).size == (1280, 720)
        start(guest, Phone(guest, 1).join().pad(code), "card-game")
        wait_for_colour(guest, RED, x=0.15, y=0.15)
        guest.pull_the_plug()


def test_a_board_with_little_memory_shows_the_codes_without_a_browser(bench):
    guest = bench.boot("bochs-display,xres=1280,yres=720,romfile=", memory="512M")
    wait_for_codes(guest)
    assert guest.run("systemctl show -P ConditionResult joinstick-kiosk") == "no"
    guest.assert_healthy()

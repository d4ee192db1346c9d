"""The box's own screen: a virtual 4K TV, and a sound card."""

import io
import zipfile

import pytest
from PIL import Image

from tests.support.browser import read_qrs
from tests.support.image.card import PROJECT
from tests.support.image.guest import until
from tests.support.image.phone import Phone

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


def start(pad, game):
    pad.send(t="party", do="start", game=game)
    pad.expect("joined", view="game")


def restarts(guest):
    return int(guest.run("systemctl show -P NRestarts joinstick-kiosk"))


def test_an_evening_on_a_tv_that_is_plugged_in_late(bench, tmp_path):
    card = bench.flash()
    with zipfile.ZipFile(tmp_path / "dots.love", "w") as love:
        for file in (PROJECT / "tests/gamenight/games/dots").iterdir():
            love.write(file, file.name)
    card.copy_in(tmp_path / "dots.love", to="games")
    guest = bench.boot(
        TV, "virtio-sound-pci,audiodev=speaker,streams=1",
        card=card, radios=2, memory="2G", kernel_arguments="video=Virtual-1:d",
    )  # fmt: skip
    assert guest.attempt("pgrep cage")[0] == 1, "no browser runs without a screen"
    guest.run(f"echo detect >{CONNECTOR}")
    code = wait_for_codes(guest)
    assert picture(guest).size == (1920, 1080)

    pad = Phone(guest, 1).join().pad(code)
    start(pad, "card-game")
    wait_for_colour(guest, BLUE)
    pad.send(t="input", x=0, y=0, buttons={"a": True})
    wait_for_colour(guest, GREEN)
    assert picture(guest).crop((700, 300, 1200, 800)).getcolors() == [(250000, GREEN)], "a cursor or a dialog"
    until(lambda: any((guest.folder / "sound.wav").read_bytes()[-4096:]), "the game's tone")
    guest.assert_healthy()

    pad.send(t="party", do="quit")
    start(pad, "dots")
    wait_for_colour(guest, DOTS, x=0.02, y=0.02)
    user = guest.run("stat -c %u /proc/$(pgrep -n love)")
    assert 61184 <= int(user) <= 65519, "a native game has a throwaway user"
    pad.send(t="party", do="quit")
    wait_for_codes(guest)

    guest.run("kill -9 $(pgrep -o -x chromium)")
    until(lambda: restarts(guest) == 1, "the kiosk to restart after a crash")
    assert wait_for_codes(guest) == code
    guest.wait("[ $(systemctl show -P WatchdogUSec joinstick-kiosk) = 45s ]")
    guest.run("kill -STOP $(pgrep -f 'chromium.*--type=[r]enderer')")
    until(lambda: restarts(guest) == 2, "the kiosk to restart after a freeze")
    assert wait_for_codes(guest) == code

    # The plug is pulled, and the owner sets 720p before the next party.
    guest.pull_the_plug()
    card.write("joinstick.ini", b"hdmi_resolution = 720p\r\n")
    guest = bench.boot(TV, card=card, radios=2, memory="1G")
    code = wait_for_codes(guest)
    assert picture(guest).size == (1280, 720)
    start(Phone(guest, 1).join().pad(code), "card-game")
    wait_for_colour(guest, RED, x=0.15, y=0.15)


def test_a_board_with_little_memory_shows_the_codes_without_a_browser(bench):
    guest = bench.boot("bochs-display,xres=1280,yres=720,romfile=", memory="512M")
    wait_for_codes(guest)
    assert guest.run("systemctl show -P ConditionResult joinstick-kiosk") == "no"
    guest.assert_healthy()

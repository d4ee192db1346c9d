"""`joinstick display` as a process, beside the real server."""

import os
import signal
import subprocess
import sys

import pytest
from PIL import Image

from appliance.display import layout, pages, preview
from tests.support import wire
from tests.support.display import DisplayProcess
from tests.support.lettering import says
from tests.support.oled import read_qr
from tests.support.statuses import table


def command(data, *flags):
    return [sys.executable, "-m", "appliance", "display", "--data", data, *flags]


def from_half_blocks(lines):
    picture = Image.new("1", (len(lines[0]), 2 * len(lines)))
    picture.putdata([255 * (cell in lit) for line in lines for lit in ("▀█", "▄█") for cell in line])
    return picture


def test_it_follows_the_server_through_a_join_and_a_crash_and_goes_dark_at_the_end(serve):
    server = serve()
    code = wire.screen(server).code
    with DisplayProcess(server.data) as display:
        display.wait_for(lambda picture: read_qr(picture) == f"{server.url}/j/{code}")
        wire.pad(server, code)
        display.wait_for(lambda picture: says(picture, "1 of 16"))

        seen = len(display.drawn)
        server.kill()
        display.wait_for(lambda picture: says(picture, "Starting…"), seen)
        seen = len(display.drawn)
        server.start()
        display.wait_for(lambda picture: read_qr(picture) == f"{server.url}/j/{code}", seen)
    assert display.process.returncode == 0 and not display.panel.is_on


def test_killing_or_freezing_the_display_drops_no_input(serve):
    server = serve()
    game = wire.Wire(server)
    game.send(t="create", v=1)
    code = game.expect("created")["room"]
    with DisplayProcess(server.data) as display:
        display.wait_for(read_qr)
        player = wire.pad(server, code)
        for number in range(300):
            player.send(t="input", x=number / 1000, y=0)
            if number % 100 == 50:
                display.process.send_signal(signal.SIGSTOP if number == 50 else signal.SIGKILL)
                wire.pad(server, code).close()  # news for a display that no longer listens
        assert [game.expect("input", slot=1)["x"] for _ in range(300)] == [n / 1000 for n in range(300)]


def test_png_and_preview_have_the_panels_pixels(serve, tmp_path):
    server = serve()
    code = wire.screen(server).code
    subprocess.run(command(server.data, "--png", tmp_path / "page.png"), check=True)
    saved = Image.open(tmp_path / "page.png")
    assert read_qr(saved) == f"{server.url}/j/{code}"

    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "env": os.environ | {"COLUMNS": "128"}}
    with subprocess.Popen(command(server.data, "--preview"), encoding="utf-8", **pipes) as process:

        def next_page():
            return from_half_blocks([process.stdout.readline().rstrip("\n") for _ in range(33)][:32])

        try:
            while next_page().tobytes() != saved.tobytes():
                pass
            print(file=process.stdin, flush=True)
            assert says(next_page(), "In its browser, open")
        finally:
            process.terminate()


def test_a_bad_settings_line_is_the_first_page(serve, tmp_path):
    (tmp_path / "joinstick.ini").write_text("display_height = 32\ndisplay = purple\n")
    flags = ["--settings", tmp_path / "joinstick.ini", "--png", tmp_path / "page.png"]
    subprocess.run(command(serve().data, *flags), check=True)
    saved = Image.open(tmp_path / "page.png")
    assert saved.size == (128, 32) and says(saved, "joinstick.ini line 2:")


@pytest.mark.parametrize("has_server", [False, True])
def test_png_says_why_it_has_nothing_to_save(serve, tmp_path, has_server):
    flags = ["--png", tmp_path / "page.png", "--page", "wifi"]
    done = subprocess.run(
        command(serve().data if has_server else tmp_path, *flags), capture_output=True, text=True
    )
    assert done.returncode == 1 and not (tmp_path / "page.png").exists()
    assert done.stderr.startswith("There is no wifi page" if has_server else "No server is running")


def test_a_narrow_terminal_still_gets_every_pixel():
    picture = layout.draw(layout.sheets(pages.JoinPage(table()), 64)[0], 64)
    lines = preview.as_text(picture, 80)
    assert (len(lines[0]), len(lines)) == (64, 16)
    assert sum((ord(cell) - 0x2800).bit_count() for cell in "".join(lines)) == picture.histogram()[255]

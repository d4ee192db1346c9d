"""The same image on QEMU's Raspberry Pi 3: the Pi's own SD and I2C drivers, and an OLED on the header."""

import re

import pytest

from tests.support.image.guest import pi3, until
from tests.support.oled import Controller, read_qr

pytestmark = [pytest.mark.image, pytest.mark.timeout(1800), pytest.mark.xdist_group("uncut")]


def pictures(trace):
    panel = Controller()
    for transfer in re.findall(r"start\(addr:0x3c\)(.*?)finish", trace.read_text(), re.DOTALL):
        panel.i2c_write([int(byte, 16) for byte in re.findall(r"data:0x(\w+)", transfer)])
    return panel.frames


def test_the_server_runs_and_the_oled_shows_its_qr(bench):
    guest = bench.boot(machine=pi3)
    box = guest.api("/api/box")
    # This board has no radio, and the box says so.
    assert [notice["text"][:8] for notice in box["notices"]] == ["No Wi-Fi"]

    def join_codes():
        return [text for text in map(read_qr, pictures(guest.folder / "i2c.trace")) if text]

    assert (
        until(join_codes, "a QR code on the OLED", 3)[-1] == f"{box['address']}/j/{box['parties'][0]['code']}"
    )
    guest.assert_healthy()
    # With no ssh_key there is no way in, on any kind of socket.
    assert not re.search(r":22\s|ssh", guest.run("ss -Hlnp; systemctl list-sockets; ls /data"))

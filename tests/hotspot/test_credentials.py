import shutil
import subprocess
import sys

import pytest
import segno

from appliance.hotspot import credentials
from appliance.hotspot.state import Credentials
from tests.support.needs import need


@pytest.fixture
def pi(pi):
    pi.plug("wlan0")
    return pi


def test_each_card_gets_its_own_password_in_a_qr_that_fits_the_oled():
    made = [credentials.generate() for _ in range(50)]
    assert len({wifi.password for wifi in made}) == 50
    assert segno.make(made[0].qr, error="L", micro=False).version <= 3


def test_the_qr_escapes_what_a_scanner_would_take_for_syntax():
    assert Credentials('a;b,"c"', "d:e\\f #é").qr == r"WIFI:T:WPA;S:a\;b\,\"c\";P:d\:e\\f #é;;"


@pytest.mark.parametrize("lost", ["nothing", "data", "note", "stored text"])
def test_the_password_stays_the_same(pi, lost):
    first = pi.boot().wifi
    if lost == "data":
        shutil.rmtree(pi.data)
    elif lost == "note":
        pi.note.unlink()
    elif lost == "stored text":
        (pi.data / "wifi.json").write_bytes(b'{"wifi": {"name": "\xff')
    assert pi.boot().wifi == first


def test_an_unwritable_data_folder_does_not_stop_the_hotspot(pi):
    pi.data.write_text("not a folder")
    assert pi.boot().wifi == pi.boot().wifi is not None


def test_the_note_follows_the_settings_and_keeps_its_size(pi):
    made = pi.boot().wifi
    pi.boot(f"wifi_name = {'é' * 16}\nwifi_password = {'x' * 63}")
    assert f"Wi-Fi name: {'é' * 16}\r\nWi-Fi password: {'x' * 63}\r\n".encode() in pi.note.read_bytes()
    assert pi.note.stat().st_size == 512
    assert pi.boot("wifi_password = short").wifi == made
    assert made.password in pi.note.read_text()


def test_the_notes_sector_is_found_under_a_read_only_mount(tmp_path):
    """Writing there is left to the image's boot test: some kernels refuse writes to a mounted device."""
    mkfs = need("mkfs.ext2", "unshare", root=True)
    for folder in ("files", "mounted"):
        (tmp_path / folder).mkdir()
    text = b"the note".ljust(512)
    (tmp_path / "files/PASSWORDS.TXT").write_bytes(text)
    subprocess.run([mkfs, "-q", "-d", "files", "card", "1M"], cwd=tmp_path, check=True)
    locate = "import sys; from appliance.hotspot.credentials import *; print(*locate(Path(sys.argv[1])))"
    script = 'mount -o loop,ro "$0/card" "$0/mounted" && "$1" -c "$2" "$0/mounted/PASSWORDS.TXT"'
    command = ["unshare", "--mount", "sh", "-c", script, tmp_path, sys.executable, locate]
    device, offset = subprocess.check_output(command, text=True).split()
    assert device.startswith("/dev/loop")
    assert int(offset) == (tmp_path / "card").read_bytes().index(text)

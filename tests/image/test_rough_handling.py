"""A move to a new card, and a damaged card."""

import hashlib
import random
import subprocess

import pytest

from tests.support.admin import PAGE, zipped
from tests.support.image.guest import PATIENCE, until
from tests.support.image.owner import sign_in, unpacked, wait_for_rest
from tests.support.image.phone import Phone
from tests.support.needs import need

pytestmark = [pytest.mark.image, pytest.mark.slow, pytest.mark.timeout(2400)]


def assert_a_phone_can_join(guest):
    assert Phone(guest, 1).join().pad(guest.api("/api/box")["parties"][0]["code"]).joined["slot"] == 1
    guest.assert_healthy()


def notices(guest):
    return " ".join(notice["text"] for notice in guest.api("/api/box")["notices"])


def test_a_backup_from_one_card_restores_on_a_fresh_one_and_compares_equal(bench):
    def ask_for(action, last_words):
        owner.ask("POST", f"power/{action}")
        assert guest.process.wait(PATIENCE) == 0
        assert last_words in guest.console.read_text(errors="replace")

    def boot(card):
        card.set_ssh_key()
        guest = bench.boot(card=card, radios=2, unhurried=True)
        return guest, sign_in(guest), guest.run("ssh-keygen -yf /data/ssh/host_key")

    old = bench.flash()
    old.write("games/only here.html", PAGE % b"Only here")
    guest, owner, old_host_key = boot(old)
    Phone(guest, 1).join().pad(guest.api("/api/box")["parties"][0]["code"]).close()
    owner.upload("pong.zip", zipped())
    owner.ask("PUT", "games/pong/hidden", {"hidden": True})
    owner.ask("PUT", "settings", {"admin_password": "moves along"})
    guest.run("""cd /data; mkdir -p saves/dots/a kiosk/Default/IndexedDB
        echo 1 >saves/dots/a/level; echo 2 >kiosk/Default/IndexedDB/score; chown -R joinstick-kiosk kiosk""")
    backup = owner.backup()
    parts = {"games/only here.html", "games/pong.zip", "records/hidden.json", "saves/native/dots/a/level"}
    assert parts | {"saves/screen/IndexedDB/score"} <= set(unpacked(backup))
    ask_for("reboot", "Restarting system")

    guest, owner, host_key = boot(bench.flash())
    assert host_key != old_host_key
    assert guest.card.wifi() != old.wifi()
    owner.ask("POST", "restore", backup)
    until(lambda: guest.card.wifi() == old.wifi(), "the old card's Wi-Fi")
    wait_for_rest(guest)
    assert guest.card.noted()["Admin password"] == "moves along"
    owner = sign_in(guest)
    assert unpacked(owner.backup()) == unpacked(backup)
    assert guest.run("find /data/kiosk ! -user joinstick-kiosk") == ""
    assert_a_phone_can_join(guest)
    ask_for("poweroff", "Power down")


def test_a_damaged_data_partition_is_left_alone_and_the_party_runs(bench):
    card = bench.flash()
    guest = bench.boot(card=card, unhurried=True)
    wifi, machine = card.wifi(), guest.run("cat /etc/machine-id")
    guest.pull_the_plug()
    data = card.partitions()[2]

    def digest():
        with card.path.open("rb") as file:
            file.seek(data.start)
            return hashlib.file_digest(file, "sha1").digest()

    with card.path.open("r+b") as file:
        file.seek(data.start)
        file.write(random.Random(1).randbytes(65536))
    before = digest()
    guest = bench.boot(card=card, radios=2, unhurried=True)
    assert_a_phone_can_join(guest)
    assert "storage is damaged" in notices(guest)
    assert card.wifi() == wifi
    assert guest.run("cat /etc/machine-id") != machine
    guest.run("sync")
    assert digest() == before


def test_with_no_data_partition_the_party_runs(bench):
    card = bench.flash()
    subprocess.run([need("sfdisk"), "-q", "--delete", card.path, "3"], check=True)
    guest = bench.boot(card=card, radios=2, unhurried=True)
    assert_a_phone_can_join(guest)
    assert "storage is missing" in notices(guest)

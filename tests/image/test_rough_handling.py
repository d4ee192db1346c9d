"""Pulled plugs, a damaged card, and a box that is moved to a home network."""

import hashlib
import random
import subprocess
import time

import pytest

from tests.support.image.guest import until
from tests.support.image.phone import Phone
from tests.support.needs import need

pytestmark = [pytest.mark.image, pytest.mark.slow, pytest.mark.timeout(2400)]


def assert_a_phone_can_join(guest):
    assert Phone(guest, 1).join().pad(guest.api("/api/box")["parties"][0]["code"]).joined["slot"] == 1
    guest.assert_healthy()


def notices(guest):
    return " ".join(notice["text"] for notice in guest.api("/api/box")["notices"])


def test_a_first_boot_that_is_cut_again_and_again_finishes(bench):
    card, chance = bench.flash(), random.Random(7)
    for step in ("card-data", "joinstick-network", "card-grow"):
        guest = bench.power_on(card, kernel_arguments="systemd.show_status=1 systemd.status_unit_format=name")

        def has_begun(log=guest.console, step=step):
            return log.exists() and step in log.read_text(errors="replace")

        until(has_begun, step, 0.05)
        time.sleep(chance.uniform(0, 2))
        guest.pull_the_plug()
        guest.console.unlink()

    guest = bench.boot(card=card, radios=2)
    assert_a_phone_can_join(guest)
    assert notices(guest) == ""
    assert int(guest.run("df -B1 --output=size /data").split()[-1]) > 0.9 * len(card.partitions()[2]) > 5e8


def test_a_damaged_data_partition_is_left_alone_and_the_party_runs(bench):
    card = bench.flash()
    guest = bench.boot(card=card)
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
    guest = bench.boot(card=card, radios=2)
    assert_a_phone_can_join(guest)
    assert "storage is damaged" in notices(guest)
    assert card.wifi() == wifi
    assert guest.run("cat /etc/machine-id") != machine
    guest.run("sync")
    assert digest() == before


def test_with_no_data_partition_the_party_runs(bench):
    card = bench.flash()
    subprocess.run([need("sfdisk"), "-q", "--delete", card.path, "3"], check=True)
    guest = bench.boot(card=card, radios=2)
    assert_a_phone_can_join(guest)
    assert "storage is missing" in notices(guest)


def test_home_mode_takes_an_address_by_cable(bench):
    card = bench.flash()
    card.write("joinstick.ini", b"mode = home\r\n")
    guest = bench.boot(card=card)
    until(lambda: guest.api("/api/box")["address"] == "http://10.0.2.15", "the cable's address")
    assert guest.attempt("systemctl is-active joinstick-hostapd")[1] == "inactive"
    guest.assert_healthy()

"""What only a real Pi's firmware reads, checked without booting."""

import subprocess

import pytest

from tests.support.image.card import BUILT, PROJECT

pytestmark = [pytest.mark.image, pytest.mark.xdist_group("uncut")]

OLDER = ["2837-rpi-3-b", "2837-rpi-3-b-plus", "2837-rpi-zero-2-w", "2711-rpi-4-b", "2711-rpi-400"]


@pytest.fixture(scope="module")
def card(shared_bench):
    return shared_bench.flash()


def get(tree, node, name, kind="s"):
    return subprocess.check_output(["fdtget", "-t", kind, tree, node, name], text=True).strip()


def labelled(tree, label):
    return get(tree, "/__symbols__", label)


def test_the_card_has_the_layout_that_owners_are_promised(card):
    first, _, data = card.partitions()
    assert len(first) == 2 << 30
    assert data.stop < 3.7e9, "a 4 GB card must hold the image"
    assert "JOINSTICK" in subprocess.check_output(
        ["mlabel", "-s", "-i", f"{card.path}@@{first.start}"], text=True
    )
    assert len(card.read("PASSWORDS.TXT")) == 512
    assert b"format" in card.read("START-HERE.html")
    shipped = (PROJECT / "appliance/hotspot/joinstick.ini").read_bytes()
    assert card.read("joinstick.ini").splitlines() == shipped.splitlines()
    for name in ("bootcode.bin", "start.elf", "fixup.dat", "start4.elf", "fixup4.dat", "initrd.img"):
        assert card.read(name)
    assert card.read("vmlinuz")[56:60] == b"ARM\x64", "the firmware starts a plain arm64 kernel"
    assert card.read("cmdline.txt").count(b"\n") == 1


@pytest.mark.parametrize("board", OLDER)
def test_the_header_has_i2c_and_spi(card, board):
    tree = card.copy_out(f"bcm{board}.dtb")
    assert get(tree, get(tree, "/aliases", "i2c1"), "status") == "okay"
    assert get(tree, labelled(tree, "spi"), "status") == "okay"
    assert get(tree, labelled(tree, "spi") + "/oled@0", "reg", "u") == "0"


def test_the_pi_5_has_i2c_on_its_header(card):
    tree = card.copy_out("bcm2712-rpi-5-b.dtb")
    bus, pins = labelled(tree, "rp1_i2c1"), labelled(tree, "header_i2c")
    assert get(tree, bus, "status") == "okay"
    assert get(tree, bus, "pinctrl-0", "u") == get(tree, pins, "phandle", "u")
    assert get(tree, pins, "groups") == "i2c1_0"


def test_the_overlay_for_the_later_pi_5_chip_gives_debians_tree_for_it(card):
    def settings(tree):
        text = subprocess.check_output(["dtc", "-q", "-s", "-O", "dts", tree], text=True)
        names = ("model =", "raspberrypi,5-model-b", "gpio-line-names")
        return [line for line in text.splitlines() if not any(name in line for name in names)]

    tree, later = card.copy_out("bcm2712-rpi-5-b.dtb"), card.copy_out("bcm2712-d-rpi-5-b.dtb")
    subprocess.run(
        ["fdtoverlay", "-i", tree, "-o", tree, card.copy_out("overlays/bcm2712d0.dtbo")], check=True
    )
    assert settings(tree) == settings(later)


@pytest.mark.usefixtures("card")
def test_the_list_names_a_licence_for_every_package():
    rows = [line.split("\t") for line in (BUILT / "packages.tsv").read_text().splitlines()]
    licences = {row[0]: row[3].partition(" (as worded in ")[0] for row in rows}
    assert [package for package, names in licences.items() if not names] == []
    assert (licences["joinstick"], licences["picows"], licences["busybox"]) == ("MIT", "MIT", "GPL-2")

"""Outside the image, the radio is NetworkManager's except while the box uses it."""

import shutil

import pytest

BORROW, GIVE_BACK = "nmcli device set wlan0 managed no", "nmcli device set wlan0 managed yes"


@pytest.fixture
def pi(pi):
    shutil.copy(pi.bin / "iw", pi.bin / "nmcli")
    pi.write("run/NetworkManager/resolv.conf", "")
    pi.plug("wlan0")
    return pi


def asked(pi):
    return [call for call in pi.calls if call.startswith("nmcli")]


def test_the_radio_is_borrowed_before_it_is_touched_and_kept_through_new_settings(pi):
    pi.boot()
    assert pi.calls.index(BORROW) < pi.calls.index("ip address flush dev wlan0")
    pi.boot("mode = home\nhome_wifi_name = Home\nhome_wifi_password = password")
    pi.boot("mode = quiet")
    assert set(asked(pi)) == {BORROW}


def test_home_mode_leaves_the_owners_wifi_alone(pi):
    pi.boot("mode = home")
    pi.boot("mode = home")
    assert [call for call in pi.calls if "wlan0" in call] == []


@pytest.mark.parametrize("before", ["", "mode = home\nhome_wifi_name = Home\nhome_wifi_password = password"])
def test_home_mode_gives_the_radio_back(pi, before):
    pi.boot(before)
    pi.boot("mode = home")
    assert asked(pi) == [BORROW, GIVE_BACK]


def test_an_adapter_frees_the_built_in_radio(pi):
    pi.boot()
    pi.plug("wlan1", bus="usb")
    pi.boot()
    assert asked(pi) == [BORROW, "nmcli device set wlan1 managed no", GIVE_BACK]


def test_the_image_has_nobody_to_ask(pi):
    shutil.rmtree(pi.root / "run/NetworkManager")
    pi.boot()
    assert asked(pi) == []

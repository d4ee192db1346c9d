import json

import pytest

from appliance.hotspot import state
from appliance.hotspot.watch import PATIENCE, Watch

RESTART = "systemctl restart joinstick-network.service"
HOME = "mode = home\nhome_wifi_name = Home\nhome_wifi_password = long enough"
LEASED = [{"ifname": "wlan0", "operstate": "UP", "addr_info": [{"local": "192.168.1.7"}]}]


@pytest.fixture
def watch(pi):
    return Watch(pi.system)


def air(pi):
    return state.read(pi.system.run_folder / state.AIR_FILE, state.Air)


def test_a_radio_that_comes_after_boot_gets_the_hotspot(pi, watch):
    pi.boot()
    watch.look(0)
    assert RESTART not in pi.calls
    pi.plug("wlan0")
    watch.look(1)
    assert pi.boot().mode == "hotspot"
    watch.look(2)
    assert pi.calls.count(RESTART) == 1


def test_only_a_better_radio_or_a_lost_one_interrupts_the_party(pi, watch):
    pi.plug("wlan0")
    pi.boot()
    for number in range(1, 12):
        pi.plug(f"wlan{number}")
    watch.look(0)
    assert RESTART not in pi.calls
    pi.plug("wlan12", "mt76x2u", "usb")
    watch.look(1)
    assert (pi.calls.count(RESTART), pi.boot().interface) == (1, "wlan12")
    assert "ip address flush dev wlan0" in pi.calls[pi.calls.index(RESTART) :]
    pi.unplug("wlan12")
    watch.look(2)
    assert (pi.calls.count(RESTART), pi.boot().interface) == (2, "wlan0")


def test_stations_are_reported_as_they_come_and_go(pi, watch):
    pi.plug("wlan0")
    pi.boot()
    for macs in (("02:00:00:00:00:0a", "02:00:00:00:00:0b"), ("02:00:00:00:00:0b",)):
        pi.associate(macs)
        watch.look(0)
        assert air(pi) == state.Air(macs)


def test_a_hotspot_that_never_comes_on_the_air_is_reported(pi, watch):
    pi.plug("wlan0")
    pi.boot()
    pi.write("info", "Interface wlan0\n\ttype managed\n")
    watch.look(0)
    assert air(pi).trouble is None
    watch.look(PATIENCE)
    assert "does not start" in air(pi).trouble


def test_the_box_stays_at_home_through_a_short_gap_and_falls_back_after_a_long_one(pi, watch):
    pi.plug("wlan0")
    pi.boot(HOME)
    watch.look(0)
    assert "Looking for" in air(pi).trouble
    pi.write("addresses", json.dumps(LEASED))
    watch.look(PATIENCE)
    assert air(pi).trouble is None
    pi.write("addresses", json.dumps([LEASED[0] | {"operstate": "DOWN"}]))
    watch.look(100)
    watch.look(99 + PATIENCE)
    assert RESTART not in pi.calls
    watch.look(100 + PATIENCE)
    assert RESTART in pi.calls

    network = pi.boot(HOME)
    assert (network.mode, pi.daemons) == ("hotspot", {"hostapd", "dnsmasq", "dhcpcd"})
    assert "home network could not be joined" in network.problems[0]
    assert "wlan0" not in (pi.root / "run/dhcpcd.conf").read_text()
    assert pi.boot(HOME).mode == "home"  # as after the settings were mended

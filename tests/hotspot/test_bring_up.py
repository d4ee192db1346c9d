import random
import threading

import pytest

from appliance.hotspot import channel
from tests.hotspot.board import PHY_INFO, scan

HOME = "mode = home\nhome_wifi_name = IEEE\nhome_wifi_password = password"
IEEE_KEY = "f42c6fc52df0ebef9ebb4b90b38a5f902e83fe1b135a70e23aed762e9710a12e"  # 802.11's test vector


def test_the_radio_is_unblocked_and_awake_under_the_worlds_rules(pi):
    pi.plug("wlan0")
    network = pi.boot()
    assert (network.mode, network.address, network.problems) == ("hotspot", "10.77.0.1", ())
    assert pi.daemons == {"hostapd", "dnsmasq"}
    assert pi.calls.index("rfkill unblock wlan") < pi.calls.index("ip link set wlan0 up")
    assert {"iw dev wlan0 set power_save off", "iw reg set 00"} <= set(pi.calls)
    assert "country_code" not in pi.hostapd


def test_secrets_are_not_for_everyone_to_read(pi):
    pi.plug("wlan0")
    pi.boot()
    for path in (pi.root / "run/hostapd.conf", pi.root / "run/network.json", pi.data / "wifi.json"):
        assert path.stat().st_mode & 0o007 == 0


def test_any_settings_give_wpa2_without_pmf_on_a_fixed_legal_channel(pi):
    pi.plug("wlan0")
    choices = {
        "wifi_name": ["", "a\\nwpa=0", "é" * 17, "#;\"' x"],
        "wifi_password": ["", "none", "short", "x" * 64, "a" * 64, "long enough"],
        "country": ["", "DE", "Germany"],
        "band": ["", "5", "6"],
        "mode": ["", "quiet", "open"],
    }
    draw = random.Random(1)
    for _ in range(20):
        network = pi.boot("\n".join(f"{key} = {draw.choice(values)}" for key, values in choices.items()))
        config = pi.hostapd
        security = [config[key] for key in ("wpa", "wpa_key_mgmt", "rsn_pairwise", "ieee80211w")]
        assert security == ["2", "WPA-PSK", "CCMP", "0"]
        assert len(network.wifi.password) >= 8
        assert bytes.fromhex(config["ssid2"]).decode() == network.wifi.name
        legal = {"g1", "g6", "g11"} | ({"a36", "a44"} if "country_code" in config else set())
        assert config["hw_mode"] + config["channel"] in legal


def test_the_key_is_derived_as_the_standard_says(pi):
    pi.plug("wlan0")
    pi.boot("wifi_name = IEEE\nwifi_password = password")
    assert pi.hostapd["wpa_psk"] == IEEE_KEY


@pytest.mark.parametrize(
    ("settings", "neighbours", "expected"),
    [
        ("", [(2412, -50), (2437, -60)], 11),
        ("", [(2412, -40), (2437, -88), (2462, -40)], 6),
        ("", [(2422, -40), (2452, -40), (2462, -80)], 1),
        ("country = JP", [(2412, -50), (2437, -50), (2462, -55)], 11),
        ("country = DE\nband = 5", [(5180, -60), (2412, -30)], 44),
    ],
)
def test_the_quietest_channel_is_picked(pi, settings, neighbours, expected):
    pi.plug("wlan0")
    pi.write("scan", scan(*neighbours))
    assert pi.boot(settings).channel == int(pi.hostapd["channel"]) == expected


def test_a_failed_scan_still_gives_a_hotspot(pi):
    pi.plug("wlan0")
    (pi.root / "scan").unlink()
    assert pi.boot().channel == 1


def test_a_radio_without_5_ghz_says_so_and_uses_2_4(pi):
    pi.plug("wlan0", info=PHY_INFO.partition("\tBand 2")[0])
    network = pi.boot("country = DE\nband = 5")
    assert network.channel == 1
    assert "5 GHz is not available" in network.problems[0]


def test_an_unknown_country_keeps_to_the_worlds_rules(pi, monkeypatch):
    monkeypatch.setattr(channel.time, "sleep", lambda seconds: None)
    pi.plug("wlan0")
    network = pi.boot("country = XX\nband = 5")
    assert "country" in network.problems[0]
    assert (network.channel, pi.hostapd.get("country_code")) == (1, None)


def test_a_usb_adapter_is_preferred_if_it_can_be_an_access_point(pi):
    pi.plug("wlan0")
    pi.plug("wlan1", "r8188eu", "usb", info=PHY_INFO.replace("* AP\n", "* AP/VLAN\n"))
    assert pi.boot().interface == "wlan0"
    pi.plug("wlan2", "mt76x2u", "usb")
    assert pi.boot().interface == pi.hostapd["interface"] == "wlan2"


@pytest.mark.parametrize(
    ("board", "firmware", "driver", "places"),
    [
        ("4-model-b", "standard", "brcmfmac", 7),
        ("4-model-b", "minimal", "brcmfmac", 19),
        ("3-model-b-plus", "minimal", "brcmfmac", 19),
        ("400", "minimal", "brcmfmac", 7),
        ("3-model-b", "minimal", "brcmfmac", 10),
        ("model-zero-2-w", "minimal", "brcmfmac", 10),
        ("4-model-b", "minimal", "mt7921u", 12),
        ("4-model-b", "minimal", "mt76x2u", None),
    ],
)
def test_each_radio_gets_its_cap(pi, board, firmware, driver, places):
    pi.plug("wlan0", driver)
    pi.write("sys/firmware/devicetree/base/compatible", f"raspberrypi,{board}\0brcm,bcm2711\0")
    file = pi.write(f"usr/lib/firmware/cypress/cyfmac43455-sdio-{firmware}.bin", "")
    file.with_name("cyfmac43455-sdio.bin").symlink_to(file.name)
    assert pi.boot().capacity == places
    assert pi.hostapd.get("max_num_sta") == (places and str(places))


def test_a_late_radio_is_waited_for(pi):
    (pi.root / "sys/class/net").mkdir(parents=True)
    pi.plug("wlan0")
    hidden = (pi.root / "sys/class/net/wlan0").rename(pi.root / "wlan0")
    threading.Timer(0.3, hidden.rename, [pi.root / "sys/class/net/wlan0"]).start()
    assert pi.boot(patience=60).mode == "hotspot"


def test_with_no_radio_the_screen_says_why_and_no_daemon_starts(pi):
    network = pi.boot()
    assert (network.mode, network.wifi, pi.daemons) == ("off", None, set())
    assert "no radio was found" in network.problems[0]


def test_no_hotspot_without_its_firewall(pi):
    pi.plug("wlan0")
    pi.boot()
    pi.write("broken-nft", "")
    assert pi.boot().problems == ("No Wi-Fi: nft: Operation not supported",)
    assert pi.daemons == set()


def test_home_mode_runs_a_client_and_no_hotspot(pi):
    pi.plug("wlan0")
    network = pi.boot(HOME)
    assert (network.mode, network.wifi, pi.daemons) == ("home", None, {"wpa_supplicant", "dhcpcd"})
    assert f"psk={IEEE_KEY}" in (pi.root / "run/wpa_supplicant.conf").read_text()
    assert "iw dev wlan0 set power_save off" in pi.calls


def test_home_mode_by_cable_needs_no_radio(pi):
    assert (pi.boot("mode = home").problems, pi.daemons) == ((), {"dhcpcd"})

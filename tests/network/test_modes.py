"""Quiet mode, the home network, and names and passwords in the real hostapd."""

import hashlib
import itertools
import re
import subprocess

import pytest

from tests.network.systems import PROBES, is_online
from tests.support.needs import need
from tests.support.server import wait_for


def test_in_quiet_mode_nobody_sees_the_portal(own_lab):
    own_lab.settings.write_text("mode = quiet")
    phone = own_lab.boot().phone().take_lease()
    assert all(is_online(probe, phone.get(probe.url, probe.agent)) for probe in PROBES.values())
    assert phone.browse("http://example.com/").url == "http://10.77.0.1/"


def test_at_home_and_after_falling_back_each_client_gets_an_address_that_it_can_reach(own_lab):
    lab = own_lab
    lab.settings.write_text("mode = home")
    router = lab.cable()
    lab.boot()
    leases = ("--dhcp-range=192.168.5.20,192.168.5.20", "--leasefile-ro", "--no-ping")
    router.start("dnsmasq", "-k", "-C", "/dev/null", "--port=0", "--pid-file=", *leases)
    lab.box.start(need("dhcpcd"), "-B", "--noarp", "--nodev", "-f", lab.run / "dhcpcd.conf")
    wait_for(lambda: "192.168.5.20" in lab.box.run("ip", "address"))
    about = router.box("192.168.5.20")
    assert (about["address"], about["wifi"]) == ("http://192.168.5.20", None)
    assert lab.status().address == "http://192.168.5.20"
    assert not (lab.run / "dnsmasq.conf").exists()

    (lab.run / "home-absent").touch()
    lab.set_up_network()
    lab.start_dnsmasq()
    phone = lab.phone().take_lease()
    wait_for(lambda: phone.box()["wifi"])
    assert phone.get(PROBES["android"].url).headers["Location"] == "http://10.77.0.1/welcome"
    assert phone.box()["address"] == lab.status().address == "http://10.77.0.1"
    assert router.box("192.168.5.20")["address"] == "http://192.168.5.20"


@pytest.mark.parametrize(
    ("name", "password"),
    [(' Zoë\'s "#1"; a\\b ', " #;\\\"' ,:=$ "), ("é" * 16, "~" * 63), ("1234", "12345678")],
)
def test_hostapd_and_the_qr_agree_on_any_legal_name_and_password(own_lab, name, password):
    lab = own_lab
    quoted = [text.replace('"', '""') for text in (name, password)]
    lab.settings.write_text('wifi_name = "{}"\nwifi_password = "{}"'.format(*quoted))
    qr = lab.boot().status().wifi.qr
    fields = re.fullmatch(r"WIFI:T:WPA;S:((?:\\.|[^\\;])*);P:((?:\\.|[^\\;])*);;", qr).groups()
    assert [re.sub(r"\\(.)", r"\1", field) for field in fields] == [name, password]

    # With no driver, hostapd reads and checks its whole file and starts.
    config = lab.box.folder / "hostapd.conf"
    config.write_text((lab.run / "hostapd.conf").read_text() + "driver=none\n")
    hostapd = lab.box.start("stdbuf", "-oL", need("hostapd"), config, stdout=subprocess.PIPE, text=True)
    assert any("AP-ENABLED" in line for line in hostapd.stdout)
    key = hashlib.pbkdf2_hmac("sha1", password.encode(), name.encode(), 4096, 32)
    assert {f"ssid2={name.encode().hex()}", f"wpa_psk={key.hex()}"} <= set(config.read_text().splitlines())


@pytest.mark.parametrize(("password", "security"), [("señor \\ #1", "0x2"), ("none", "0x4")])
def test_wpa_supplicant_reads_the_home_network_as_it_was_typed(own_lab, password, security):
    lab = own_lab
    lab.settings.write_text(f'mode = home\nhome_wifi_name = a"}}é\nhome_wifi_password = {password}')
    lab.set_up_network()
    flags = ("-dd", "-Dwired", "-iwlan0", "-c", lab.run / "wpa_supplicant.conf")
    client = lab.box.start("stdbuf", "-oL", need("wpa_supplicant"), *flags, stdout=subprocess.PIPE)
    log = b"".join(itertools.takewhile(lambda line: b"Added interface" not in line, client.stdout))
    assert client.poll() is None
    assert 'a"}é'.encode().hex(" ").encode() in log
    assert f"key_mgmt: {security}".encode() in log  # WPA-PSK, or none

import json
import os
import shutil
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest
import smbus2

from appliance.doctor import hardware, network
from appliance.doctor.check import Check
from appliance.doctor.command import examine
from appliance.hotspot.state import Credentials
from tests.support.pi import sensors


@pytest.fixture
def troubles(pi, monkeypatch):
    monkeypatch.setattr(network, "check_port", lambda machine, port: Check(f"Port {port}", "ok", ""))
    return lambda: [check for check in examine(pi.machine, []) if check.verdict != "ok"]


def off_the_air(pi):
    pi.iw["dev wlan0 info"] = ""


def blocked(pi):
    off_the_air(pi)
    pi.write("sys/class/rfkill/rfkill0/type", "wlan")
    pi.write("sys/class/rfkill/rfkill0/soft", 1)


def damaged(pi):
    number = pi.root.stat().st_dev
    pi.write("sys/fs/ext4/mmcblk0p3/errors_count", 2)
    (pi.root / "sys/dev/block").mkdir(parents=True)
    (pi.root / f"sys/dev/block/{os.major(number)}:{os.minor(number)}").symlink_to("../../mmcblk0p3")


def small_radio(pi):
    pi.network(wifi=Credentials("Party", "password"), capacity=7, interface="wlan0", channel=6)


FAULTS = [
    (lambda pi: shutil.rmtree(pi.root / "sys/class/net"), "Radio", "fail", "USB Wi-Fi adapter"),
    (lambda pi: pi.iw.update({"phy phy0 info": "\t\t * managed"}), "Radio", "fail", "AP mode"),
    (lambda pi: pi.iw.pop("dev"), "Radio", "fail", "Install iw"),
    (off_the_air, "Radio", "fail", "hostapd"),
    (blocked, "Radio", "fail", "rfkill unblock"),
    (small_radio, "Radio", "warn", "larger party"),
    (lambda pi: pi.settings.clear(), "Country", "warn", "Set country"),
    (lambda pi: pi.settings.update(country="XX"), "Country", "fail", "Set country"),
    (lambda pi: pi.write("proc/net/udp", "  1: 00000000:0035 00000000:0043"), "DNS, DHCP", "fail", "dnsmasq"),
    (lambda pi: shutil.rmtree(pi.root / "sys/bus"), "OLED", "fail", "i2c_arm=on"),
    (lambda pi: pi.wires.panels.clear(), "OLED", "warn", "SDA to pin 3"),
    (lambda pi: pi.settings.update(display_bus="spi"), "OLED", "fail", "SPI0"),
    (lambda pi: shutil.rmtree(pi.root / "dev"), "Pins", "fail", "gpiochip"),
    (lambda pi: sensors(pi.root / "sys", low_voltage=True), "Power", "fail", "stronger supply"),
    (lambda pi: shutil.rmtree(pi.root / "sys/class/hwmon"), "Power", "skip", "red light"),
    (lambda pi: sensors(pi.root / "sys", degrees=83), "Heat", "fail", "more air"),
    (damaged, "Card", "fail", "flash a new one"),
]


def test_a_healthy_box_passes_and_is_not_drawn_on(pi, troubles):
    assert troubles() == []
    assert pi.glass.bytes_received == 0 and pi.wires.handles == 0


@pytest.mark.parametrize(
    ("break_it", "name", "verdict", "advice"), FAULTS, ids=[fault[3] for fault in FAULTS]
)
def test_each_fault_is_named_alone_with_what_to_do(pi, troubles, break_it, name, verdict, advice):
    break_it(pi)
    [check] = troubles()
    assert (check.name, check.verdict) == (name, verdict) and advice in check.advice


@pytest.mark.parametrize(("error", "advice"), [(FileNotFoundError, "modprobe"), (PermissionError, "sudo.")])
def test_a_bus_that_does_not_open(troubles, monkeypatch, error, advice):
    def refuse(port):
        raise error

    monkeypatch.setattr(smbus2, "SMBus", refuse)
    [check] = troubles()
    assert advice in check.advice


@pytest.mark.parametrize(
    ("flag", "blocks", "found"), [(0, 1, "0 MB are free"), (os.ST_RDONLY, 10**6, "read-only")]
)
def test_a_card_that_takes_nothing_more(troubles, monkeypatch, flag, blocks, found):
    monkeypatch.setattr(os, "statvfs", lambda _: SimpleNamespace(f_flag=flag, f_bavail=blocks, f_frsize=4096))
    [check] = troubles()
    assert check.verdict == "fail" and found in check.found


def test_free_space_is_the_admin_pages_figure(pi, monkeypatch):
    card = SimpleNamespace(f_flag=0, f_bavail=71_324, f_frsize=2**20)
    monkeypatch.setattr(os, "statvfs", lambda _: card)
    assert hardware.check_card(pi.machine).found.startswith("74.7 GB are free")


def test_a_box_whose_server_is_down(pi):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        check = network.check_port(pi.machine, unused.getsockname()[1])
    assert (check.verdict, check.found) == ("fail", "The server is not running.")


def doctor(folder, *flags):
    places = ["--data", folder, "--run", folder, "--settings", folder / "joinstick.ini"]
    command = [sys.executable, "-m", "appliance", "doctor", *places, *map(str, flags)]
    return subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL)


def test_the_command_on_a_computer(serve, tmp_path):
    port = serve().port
    healthy = doctor(tmp_path, "--port", port)
    assert healthy.returncode == 0 and "The server answers." in healthy.stdout

    (tmp_path / "joinstick.ini").write_text("contry = DE\n")
    with HTTPServer(("127.0.0.1", 0), BaseHTTPRequestHandler) as other:
        threading.Thread(target=other.handle_request, daemon=True).start()
        ill = doctor(tmp_path, "--json", "--port", port, "--port", other.server_port)
    failed = [check["name"] for check in json.loads(ill.stdout) if check["verdict"] == "fail"]
    assert (ill.returncode, failed) == (1, ["Settings", f"Port {other.server_port}"])

    unattended = doctor(tmp_path, "--port", port, "--walk")
    assert (unattended.returncode, unattended.stderr) == (1, "\nThe walk-through was not finished.\n")

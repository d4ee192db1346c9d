"""Checks of the radio, its country and the ports."""

import http.client
import re
from contextlib import closing

from appliance.doctor.check import Check, Machine
from appliance.hotspot import radio
from appliance.hotspot.system import ToolError

_NOT_OURS = "This computer stays on its own network."
_SMALL_PARTY = 10


def _blocked(machine: Machine) -> bool:
    switches = (machine.system.root / "sys/class/rfkill").glob("*")
    return any(
        machine.read(f"{switch}/type") == "wlan"
        and "1" in (machine.read(f"{switch}/{k}") for k in ("soft", "hard"))
        for switch in switches
    )


def check_radio(machine: Machine) -> Check:
    def fail(found: str, advice: str) -> Check:
        return Check("Radio", "fail", found, advice)

    system, network = machine.system, machine.network
    if not machine.runs_network:
        return Check("Radio", "skip", _NOT_OURS)
    if network is None:
        return fail("The network's state cannot be read.", "Run this with sudo.")
    if network.mode == "home":
        return Check("Radio", "skip", "The box is on a home network, and runs no hotspot.")
    if not (radios := radio.present(system)):
        return fail("No Wi-Fi radio was found.", "Plug in a USB Wi-Fi adapter.")
    try:
        system.run("iw", "dev")
    except ToolError as error:
        return fail(f"The radio cannot be asked ({error}).", "Install iw, and run this with sudo.")
    if (chosen := radio.choose(system, radios)) is None:
        return fail("No radio can be a hotspot.", "Plug in a USB Wi-Fi adapter that has AP mode.")
    if not radio.is_on_air(system, chosen.interface):
        if _blocked(machine):
            return fail("The radio is switched off.", "Run `sudo rfkill unblock wlan`, or restart the box.")
        found = " ".join(network.problems) or "The hotspot is not on the air."
        return fail(found, "Restart the box. `journalctl -u joinstick-hostapd` has the details.")
    found = f"{chosen.interface} ({chosen.driver}) is on the air on channel {network.channel}"
    if network.capacity is None:
        return Check("Radio", "ok", f"{found}.")
    found += f", for up to {network.capacity} devices."
    if network.capacity < _SMALL_PARTY:
        return Check("Radio", "warn", found, "For a larger party, plug in a USB Wi-Fi adapter.")
    return Check("Radio", "ok", found)


def check_country(machine: Machine) -> Check:
    wanted, advice = machine.settings.country, "Set country in joinstick.ini to a code such as US, GB or DE."
    if not (machine.network and machine.network.interface):
        return Check("Country", "skip", "No radio is in use." if machine.runs_network else _NOT_OURS)
    if wanted is None:
        return Check("Country", "warn", "None is set, so only channels legal everywhere are used.", advice)
    if f"country {wanted}:" not in machine.system.attempt("iw", "reg", "get"):
        return Check("Country", "fail", f"The radio has not taken {wanted}.", f"{advice} Then restart.")
    return Check("Country", "ok", wanted)


def check_port(machine: Machine, port: int) -> Check:
    name = f"Port {port}"
    try:
        with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=5)) as connection:
            connection.request("HEAD", "/joinstick/client.js")
            response = connection.getresponse()
            if response.status == 200 and "javascript" in response.getheader("Content-Type", ""):
                return Check(name, "ok", "The server answers.")
    except ConnectionRefusedError:
        if machine.runs_network:
            advice = "Restart the box. `journalctl -u joinstick-server` says why."
            return Check(name, "fail", "The server is not running.", advice)
        return Check(name, "ok", "Free. The server is not running.")
    except TimeoutError:
        return Check(name, "fail", "Something listens, but does not answer.", "Stop it, or restart the box.")
    except (OSError, http.client.HTTPException):
        pass
    return Check(
        name, "fail", "Another program has it.", "Stop that program, or give joinstick another --port."
    )


def check_dns_and_dhcp(machine: Machine) -> Check:
    name = "DNS, DHCP"
    if not (machine.network and machine.network.wifi):
        return Check(name, "skip", "There is no hotspot.")
    bound = re.findall(r"^\s*\d+: \w+:(\w+)", machine.read("proc/net/udp"), re.MULTILINE)
    if missing := [str(port) for port in (53, 67) if f"{port:04X}" not in bound]:
        advice = "Restart the box. `journalctl -u joinstick-dnsmasq` says why."
        return Check(name, "fail", f"Nothing listens on UDP port {' or '.join(missing)}.", advice)
    return Check(name, "ok", "Both are listening.")

"""Finds out how Ansible reaches a Pi, and whether it can become the appliance. Changes nothing."""

import grp
import ipaddress
import json
import platform
import re
import subprocess
from pathlib import Path
from typing import Any

from ansible.module_utils.basic import AnsibleModule

STATE = Path("/var/lib/joinstick-ansible")
HOTSPOT = ipaddress.ip_network("10.77.0.0/24")
PORTS = {"tcp": (53, 80, 3000, 3001), "udp": (53, 67)}


def output(*command: str) -> str:
    try:
        return subprocess.run(command, capture_output=True, errors="replace", check=False).stdout.strip()
    except FileNotFoundError:
        return ""


def ip(*words: str) -> list[dict[str, Any]]:
    return list(json.loads(output("ip", "-json", *words) or "[]"))


def is_radio(interface: str) -> bool:
    return Path("/sys/class/net", interface, "phy80211").exists()


def is_over_wifi(client: str, server: str) -> bool:
    """With a cable and Wi-Fi on one network, packets may come by one and leave by the other."""
    arrives = ip("address", "show", "to", server.partition("%")[0])
    address, _, scope = client.partition("%")
    ways = {link["ifname"] for link in arrives if "ifname" in link}
    ways |= {scope} if scope else {route["dev"] for route in ip("route", "get", address)}
    if not all(Path("/sys/class/net", way, "device").exists() for way in ways):  # a tunnel
        ways |= {route.get("dev", "") for route in ip("route", "show", "default")}
    return any(map(is_radio, ways))


def wrong_system() -> list[str]:
    release = platform.freedesktop_os_release()
    architecture = output("dpkg", "--print-architecture") or platform.machine()
    if (release.get("VERSION_CODENAME"), architecture) != ("trixie", "arm64"):
        found = f"This is {release['PRETTY_NAME']} for {architecture}."
        return [f"{found} The package needs 64-bit Raspberry Pi OS or Debian, version 13 (trixie), on arm64."]
    if output("findmnt", "-no", "FSTYPE", "/") == "overlay":
        return ["The root is an overlay, which forgets all at power-off. Turn that off in raspi-config."]
    return []


def taken_ports() -> list[str]:
    """A listener on one address, as systemd-resolved's, is in the way of the web server only."""
    found = set()
    for line in output("ss", "-Hlntup", "--cgroup").splitlines():
        kind, _, _, _, local, *_ = line.split()
        address, _, port = local.rpartition(":")
        in_the_way = int(port) not in PORTS["udp"] or address in ("*", "0.0.0.0", "[::]")
        if int(port) in PORTS[kind] and in_the_way and "/joinstick-" not in line:
            name = re.search(r'\(\("([^"]+)"', line)
            found.add(f"Port {port} is taken by {name[1] if name else 'another program'}.")
    return sorted(found)


def other_radio_owners() -> list[str]:
    """NetworkManager's wpa_supplicant names no interface: it is given them over D-Bus."""
    found = set()
    processes = output("pgrep", "-d,", "--ns=1", "--nslist=net", "-x", "hostapd|wpa_supplicant")
    for line in output("ps", "-ww", "-o", "unit:99=", "-o", "args=", "-p", processes).splitlines():
        unit, program, *arguments = line.split()
        is_tied = program.endswith("hostapd") or any(word.startswith("-i") for word in arguments)
        if is_tied and not unit.startswith("joinstick-"):
            found.add(f"The Wi-Fi is run by {unit}. Stop that, or hand the Wi-Fi to NetworkManager.")
    return sorted(found)


def clashing_networks() -> list[str]:
    return [
        f"{link['ifname']} is on {HOTSPOT}, which the hotspot needs for itself."
        for link in ip("-4", "address")
        for address in link["addr_info"]
        if ipaddress.ip_address(address["local"]) in HOTSPOT and not is_radio(link["ifname"])
    ]


def foreign_folders() -> list[str]:
    """The package would change their owner. Its users outlive it, and show that they are its own."""
    if output("getent", "passwd", "joinstick"):
        return []
    folders = (Path("/data", name) for name in ("network", "server", "settings", "kiosk", "games"))
    return [f"{folder} exists, and the package needs that name." for folder in folders if folder.exists()]


def firewall_advice() -> list[str]:
    chains = json.loads(output("nft", "-json", "list", "chains") or "{}").get("nftables", [])
    is_closed = any(
        (chain.get("hook"), chain.get("policy")) == ("input", "drop") or chain.get("table") == "firewalld"
        for chain in (entry.get("chain", {}) for entry in chains)
    )
    advice = "This Pi has a firewall of its own. Phones need TCP 53, 80, 3000, 3001 and 20000-21999,"
    return [f"{advice} and UDP 53 and 67."] if is_closed else []


def main() -> None:
    module = AnsibleModule({"connection": {"type": "str", "required": True}}, supports_check_mode=True)
    client, _, server, port = module.params["connection"].split() or ("", "", "", "22")
    installed = STATE / "installed"
    is_installed = installed.exists() and Path("/usr/bin/joinstick").exists()
    module.exit_json(
        refusals=wrong_system()
        or [*taken_ports(), *other_radio_owners(), *clashing_networks(), *foreign_folders()],
        advice=firewall_advice(),
        over_wifi=bool(client) and is_over_wifi(client, server),
        ssh_port=int(port),
        radio_is_ours=any(Path("/run/joinstick", name).exists() for name in ("hostapd.conf", "radio.env")),
        raspberry_pi_os=Path("/etc/rpi-issue").exists(),
        pin_groups=sorted({"gpio", "i2c", "spi"} & {group.gr_name for group in grp.getgrall()}),
        package_checksum=installed.read_text().strip() if is_installed else "",
        touched=STATE.exists(),
    )


if __name__ == "__main__":
    main()

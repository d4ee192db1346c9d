"""This machine's addresses that a phone might reach. The only user of netifaces."""

from ipaddress import IPv4Address, IPv4Network

import netifaces

# Containers, virtual machines, VPNs and Apple's peer-to-peer links.
_VIRTUAL = (
    *(
        "docker",
        "br-",
        "veth",
        "virbr",
        "vbox",
        "vmnet",
        "vethernet",
        "lxc",
        "lxd",
        "cni",
        "podman",
        "flannel",
    ),
    *("tun", "tap", "utun", "wg", "tailscale", "zt", "ppp", "ipsec", "awdl", "llw", "bridge"),
)
_LIKELIEST_FIRST = [
    IPv4Network(net) for net in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12", "0.0.0.0/0")
]


def rank(interfaces: dict[str, list[str]]) -> list[str]:
    addresses = [
        address
        for name, texts in interfaces.items()
        if not name.lower().startswith(_VIRTUAL)
        for address in map(IPv4Address, texts)
        if not (address.is_loopback or address.is_link_local)
    ]
    addresses.sort(key=lambda address: [address in net for net in _LIKELIEST_FIRST].index(True))
    return [str(address) for address in addresses]


def lan_addresses() -> list[str]:
    """Best first."""
    interfaces = {}
    for name in netifaces.interfaces():
        try:
            entries = netifaces.ifaddresses(name).get(netifaces.AF_INET, [])
        except ValueError:  # it has gone since it was listed
            continue
        interfaces[name] = [entry["addr"] for entry in entries]
    return rank(interfaces)

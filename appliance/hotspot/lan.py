"""The hotspot's addresses and ports."""

from ipaddress import IPv4Network

SUBNET = IPv4Network("10.77.0.0/24")
ADDRESS = str(SUBNET[1])
FIRST_LEASE, LAST_LEASE = str(SUBNET[10]), str(SUBNET[250])
# What every name resolves to. Samsung's phones take a private address for "no internet" and show
# no portal. This one is set aside for documentation, so what leaks over mobile data reaches nobody.
PROBE_ADDRESS = "198.51.100.1"
HOST_NAME = "joinstick"
WEB_PORTS = "80, 3000"
ADMIN_PORT = 3001
GAME_PORTS = "20000-21999"

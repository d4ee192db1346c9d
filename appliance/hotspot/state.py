"""What the network's root processes tell the server, through files in one folder under /run."""

from pathlib import Path
from typing import Literal

import msgspec

NETWORK_FILE = "network.json"
ADMIN_PASSWORD_FILE = "admin-password"  # the one that was made at first boot
AIR_FILE = "air.json"
LEASES_FILE = "leases/dnsmasq.leases"


class Credentials(msgspec.Struct, frozen=True):
    name: str
    password: str

    @property
    def qr(self) -> str:
        """The text of the QR code that joins this network."""
        escapes = str.maketrans({special: "\\" + special for special in '\\;,:"'})
        return f"WIFI:T:WPA;S:{self.name.translate(escapes)};P:{self.password.translate(escapes)};;"


class Network(msgspec.Struct, frozen=True):
    """How the network was set up."""

    mode: Literal["hotspot", "quiet", "home", "off"]
    address: str | None = None  # the box's, on its hotspot
    wifi: Credentials | None = None
    capacity: int | None = None
    interface: str | None = None  # of the radio that was chosen, whether or not it is in use
    phy: str | None = None
    channel: int | None = None
    problems: tuple[str, ...] = ()


class Air(msgspec.Struct, frozen=True):
    """How the network is doing now."""

    stations: tuple[str, ...] = ()  # the MAC addresses that are on the hotspot
    trouble: str | None = None


def read[T](path: Path, kind: type[T]) -> T | None:
    try:
        return msgspec.json.decode(path.read_bytes(), type=kind)
    except (OSError, ValueError, msgspec.DecodeError):
        return None


def read_leases(path: Path) -> set[str]:
    """The MAC addresses in dnsmasq's lease file."""
    try:
        rows = [line.split() for line in path.read_text(errors="replace").splitlines()]
    except OSError:
        return set()
    return {row[1] for row in rows if len(row) > 2}

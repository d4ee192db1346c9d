"""What the server tells the box's screens: one JSON line on a Unix socket at each change."""

from pathlib import Path

import msgspec


class Wifi(msgspec.Struct, frozen=True):
    name: str
    password: str
    qr: str  # the text of the QR code that joins the network
    capacity: int | None = None  # how many devices the radio admits, where known


class Notice(msgspec.Struct, frozen=True):
    """Trouble, or a hint, in words for the host of the party."""

    id: str
    text: str


class Table(msgspec.Struct, frozen=True):
    """A party or a plain room: something that a phone can join by its code."""

    code: str
    join_url: str
    players: int
    seats: int
    game: str | None = None
    has_screen: bool = False


class Status(msgspec.Struct, frozen=True):
    address: str  # what to type on a TV, as an origin
    tables: tuple[Table, ...] = ()  # the home party first
    wifi: Wifi | None = None
    notices: tuple[Notice, ...] = ()


def socket_path(data: Path) -> Path:
    return data / "status.sock"

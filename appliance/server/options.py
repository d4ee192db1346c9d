"""How the server was asked to run."""

from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit


@dataclass(frozen=True)
class Options:
    ports: tuple[int, ...] = (3000,)  # the first is the one in links
    host: str | None = None  # None is every interface
    static: Path | None = None
    public_url: str | None = None
    games: tuple[Path, ...] = ()  # any of these may come and go
    data: Path | None = None
    client_ip_header: str | None = None
    portal: bool = False
    network: Path | None = None
    kiosk_secret: Path | None = None
    notice: Path | None = None
    game_ports: range = range(20000, 22000)
    usb_pads: bool = False
    admin_host: str | None = None  # None: `host`, or loopback behind a public URL
    admin_port: int | None = None  # None: beside the others, once it is asked for
    settings: Path | None = None
    helpers: Path | None = None


def origin(url: str) -> str:
    """A public URL in its plain form. Raises ValueError unless it is an origin."""
    parts = urlsplit(url.strip())
    is_origin = parts.path in ("", "/") and not (parts.query or parts.fragment or parts.username)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0 or not is_origin:
        raise ValueError(f"{url!r} is not an origin like https://abc.example.com, with no path")
    return f"{parts.scheme}://{parts.netloc.lower()}"


def folder(path: str | Path) -> Path:
    """Raises ValueError unless the folder exists."""
    if not Path(path).is_dir():
        raise ValueError(f"there is no folder {path}")
    return Path(path).resolve()

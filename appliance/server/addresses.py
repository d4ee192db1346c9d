"""Who is asking, and which address phones should be given."""

import re
from ipaddress import IPv6Address, ip_address

from aiohttp import web

from .interfaces import lan_addresses
from .options import Options

_HOST_HEADER = re.compile(r"(?:\[(?P<v6>[0-9a-f:.]+)\]|(?P<name>[a-z0-9_.-]{1,253}))(?::(?P<port>\d{1,5}))?")


def plain(address: str) -> str:
    """`::ffff:10.0.0.1`, as a dual-stack socket reports it, is `10.0.0.1`."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or parsed) if isinstance(parsed, IPv6Address) else address


def is_this_machine(host: str) -> bool:
    """True of names and addresses that would lead a phone to itself."""
    try:
        address = ip_address(plain(host))
    except ValueError:
        return f".{host}".rstrip(".").endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def client_address(request: web.BaseRequest, header: str | None) -> str:
    # The last entry is the one that our own proxy added; a client can forge those before it.
    forwarded = ",".join(request.headers.getall(header, ())).rpartition(",")[2].strip() if header else ""
    return plain(forwarded[:64] or request.remote or "")


def url(host: str, port: int, scheme: str = "http") -> str:
    host = f"[{host}]" if ":" in host else host
    return f"{scheme}://{host}" if port == {"http": 80, "https": 443}[scheme] else f"{scheme}://{host}:{port}"


def candidates(options: Options) -> list[str]:
    """The hosts at which this server listens for phones, best first."""
    if options.host and options.host not in ("0.0.0.0", "::"):
        return [options.host]
    return lan_addresses() or ["localhost"]


def own_base(options: Options) -> str:
    return options.public_url or url(candidates(options)[0], options.ports[0])


def join_base(options: Options, request: web.BaseRequest) -> str:
    """`--public-url`, else the host that the game itself used, else our address on the LAN."""
    if options.public_url:
        return options.public_url
    asked = _HOST_HEADER.fullmatch(request.headers.get("Host", "").lower())
    if asked is None:
        return own_base(options)
    host = plain(asked["v6"] or asked["name"])
    port = int(asked["port"] or (443 if request.secure else 80))
    return url(candidates(options)[0] if is_this_machine(host) else host, port, request.scheme)

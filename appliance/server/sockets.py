"""Listening sockets."""

import socket

_BACKLOG = 1024


def listen(host: str | None, port: int) -> socket.socket:
    """With no host, one socket for IPv4 and IPv6, since `localhost` may mean either. Raises OSError."""
    if host is None and socket.has_dualstack_ipv6():
        return socket.create_server(("", port), family=socket.AF_INET6, backlog=_BACKLOG, dualstack_ipv6=True)
    family = socket.AF_INET6 if host and ":" in host else socket.AF_INET
    return socket.create_server((host or "", port), family=family, backlog=_BACKLOG)

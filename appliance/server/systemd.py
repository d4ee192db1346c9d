"""Tells systemd, if it is listening, that the server is up and that its loop still turns (sd_notify(3))."""

import asyncio
import os
import socket


def _notify(address: str, message: bytes) -> None:
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sock:
        sock.sendto(message, "\0" + address[1:] if address.startswith("@") else address)


def announce_ready() -> None:
    address = os.environ.pop("NOTIFY_SOCKET", None)  # and no game that we start inherits it
    if not address:
        return
    _notify(address, b"READY=1")
    interval = int(os.environ.get("WATCHDOG_USEC", 0)) / 3e6

    def pat() -> None:
        asyncio.get_running_loop().call_later(interval, pat)
        _notify(address, b"WATCHDOG=1")

    if interval:
        pat()

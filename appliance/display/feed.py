"""Follows the server's state over its Unix socket."""

import socket
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

import msgspec

from appliance.status import Status, socket_path

RETRY = 0.5


def statuses(data: Path, timeout: float | None = None) -> Iterator[Status]:
    """Each state until the server goes. Raises OSError if it is not there."""
    with socket.socket(socket.AF_UNIX) as connection:
        connection.settimeout(timeout)
        connection.connect(str(socket_path(data)))
        with connection.makefile("rb") as lines:
            for line in lines:
                if line.endswith(b"\n"):  # else the server died in the middle of it
                    yield msgspec.json.decode(line, type=Status)


def follow(data: Path, tell: Callable[[Status | None], None]) -> NoReturn:
    """Tells of each state, and of None each time the server goes."""
    while True:
        was_up = False
        with suppress(OSError, msgspec.DecodeError):
            for status in statuses(data):
                was_up = True
                tell(status)
        if was_up:
            tell(None)
        time.sleep(RETRY)

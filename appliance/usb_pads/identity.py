"""Tells gamepads apart, so that each gets its seat back: by serial number, else by port."""

from itertools import count
from typing import NamedTuple


class Plug(NamedTuple):
    model: str
    serial: str
    port: str


class Identities:
    def __init__(self) -> None:
        self._in_use: dict[str, Plug] = {}
        # Cheap pads share one serial number. Once two have met, it stays with the port of the first.
        self._serial_owners: dict[str, str] = {}

    def claim(self, plug: Plug) -> str:
        name = f"{plug.model} port {plug.port}"
        if plug.serial:
            by_serial = f"{plug.model} serial {plug.serial}"
            for twin in self._in_use.values():
                if (twin.model, twin.serial) == (plug.model, plug.serial):
                    self._serial_owners.setdefault(by_serial, twin.port)
            if self._serial_owners.get(by_serial, plug.port) == plug.port:
                name = by_serial
        # An adapter for several pads gives them all its own serial number and port.
        identity = next(each for each in (f"{name} #{n}" for n in count()) if each not in self._in_use)
        self._in_use[identity] = plug
        return identity

    def release(self, identity: str) -> None:
        del self._in_use[identity]

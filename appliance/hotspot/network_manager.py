"""Borrows a radio from NetworkManager, on a system that is not the image.

No file of NetworkManager's changes, so it keeps the cable and any other radio, and has this one
again at the next boot unless it is borrowed again.
"""

from appliance.hotspot.system import System


def borrow(system: System, interface: str) -> None:
    _set_managed(system, interface, "no")


def give_back(system: System, interface: str) -> None:
    _set_managed(system, interface, "yes")


def _set_managed(system: System, interface: str, managed: str) -> None:
    if (system.root / "run/NetworkManager").exists():
        system.attempt("nmcli", "device", "set", interface, "managed", managed)

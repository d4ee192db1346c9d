"""How the box is doing: `joinstick doctor`, and the phones' signal."""

import re
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import msgspec

from ..hotspot.guests import mac_of
from ..hotspot.system import System, ToolError
from .errors import AdminError

_PATIENCE = 120


def doctor(helpers: Path | None, flags: list[str]) -> list[dict[str, str | None]]:
    """In a process of its own. On the Pi that is a unit, since the server may not touch the hardware."""
    try:
        if helpers:
            with socket.socket(socket.AF_UNIX) as sock, sock.makefile("rb") as answer:
                sock.settimeout(_PATIENCE)
                sock.connect(str(helpers / "doctor.socket"))
                report = answer.read()
        else:
            command = [sys.executable, "-m", "appliance", "doctor", "--json", *flags]
            here = Path(__file__).parents[2]
            report = subprocess.run(command, capture_output=True, timeout=_PATIENCE, cwd=here).stdout
        return msgspec.json.decode(report, type=list[dict[str, str | None]])
    except (OSError, subprocess.TimeoutExpired, msgspec.DecodeError) as error:
        raise AdminError(f"The checks could not be run ({error}). Restart the box.") from None


def signals_in(dump: str) -> dict[str, int]:
    """dBm by MAC address, from `iw dev … station dump`. Some drivers report none."""
    found = (re.match(r"(\S+).*?^\s+signal:\s+(-\d+)", part, re.S | re.M) for part in dump.split("Station "))
    return {match[1]: int(match[2]) for match in found if match}


def signals(run_folder: Path, interface: str, addresses: list[str]) -> dict[str, int | None]:
    with suppress(ToolError, OSError):
        by_mac = signals_in(System(run_folder).run("iw", "dev", interface, "station", "dump"))
        arp_table = Path("/proc/self/net/arp").read_text()
        return {address: by_mac.get(mac_of(address, arp_table) or "") for address in addresses}
    return {}

"""`joinstick doctor`."""

import argparse
import sys
from collections.abc import Iterable
from contextlib import redirect_stdout
from pathlib import Path

import msgspec

from appliance import changes, settings, store
from appliance.doctor import hardware, network
from appliance.doctor.check import Check, Machine
from appliance.doctor.walk import walk
from appliance.hotspot.system import System

_APPLIANCE_DATA = Path("/data/server")
_MARKS = {"ok": "ok", "warn": "WARN", "fail": "FAIL", "skip": "-"}


def _port(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) < 2**16):
        raise argparse.ArgumentTypeError("must be a number from 1 to 65535")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="joinstick doctor", description="Check the radio, ports, screen, power and card."
    )
    add = parser.add_argument
    data = _APPLIANCE_DATA if _APPLIANCE_DATA.is_dir() else store.default_folder()
    add("--data", type=Path, default=data, metavar="DIR", help="the server's --data")
    add("--settings", type=Path, default=changes.CARD_FILE, metavar="FILE")
    add("--port", type=_port, action="append", help="the server's --port; may be repeated")
    add("--run", type=Path, default=Path("/run/joinstick"), metavar="DIR", help="the network's --run")
    add("--i2c-bus", type=int, metavar="N", help="use /dev/i2c-N, not the Pi's header")
    one_of = parser.add_mutually_exclusive_group().add_argument
    one_of("--json", action="store_true", help="print the checks as JSON")
    one_of("--walk", action="store_true", help="then try the screen, LED, button and gamepads with you")
    return parser


def examine(machine: Machine, problems: list[str], ports: list[int] | None = None) -> list[Check]:
    """Every check that needs nobody's help. None of them changes anything."""
    mend = "Mend that in joinstick.ini, and restart the box."
    return [
        *(
            [Check("Settings", "fail", text, mend) for text in problems]
            or [Check("Settings", "ok", "No faults.")]
        ),
        network.check_radio(machine),
        network.check_country(machine),
        network.check_dns_and_dhcp(machine),
        *(
            network.check_port(machine, port)
            for port in ports or ([80, 3000] if machine.runs_network else [3000])
        ),
        hardware.check_oled(machine),
        hardware.check_pins(machine),
        hardware.check_power(machine),
        hardware.check_heat(machine),
        hardware.check_card(machine),
    ]


def _tell(checks: Iterable[Check]) -> list[Check]:
    told = []
    for check in checks:
        print(f"{_MARKS[check.verdict]:<6}{check.name:<13}{check.found}")
        if check.advice:
            print(f"{'':<19}{check.advice}")
        told.append(check)
    return told


def main(argv: list[str]) -> int:
    arguments = _parser().parse_args(argv)
    chosen, problems = settings.load(arguments.settings)
    machine = Machine(System(arguments.run), chosen, arguments.data, arguments.i2c_bus)
    with redirect_stdout(sys.stderr):  # where the complaints of iw belong
        checks = examine(machine, problems, arguments.port)
    if arguments.json:
        print(msgspec.json.format(msgspec.json.encode(checks)).decode())
    else:
        _tell(checks)
    if arguments.walk:
        try:
            checks += _tell(walk(machine))
        except (EOFError, KeyboardInterrupt):
            print("\nThe walk-through was not finished.", file=sys.stderr)
            return 1
    return int(any(check.verdict == "fail" for check in checks))

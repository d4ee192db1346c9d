"""`joinstick network`: sets up the appliance's network, or keeps watch over it."""

import argparse
import io
import os
import sys
from pathlib import Path

import msgspec

from appliance import settings
from appliance.hotspot.bring_up import bring_up
from appliance.hotspot.system import System
from appliance.hotspot.watch import watch


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="joinstick network",
        description="Takes this machine's Wi-Fi radio for the hotspot. The appliance runs it at boot.",
    )
    add = parser.add_argument
    add("--settings", type=Path, default="/boot/firmware/joinstick.ini", help="default: %(default)s")
    add("--data", type=Path, default="/data/network", help="where the first boot's password is kept")
    add("--run", type=Path, default="/run/joinstick", help="where the daemons' files are written")
    add("--root", type=Path, default="/", help="where to look for sys/ and the radio's firmware")
    add("--wait", type=float, default=10, metavar="SECONDS", help="how long to wait for a radio")
    add("--ssh", action="store_true", help="follow the ssh_key setting, for the image's own sshd")
    instead = parser.add_mutually_exclusive_group().add_argument
    instead("--watch", action="store_true", help="follow the radios and the home network")
    instead("--check", action="store_true", help="only print the settings as read, and their faults")
    arguments = parser.parse_args(argv)

    if arguments.check:
        return _check(arguments.settings)
    if os.geteuid() != 0:
        print("joinstick network needs root.", file=sys.stderr)
        return 1
    system = System(arguments.run.absolute(), arguments.root)
    if arguments.watch:
        watch(system)
    network = bring_up(system, arguments.settings, arguments.data, arguments.wait, arguments.ssh)
    where = f" on {network.interface}, channel {network.channel}" if network.wifi else ""
    print(f"Network: {network.mode}{where}", *network.problems, sep="\n")
    # Trouble goes to the screens. A failed unit would help nobody at a party.
    return 0


def _check(path: Path) -> int:
    if not path.exists():
        print(f"There is no {path}. Name the file with --settings.", file=sys.stderr)
        return 1
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # not every terminal has the name's letters
    values, problems = settings.load(path)
    for key, value in msgspec.structs.asdict(values).items():
        is_secret = value and key.endswith("_password")
        shown = f"({len(value)} characters)" if is_secret else settings.as_text(key, value)
        print(f"{key} = {shown}".strip())
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0

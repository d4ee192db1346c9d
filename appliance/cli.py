"""The `joinstick` command: flags and wiring."""

import argparse
import gc
import importlib
import logging
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NoReturn

from .server.options import Options, folder, origin
from .store import default_folder
from .version import VERSION

# Each is imported only when it is run: a Pi takes seconds to load what it does not need.
_COMMANDS = {
    "games": ("library", "list the games in a folder, as the shelf sees them"),
    "display": ("display", "drive the OLED, its button and its LED"),
    "doctor": ("doctor", "check the radio, ports, screen and card"),
    "network": ("hotspot", "set up the hotspot from joinstick.ini (as root, on the Pi)"),
}
_WHILE_IMPORTING = {
    "SSL_CERT_FILE": os.devnull,  # aiohttp reads every CA's certificate twice, for a client that we never use
    "FROZENLIST_NO_EXTENSIONS": "1",  # its extension loads the C++ library, for a few short lists of hooks
}
# picows is lent aiohttp's connections, so it needs no sockets, client or proxy support of its own.
_LEFT_OUT: dict[str, Any] = {
    "aiofastnet": None,
    "picows.api": SimpleNamespace(ws_connect=None, ws_create_server=None),
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"joinstick: {message}\n")


def _checked[T](parse: Callable[[str], T]) -> Callable[[str], T]:
    """argparse shows the message of this one kind of error only."""

    def check(text: str) -> T:
        try:
            return parse(text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return check


def _port(text: str) -> int:
    if not (text.strip().isdecimal() and int(text) <= 65535):
        raise ValueError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


def _port_range(text: str) -> range:
    first, _, last = text.partition("-")
    if not 0 < _port(first) <= _port(last):
        raise ValueError(f"{text!r} is not a range like 20000-21999")
    return range(int(first), int(last) + 1)


def _parser() -> _Parser:
    commands = "".join(f"\n  joinstick {name:<8} {about}" for name, (_, about) in _COMMANDS.items())
    parser = _Parser(
        prog="joinstick",
        description="Serves games to screens, and turns phones into their gamepads.",
        epilog=f"other commands (each has its own --help):{commands}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("-v", "--version", action="version", version=VERSION)
    add("--port", type=_checked(_port), action="append", help="default: $PORT or 3000; may be repeated")
    add("--host", help="the address to listen on (default: all)")
    add("--static", type=_checked(folder), metavar="DIR", help="serve this one game at /, and no shelf")
    add(
        "--public-url",
        type=_checked(origin),
        default=os.environ.get("PUBLIC_URL") or None,
        metavar="URL",
        help="the origin that phones open, behind a tunnel or proxy (default: $PUBLIC_URL)",
    )
    add(
        "--client-ip-header",
        default=os.environ.get("CLIENT_IP_HEADER") or None,
        metavar="NAME",
        help="the header in which a proxy names the client (default: $CLIENT_IP_HEADER)",
    )
    add(
        "--games",
        type=_checked(folder),
        action="append",
        default=[],
        metavar="DIR",
        help="a folder of games (default: ./games, if it exists); may be repeated",
    )
    add("--data", type=Path, default=default_folder(), metavar="DIR", help="default: %(default)s")
    add(
        "--game-ports",
        type=_checked(_port_range),
        default=Options.game_ports,
        metavar="FIRST-LAST",
        help="each game is served from a port of its own (default: 20000-21999)",
    )
    add("--admin-host", help="the admin page's (default: --host, or loopback behind --public-url)")
    add("--admin-port", type=_checked(_port), help="the admin page's (default: the one after --port)")
    add = parser.add_argument_group("on the Pi").add_argument
    add("--settings", type=Path, metavar="FILE", help="the joinstick.ini that the admin page changes")
    add("--helpers", type=Path, metavar="DIR", help="where systemd listens for the admin page")
    add("--portal", action="store_true", help="answer phones' captive-portal probes")
    add("--usb-pads", action="store_true", help="seat gamepads that are plugged into this machine")
    add("--network", type=Path, metavar="FILE", help="the state that `joinstick network` wrote")
    add("--kiosk-secret", type=Path, metavar="FILE", help="the secret by which the HDMI screen is known")
    add("--notice", type=Path, metavar="FILE", help="if it exists, a sentence for the screens about storage")
    add(
        "--games-if-present",
        type=Path,
        action="append",
        default=[],
        metavar="DIR",
        help="like --games, for a folder that comes and goes",
    )
    return parser


def parse(argv: list[str]) -> Options:
    parser = _parser()
    flags = vars(parser.parse_args(argv))
    try:
        ports = flags.pop("port") or [_port(os.environ.get("PORT") or "3000")]
    except ValueError as error:
        parser.error(f"PORT: {error}")
    if flags["admin_port"] in flags["game_ports"]:
        parser.error("--admin-port must not be one of --game-ports")
    if flags["static"] and flags["games"]:
        parser.error("--static serves one game and no shelf, so it cannot go with --games")
    games = flags.pop("games") + flags.pop("games_if_present") or [Path("games")]
    return Options(ports=tuple(ports), games=tuple(path.absolute() for path in games), **flags)


@contextmanager
def _quick_imports() -> Iterator[None]:
    before = os.environ.copy()
    os.environ.update(_WHILE_IMPORTING)
    sys.modules.update(_LEFT_OUT)
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()  # modules are no garbage, and walking them would pause input at each full collection
        gc.enable()
        for name in _WHILE_IMPORTING:
            del os.environ[name]
        os.environ.update(before)


def main(argv: list[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    logging.basicConfig(format="joinstick: %(message)s")
    if argv and argv[0] in _COMMANDS:
        with _quick_imports():
            command = importlib.import_module(f"appliance.{_COMMANDS[argv[0]][0]}.command")
        return int(command.main(argv[1:]))
    options = parse(argv)
    with _quick_imports():
        from .server.run import CannotStart, run

    try:
        run(options)
    except CannotStart as error:
        print(f"joinstick: {error}", file=sys.stderr)
        return 1
    return 0

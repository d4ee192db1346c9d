"""Runs the server until it is told to stop."""

import asyncio
import errno
import resource
import signal
import socket
from contextlib import suppress
from dataclasses import replace

from aiohttp import web

from ..store import Store, StoreError
from ..version import VERSION
from . import addresses, admin, crowding, qr, systemd
from .app import make_app
from .box import Box
from .loop import Loop
from .options import Options
from .sockets import listen

_OPEN_FILES = 20_000  # 1,000 rooms of 16 pads and a host, and their downloads


class CannotStart(Exception):
    """The message is one line for the person who typed the command."""


def _listen(options: Options) -> list[socket.socket]:
    sockets = []
    for port in options.ports:
        try:
            sockets.append(listen(options.host, port))
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise CannotStart(f"port {port} is already in use; pick another with --port") from None
            raise CannotStart(f"cannot listen on port {port}: {error.strerror}") from None
    return sockets


def _open_store(options: Options) -> tuple[Store, str | None]:
    """A party matters more than its records, so with no folder to use it runs from memory, and says so."""
    store = Store(options.data)
    try:
        if store.claim():
            assert store.folder
            admin.recover(store.folder)
            return store, None
        why = "another joinstick is using the data folder"
    except StoreError as error:
        raise CannotStart(str(error)) from None
    except OSError as error:
        why = f"the data folder cannot be used ({error.strerror})"
    return Store(None), f"Profiles will not be kept: {why}."


def _make_box(options: Options) -> Box:
    store, trouble = _open_store(options)
    box = Box(options, store)

    def show_trouble(error: OSError | None) -> None:
        why = error and ("the card is full" if error.errno == errno.ENOSPC else error.strerror)
        box.board.notice("storage", f"Changes are not being saved: {why}." if error else None)

    store.on_trouble = show_trouble
    if options.notice:
        with suppress(FileNotFoundError):
            trouble = options.notice.read_text().strip()
    if options.static is None:
        box.board.notice("data", trouble)
    return box


def _banner(box: Box) -> str:
    options, home = box.options, box.parties.home
    port = options.ports[0]
    join = f"{box.own_base()}/j" + (f"/{home.code}" if home else "")
    hosts = addresses.candidates(options)
    here = "localhost" if options.host in (None, "0.0.0.0", "::") else hosts[0]
    others = [url for host in hosts if not join.startswith(f"{(url := addresses.url(host, port))}/")]
    lines = [
        f"joinstick {VERSION}",
        f"  Open the game at  {addresses.url(here, port)}/" if options.static else
        f"  Open the shelf at {addresses.url(here, port)}/",
        f"  Phones join at    {join}",
        *(f"  Also listening at {url}" for url in others),
        *(box.admin.banner(here) if box.admin else ()),
        *(f"  {notice.text}" for notice in box.board.notices),
    ]  # fmt: skip
    if not options.public_url and addresses.is_this_machine(hosts[0]):
        lines.append(
            "  No phone can reach that address: connect to a network, or see --host and --public-url."
        )
    return "\n".join([*lines, "", qr.for_terminal(join)])


def _allow_many_sockets() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
    with suppress(ValueError):  # macOS has a lower limit of its own
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _open_admin_port(box: Box) -> None:
    port = box.options.admin_port
    if box.admin and (port is not None or box.options.public_url):
        try:
            box.admin.listen()
        except OSError as error:
            raise CannotStart(f"cannot listen on --admin-port {port}: {error.strerror}") from None


async def _serve(options: Options) -> Options | None:
    """Returns the options to start again with, after a restore."""
    _allow_many_sockets()
    sockets = _listen(options)
    box = _make_box(replace(options, ports=tuple(sock.getsockname()[1] for sock in sockets)))
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, box.stop.set)
    runner = web.AppRunner(make_app(box), access_log=None, shutdown_timeout=0.5, keepalive_timeout=75)
    await runner.setup()
    assert runner.server
    trimming = asyncio.create_task(crowding.keep_trimming(runner.server))
    try:
        _open_admin_port(box)
        for sock in sockets:
            await web.SockSite(runner, sock, backlog=1024).start()
        systemd.announce_ready()
        print(_banner(box), flush=True)
        await box.stop.wait()
    finally:
        trimming.cancel()
        await runner.cleanup()
        await box.store.close()
    return replace(box.options, admin_port=box.admin.port) if box.starts_again else None


def run(options: Options) -> None:
    wanted: Options | None = options
    while wanted:
        with asyncio.Runner(loop_factory=Loop) as runner:
            wanted = runner.run(_serve(wanted))

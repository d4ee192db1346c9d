"""The admin page's port and password. The page itself is loaded only when somebody asks for it."""

import asyncio
import logging
import os
import socket
from collections.abc import AsyncIterator
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from aiohttp import web

from ... import changes
from ...hotspot import credentials, state
from .. import addresses, crowding
from ..box import Box
from ..caching import NO_STORE
from ..sockets import listen

log = logging.getLogger(__name__)


def recover(data: Path) -> None:
    """Finishes an upload or a restore, or throws it away. It comes before anything reads the store."""
    if any(os.path.lexists(data / name) for name in (".incoming", ".removed")):
        from ...admin import staging

        try:
            staging.finish(data)
        except OSError as error:
            log.warning("cannot finish an upload or a restore: %s", error)


class Door:
    def __init__(self, box: Box) -> None:
        self._box = box
        options = box.options
        self.card = options.settings or (box.store.folder and box.store.folder.absolute() / "joinstick.ini")
        self.port: int | None = None
        self._socket: socket.socket | None = None
        self._serving: asyncio.Task[web.AppRunner] | None = None
        self._tasks: list[asyncio.Task[None]] = []
        self._made = ""
        if not options.network:  # on the Pi, `joinstick network` makes it
            self._made = box.store.read("admin", str) or ""
            if not self._made:
                self._made = credentials.new_password(credentials.ADMIN_LETTERS)
                box.store.save("admin", self._made)

    def password(self) -> str:
        """Empty, which nothing matches, until the Pi has made one."""
        if self.card and (self.card.exists() or changes.read(self.card)):
            from ... import settings

            if chosen := settings.load(self.card)[0].admin_password:
                return chosen
        if network := self._box.options.network:
            with suppress(OSError):
                return network.with_name(state.ADMIN_PASSWORD_FILE).read_text()
        return self._made

    def banner(self, here: str) -> list[str]:
        options = self._box.options
        if options.network:  # the Pi's terminal is its journal
            return []
        url = f"{addresses.url(here, options.ports[0])}/admin"
        if options.public_url:
            url = f"{addresses.url('127.0.0.1', self.port or 0)}/"
        return [f"  Admin page at     {url}", f"  Admin password    {self.password()}"]

    def listen(self) -> None:
        """Raises OSError if the port that was asked for is taken."""
        options = self._box.options
        # A public server's admin page is for the machine itself, or for an SSH tunnel to it.
        host = options.admin_host or ("127.0.0.1" if options.public_url else options.host)
        if options.admin_port is not None:
            self._socket = listen(host, options.admin_port)
        else:
            beside = options.ports[-1] + 1
            if beside not in options.game_ports:
                with suppress(OSError, OverflowError):
                    self._socket = listen(host, beside)
            self._socket = self._socket or listen(host, 0)
        self.port = self._socket.getsockname()[1]
        asyncio.get_running_loop().add_reader(self._socket.fileno(), self._wake, self._socket)

    def _wake(self, sock: socket.socket) -> None:
        asyncio.get_running_loop().remove_reader(sock.fileno())
        self._serving = asyncio.create_task(self._serve(sock))

    async def _serve(self, sock: socket.socket) -> web.AppRunner:
        site = await asyncio.to_thread(import_module, f"{__package__}.site")
        runner = web.AppRunner(site.make_app(self._box, self), access_log=None, shutdown_timeout=0.5)
        await runner.setup()
        assert runner.server
        self._tasks.append(asyncio.create_task(crowding.keep_trimming(runner.server)))
        await web.SockSite(runner, sock).start()
        return runner

    async def redirect(self, request: web.Request) -> web.Response:
        if self._socket is None:  # not sooner: another server may want the port next to ours
            self.listen()
        location = str(request.url.origin().with_port(self.port))
        raise web.HTTPFound(f"{location}/", headers=NO_STORE)

    async def lifetime(self, app: web.Application) -> AsyncIterator[None]:
        data = self._box.store.folder
        if self.card and (changes.read(self.card) or (data and (data / "restored").exists())):
            from .start import catch_up

            self._tasks += catch_up(self._box, self.card)
        yield
        for task in self._tasks:
            task.cancel()
        if self._serving:
            await (await self._serving).cleanup()
        elif self._socket:
            asyncio.get_running_loop().remove_reader(self._socket.fileno())
            self._socket.close()


def setup(app: web.Application, box: Box) -> None:
    door = box.admin = Door(box)
    if not box.options.public_url:
        app.router.add_get("/admin", door.redirect)
        app.router.add_get("/admin/", door.redirect)
    app.cleanup_ctx.append(door.lifetime)

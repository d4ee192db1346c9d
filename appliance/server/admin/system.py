"""The admin page's view of the box itself: health, settings, power and diagnostics."""

import asyncio
import platform
import time
from contextlib import suppress
from pathlib import Path

import msgspec
from aiohttp import web

from ... import health
from ...admin import checkup, helpers, settings, staging
from ...admin.errors import AdminError, Conflict
from ...version import VERSION
from .context import Admin, decode, reply, token_of

_GRACE = 1.5  # seconds for the answer to reach the page before its network goes


def _is_private(key: str) -> bool:
    return key.endswith(("_password", "_name"))


def add_routes(app: web.Application, admin: Admin) -> None:
    box, options = admin.box, admin.box.options

    def wish_soon(name: helpers.Wish) -> None:
        asyncio.get_running_loop().call_later(_GRACE, helpers.wish, options.helpers, name)

    def vitals() -> dict[str, object]:
        return {
            "version": VERSION,
            "isAppliance": options.helpers is not None,
            "port": options.ports[0],
            "temperature": health.temperature(),
            "tooHot": health.TOO_HOT,
            "lowVoltage": health.low_voltage(),
            "free": box.store.folder and staging.room(box.store.folder),
            "phones": sum(peer.is_pad for peer in box.relay.peers),
            "capacity": box.board.wifi and box.board.wifi.capacity,
            "notices": [notice.text for notice in box.board.notices],
        }

    async def status(request: web.Request) -> web.Response:
        shelf = f"{admin.catalog.revision} {hash(frozenset(admin.shelf.hidden))}"
        return reply(vitals() | {"publicUrl": options.public_url, "shelfStamp": shelf})

    examining = asyncio.Lock()

    async def examine() -> list[dict[str, str | None]]:
        flags = [f"--port={port}" for port in options.ports]
        flags += [f"--data={admin.data.absolute()}", f"--settings={admin.card.absolute()}"]
        async with examining:
            return await asyncio.to_thread(checkup.doctor, options.helpers, flags)

    async def checks(request: web.Request) -> web.Response:
        return reply(await examine())

    async def read_settings(request: web.Request) -> web.Response:
        values = await asyncio.to_thread(settings.current, admin.card)
        wifi = box.board.wifi
        made = {"wifi_name": wifi.name, "wifi_password": wifi.password} if wifi else {}
        return reply({"values": values | {"admin_password": ""}, "inUse": made})

    async def write_settings(request: web.Request) -> web.Response:
        wanted = decode(await request.read(), dict[str, str])
        changed = await admin.alone(settings.change, admin.card, wanted)
        if "admin_password" in changed:
            admin.gate.sign_out_all_but(token_of(request))
        restarts = settings.restarts_for(changed) if options.helpers else []
        for name in restarts:
            wish_soon(name)
        return reply({"restarts": restarts})

    async def power(request: web.Request) -> web.Response:
        if options.helpers is None:
            raise Conflict("Only the Pi can be restarted or powered off from here.")
        admin.check_idle()
        await box.store.flush()
        wish_soon("reboot" if request.match_info["action"] == "reboot" else "poweroff")
        return reply({})

    async def diagnostics(request: web.Request) -> web.Response:
        """Built from a list of what is safe: no log, password, network name, room code or player."""
        report = vitals() | {
            "system": f"{platform.system()} {platform.release()} {platform.machine()}",
            "python": platform.python_version(),
            "secondsSinceBoot": round(time.monotonic()),
            "parties": [
                {"seats": len(p.seats.line), "game": p.launch and p.launch.game.id} for p in box.parties
            ],
            "games": [
                {"id": game.id, "kind": game.kind, "engine": game.engine, "problem": game.problem}
                for game in admin.catalog.games.values()
            ],
        }
        with suppress(OSError):
            lines = Path("/proc/self/status").read_text().splitlines()
            report["memory"] = [" ".join(line.split()) for line in lines if line.startswith("Vm")]
        try:
            values = await asyncio.to_thread(settings.current, admin.card)
            report["settings"] = {k: "(set)" if v and _is_private(k) else v for k, v in values.items()}
            report["checks"] = await examine()
        except AdminError as error:
            report["checks"] = str(error)
        text = msgspec.json.format(msgspec.json.encode(report))
        return web.Response(body=text, content_type="application/json")

    add = app.router.add_route
    add("GET", "/api/status", status)
    add("GET", "/api/checks", checks)
    add("GET", "/api/settings", read_settings)
    add("PUT", "/api/settings", write_settings)
    add("POST", "/api/power/{action:reboot|poweroff}", power)
    add("GET", "/api/diagnostics", diagnostics)

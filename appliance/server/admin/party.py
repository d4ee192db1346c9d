"""The admin page's parties and players, and the sheet of QR codes."""

import asyncio

from aiohttp import web
from msgspec import Struct

from ...admin import checkup
from ...admin.errors import AdminError, Conflict
from ...hotspot import state
from ...party import views
from ...party.party import Party
from ...party.profiles import Edit, Profile
from ...party.seats import Seat
from ...relay.wire import Refused
from .. import qr
from .context import Admin, decode, reply


class _Name(Struct):
    name: str


class _Lead(Struct):
    player: str


class _Lock(Struct):
    locked: bool


def _milliseconds(seat: Seat) -> int | None:
    """Pads that are plugged in, or that have no WebSocket, have no such figure."""
    measure = seat.pad and getattr(seat.pad.link, "round_trip", None)
    seconds = measure() if measure else None
    return None if seconds is None else max(1, round(seconds * 1000))


def add_routes(app: web.Application, admin: Admin) -> None:
    box = admin.box
    parties, profiles = box.parties, box.parties.profiles

    def party_of(request: web.Request) -> Party:
        if party := next((party for party in parties if party.code == request.match_info["code"]), None):
            return party
        raise Conflict("That party has ended.")

    def profile_of(request: web.Request) -> Profile:
        if profile := profiles.find(request.match_info["id"]):
            return profile
        raise Conflict("The box does not know that player.")

    def seats_of(profile: Profile) -> list[tuple[Party, Seat]]:
        return [(party, seat) for party in parties if (seat := party.seats.of_player(profile.id))]

    async def signals() -> dict[str, int | None]:
        path = box.options.network
        network = path and state.read(path, state.Network)
        if not (path and network and network.wifi and network.interface):
            return {}
        addresses = [seat.pad.client.address for party in parties for seat in party.seats if seat.pad]
        return await asyncio.to_thread(checkup.signals, path.parent, network.interface, addresses)

    async def live(request: web.Request) -> web.Response:
        signal = await signals()
        return reply(
            [
                {
                    "code": party.code,
                    "game": party.launch and party.launch.game.title,
                    "hasScreen": parties.has_screen(party),
                    "locked": party.locked,
                    "seats": [
                        {
                            "player": seat.player,
                            "here": seat.pad is not None,
                            "leads": seat is party.leader,
                            "isHeir": seat is party.heir,
                            "signal": seat.pad and signal.get(seat.pad.client.address),
                            "latency": _milliseconds(seat),
                        }
                        for seat in sorted(party.seats, key=lambda seat: seat.number)
                    ],
                }
                for party in parties
            ]
        )

    async def lead(request: web.Request) -> web.Response:
        player = decode(await request.read(), _Lead).player
        party = party_of(request)
        seat = party.seats.of_player(player)
        if seat is None:
            raise Conflict("That player has left the party.")
        party.heir = seat  # a phone that shows this page is away as a pad
        party.sync()
        return await admin.stored()

    async def lock(request: web.Request) -> web.Response:
        locked = decode(await request.read(), _Lock).locked
        party = party_of(request)
        party.locked = locked
        party.sync()
        return await admin.stored()

    async def end_game(request: web.Request) -> web.Response:
        party = party_of(request)
        party.quit()
        party.sync()
        return await admin.stored()

    async def players(request: web.Request) -> web.Response:
        known = []
        for id_ in profiles.ids():
            if profile := await asyncio.to_thread(profiles.find, id_):
                known.append(profile.public())
        return reply(known)

    async def rename(request: web.Request) -> web.Response:
        name = decode(await request.read(), _Name).name
        try:
            profile = profiles.edit(profile_of(request), Edit(name=name))
        except Refused:
            raise AdminError("A name needs at least one letter.") from None
        for party, seat in seats_of(profile):
            seat.wear(profile)
            views.send_profile(seat)
            party.sync()
        return await admin.stored()

    async def forget(request: web.Request) -> web.Response:
        profile = profile_of(request)
        for party, seat in seats_of(profile):
            party.remove(seat)
            party.sync()
        profiles.forget(profile.id)
        return await admin.stored()

    async def sheet(request: web.Request) -> web.Response:
        wifi, home, base = box.board.wifi, parties.home, box.own_base()
        join = f"{base}/j/{home.code}" if home else f"{base}/j"
        return reply(
            {
                "wifi": wifi and {"name": wifi.name, "password": wifi.password, "qr": qr.svg(wifi.qr)},
                "join": {"url": join, "qr": qr.svg(join)},
                "screen": base,
            }
        )

    add = app.router.add_route
    add("GET", "/api/parties", live)
    add("PUT", "/api/parties/{code}/leader", lead)
    add("PUT", "/api/parties/{code}/locked", lock)
    add("DELETE", "/api/parties/{code}/game", end_game)
    add("GET", "/api/players", players)
    add("PUT", "/api/players/{id:[0-9a-f-]{36}}", rename)
    add("DELETE", "/api/players/{id:[0-9a-f-]{36}}", forget)
    add("GET", "/api/sheet", sheet)

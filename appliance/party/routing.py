"""Puts a party's pads into its rooms, and points each pad's input at one of them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..relay.layout import Layout
from ..relay.peer import Peer
from ..relay.room import Slot
from .seats import Seat

if TYPE_CHECKING:
    from .party import Party

_NO_CONTROLS = Layout(stick="none")


def vacate(party: Party, pad: Peer, reason: str) -> None:
    for slot in [*party.shelf.slots, *(party.game.slots if party.game else ())]:
        if slot.pad is pad:
            slot.vacate(reason)


def place_pads(party: Party) -> None:
    """Every pad is in the shelf's room, and those with a slot are in the game's as well."""
    party.shelf.view = "menu" if party.menu else "shelf"
    game = party.game
    for slot in game.slots if game else ():
        owner = party.seats.in_slot(slot.number)
        if owner is None or owner.profile.id != slot.token:
            slot.vacate("left")
    queue = party.seats.waiting(party.relay.now)
    for seat in party.seats:
        if seat.pad is None:
            continue
        on_shelf = _occupy(party.shelf.slot(seat.number), seat, seat.pad)
        in_game = _occupy(game.slot(seat.slot), seat, seat.pad) if game and seat.slot else None
        route = in_game if party.launch and not party.menu else on_shelf
        seat.pad.route_to(route)
        if route:
            showing: object = (route, route.room.view)
        else:
            showing = f"Waiting: {queue.index(seat) + 1} in line" if game else "Starting the game"
        if showing == seat.shown:
            continue
        seat.shown = showing
        if route:
            route.show()
        else:
            joined = {"t": "joined", "room": party.code, "slot": seat.number, "layout": _NO_CONTROLS}
            seat.pad.tell({**joined, "pad": {"title": showing}, "view": "waiting"})


def _occupy(slot: Slot, seat: Seat, pad: Peer) -> Slot:
    about = seat.about()
    if slot.pad is not pad:
        slot.take(pad, seat.profile.id, about)
    elif slot.about != about:
        slot.about = about
        if slot.room.host and slot.room.host.extras:
            slot.tell_host("player", player=seat.player)
    return slot

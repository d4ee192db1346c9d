"""What a party tells its pads, its screen and its game about itself."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..relay import wire
from ..relay.peer import Peer
from ..relay.wire import Message
from .seats import Seat

if TYPE_CHECKING:
    from .party import Party


def send_profile(seat: Seat) -> None:
    if seat.pad and seat.pad.extras:
        profile = seat.profile
        seat.pad.tell({"t": "profile", "player": seat.player, "art": profile.art, "prefs": profile.prefs})


def _state(party: Party) -> Message:
    now, launch, game, menu = party.relay.now, party.launch, party.game, party.menu
    queue = party.seats.waiting(now) if game else []
    return {
        "t": "party",
        "code": party.code,
        "leader": party.leader and party.leader.number,
        "locked": party.locked,
        "menu": menu and {"by": menu.by and menu.by.number},
        "game": launch
        and {
            "id": launch.game.id,
            "title": launch.game.title,
            "kind": launch.game.kind,
            "running": game is not None,
            "slots": len(game.slots) if game else 0,
        },
        "seats": [
            {
                "seat": seat.number,
                "player": seat.player,
                "here": seat.pad is not None,
                "slot": seat.slot,
                "queue": queue.index(seat) + 1 if seat in queue else None,
                "kicked": seat.benched,
            }
            for seat in sorted(party.seats, key=lambda seat: seat.number)
            if seat.slot or seat.is_around(now)
        ],
        "options": party.options,
        "takeover": party.takeover is not None,
        "notice": party.notice,
    }


def _launch(party: Party) -> Message | None:
    if party.launch is None or (stage := party.launch.stage) is None:
        return None
    return {
        "tag": party.launch.tag,
        "port": stage.port,
        "path": stage.path,
        "native": stage.native,
        "remaps": party.remaps_made,
    }


class Audience:
    """Remembers what each connection was last told, so that it hears only of changes."""

    def __init__(self) -> None:
        self._state = b""
        self._told: dict[Peer, bytes] = {}

    def update(self, party: Party) -> bool:
        """True if the party's state has changed."""
        state = _state(party)
        data = wire.write(state)
        members = [party.game and party.game.host, *(seat.pad for seat in party.seats)]
        news = {peer: data for peer in members if peer and peer.extras}
        if party.shelf.host:
            news[party.shelf.host] = wire.write({**state, "launch": _launch(party)})
        for peer, message in news.items():
            if self._told.get(peer) != message:
                peer.send(message)
        changed, self._state, self._told = data != self._state, data, news
        return changed

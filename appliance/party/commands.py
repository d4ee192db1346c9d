"""What can be asked of a party, and who may ask it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

from msgspec import Meta, Struct

from ..relay import wire
from ..relay.peer import Peer
from ..relay.wire import Message, Refused
from .options import Value

if TYPE_CHECKING:
    from .party import Party

Takeover = Callable[[bool], None]  # is given the leader's answer

_IN_CHARGE = frozenset({"leader", "screen"})
_AT_THE_MENU = _IN_CHARGE | {"opener"}
_HOSTS = frozenset({"screen", "game"})
_ALLOWED = {
    **dict.fromkeys(("start", "remove", "lock", "lead"), _IN_CHARGE),
    **dict.fromkeys(("resume", "restart", "rotate", "swap", "quit"), _AT_THE_MENU),
    **dict.fromkeys(("menu", "fail"), _HOSTS),
    "answer": frozenset({"leader"}),
    "option": frozenset({"pad"}),
}


class Command(Struct):
    do: str
    game: str = ""
    seat: int = 0
    a: int = 0
    b: int = 0
    locked: bool = True
    accept: bool = False
    reason: Annotated[str, Meta(max_length=500)] = ""
    key: str = ""
    value: Value = False


def _not_allowed(why: str) -> Refused:
    return Refused("not-allowed", message=why)


def _roles(party: Party, peer: Peer) -> set[str]:
    if not peer.is_pad:
        return {"screen" if peer is party.shelf.host else "game"}
    seat = party.seats.of_pad(peer)
    roles = {"pad": True, "leader": seat is party.leader, "opener": party.menu and party.menu.by is seat}
    return {role for role, has_it in roles.items() if has_it}


def run(party: Party, peer: Peer, message: Message) -> None:
    command = wire.typed(message, Command)
    if command.do not in _ALLOWED:
        raise wire.bad_message(f"there is no command {command.do[:20]!a}")
    if not _ALLOWED[command.do] & _roles(party, peer):
        raise _not_allowed(f"only the {' or '.join(sorted(_ALLOWED[command.do]))} can do that")
    seats = party.seats
    match command.do:
        case "start":
            _start(party, command.game)
        case "remove":
            party.remove(seats.numbered(command.seat))
        case "lock":
            party.locked = command.locked
        case "lead":
            if seats.numbered(command.seat).pad is None:
                raise _not_allowed("that player is away")
            party.leader = seats.numbered(command.seat)
        case "answer" if party.takeover:
            takeover, party.takeover = party.takeover, None
            takeover(command.accept)
        case "resume":
            party.menu = None
        case "restart":
            party.restart()
        case "rotate":
            seats.rotate(party.relay.now)
        case "swap" if party.game:
            seats.swap(seats.numbered(command.a), seats.numbered(command.b))
        case "quit":
            party.quit()
        case "menu":
            party.open_menu()
        case "fail" if party.launch:
            party.fail(party.launch, command.reason or f"{party.launch.game.title} has stopped.")
        case "option":
            _set_option(party, peer, command)


def _start(party: Party, game_id: str) -> None:
    if party.shelf.host is None:
        raise _not_allowed("the party has no screen to play on")
    card = party.parties.games.card(game_id)
    if card is None:
        raise _not_allowed("that game is not on the shelf")
    party.start(card)


def _set_option(party: Party, pad: Peer, command: Command) -> None:
    seat = party.seats.of_pad(pad)
    option = next((option for option in party.options if option.key == command.key), None)
    if option is None or party.game is None:
        raise _not_allowed("the game has no such setting")
    if option.scope != "player" and seat is not party.leader:
        raise _not_allowed("only the leader can change that")
    change = {"t": "option", "key": command.key, "value": command.value, "player": seat.profile.id}
    party.game.send_to_host(wire.write(change))

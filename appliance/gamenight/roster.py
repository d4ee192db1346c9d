"""The party's seats and profiles, as GameNight writes them."""

import hashlib
from collections.abc import Mapping
from typing import Literal, Self

import msgspec
from msgspec import Struct

from appliance.party.faces import SIDE, Art
from appliance.party.profiles import Profile
from appliance.relay.limits import SLOTS

USUAL_SEATS = 4
MOST_ORDINALS = 256


class Occupant(Struct, frozen=True, omit_defaults=True):
    kind: Literal["local", "ai", "empty"]
    player_id: str | None = None


class Seat(Struct, frozen=True, omit_defaults=True):
    index: int
    occupant: Occupant
    controller: str | None = None


class Player(Struct, frozen=True):
    id: str
    name: str
    color: str
    skin_color: str
    avatar: str
    profile_key: str


class Roster(Struct, frozen=True):
    seats: tuple[Seat, ...] = ()
    players: tuple[Player, ...] = ()

    @property
    def ids(self) -> list[str]:
        return [player.id for player in self.players]

    def with_profiles_of(self, other: "Roster") -> Self:
        """The same people in the same seats, looking as they do in `other`."""
        newer = {player.id: player for player in other.players}
        return type(self)(self.seats, tuple(newer.get(player.id, player) for player in self.players))


def _avatar(art: Art) -> str:
    colors = (None, *art.palette)
    pixels = [colors[int(digit, 16)] for digit in art.pixels]
    return msgspec.json.encode({"v": 1, "w": SIDE, "h": SIDE, "px": pixels}).decode()


def player(profile: Profile, game: str) -> Player:
    key = hashlib.sha256(f"{game} {profile.id}".encode()).hexdigest()[:32]
    return Player(profile.id, profile.name, profile.color, profile.skin, _avatar(profile.art), key)


def roster(humans: Mapping[int, tuple[Player, str]], size: int, computers: int) -> Roster:
    """`humans` maps a room's slots to their players and controllers. Computers take the first free seats."""
    bots = [slot for slot in range(1, size + 1) if slot not in humans][:computers]
    seats = (
        Seat(slot - 1, Occupant("local", humans[slot][0].id), humans[slot][1])
        if slot in humans
        else Seat(slot - 1, Occupant("ai" if slot in bots else "empty"))
        for slot in range(1, max(size, USUAL_SEATS) + 1)
    )
    return Roster(tuple(seats), tuple(humans[slot][0] for slot in sorted(humans)))


class Controllers:
    """Names a controller after its seat in the party, which stays from game to game.

    Somebody who inherits a seat gets another name: a match with fixed seats still binds the old one
    to the player who left.
    """

    def __init__(self) -> None:
        self._holders: dict[int, list[str]] = {}

    def name(self, seat: int, player_id: str) -> str:
        holders = self._holders.setdefault(seat, [])
        if player_id not in holders:
            holders.append(player_id)
        return f"ordinal:{(seat - 1 + SLOTS * holders.index(player_id)) % MOST_ORDINALS}"

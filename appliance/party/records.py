"""Parties as they are stored, so that a restart of the server loses nothing."""

from msgspec import Struct

from .launch import Launch
from .party import Party
from .seats import BRIEFLY_AWAY, Seat


class SeatRecord(Struct):
    number: int
    player: str
    around: bool
    slot: int | None
    benched: bool


class PartyRecord(Struct):
    code: str
    key: str | None
    local: bool
    join_base: str
    locked: bool
    leader: str | None
    seats: list[SeatRecord]
    launch: Launch | None


class Records(Struct):
    boot: str  # differs after each power-on
    home: str | None
    parties: list[PartyRecord]


def record(party: Party) -> PartyRecord:
    now = party.relay.now
    return PartyRecord(
        party.code,
        party.key,
        party.local,
        party.join_base,
        party.locked,
        party.leader.profile.id if party.leader else None,
        [SeatRecord(s.number, s.profile.id, s.is_around(now), s.slot, s.benched) for s in party.seats],
        party.launch,
    )


def restore(party: Party, stored: PartyRecord, same_boot: bool) -> None:
    """After a power-on it is another evening: seats wait, but no game, lock or leader does."""
    now = party.relay.now
    party.local = stored.local
    for seat in stored.seats:
        if profile := party.parties.profiles.find(seat.player):
            away_since = now if same_boot and seat.around else now - BRIEFLY_AWAY
            party.seats.line.append(Seat(seat.number, profile, away_since, None, seat.slot, seat.benched))
    if not same_boot:
        party.seats.clear_slots()
        return
    party.join_base, party.locked = stored.join_base, stored.locked
    party.leader = party.seats.of_player(stored.leader)
    if stored.launch:
        party.resume_launch(stored.launch)

"""A party's seats, and which of them have a slot in the running game."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..relay import limits
from ..relay.peer import Peer
from ..relay.wire import Message, Refused
from .profiles import Profile

# A seat that has been empty for longer is no longer shown, or dealt into a new game. It still waits.
BRIEFLY_AWAY = 60.0


@dataclass(eq=False)
class Seat:
    number: int
    profile: Profile
    away_since: float
    pad: Peer | None = None
    slot: int | None = None
    benched: bool = False  # kicked by the running game, until it joins again or players rotate
    shown: object = None  # what its pad was last told to show

    def __post_init__(self) -> None:
        self.wear(self.profile)

    def wear(self, profile: Profile) -> None:
        self.profile = profile
        self.player: Message = profile.public()

    def about(self) -> Message:
        return {"name": self.profile.name, "player": self.player}

    def is_around(self, now: float) -> bool:
        return self.pad is not None or now - self.away_since < BRIEFLY_AWAY


class Seats:
    """Iterates in the order of the queue."""

    def __init__(self) -> None:
        self.line: list[Seat] = []

    def __iter__(self) -> Iterator[Seat]:
        return iter(self.line)

    def numbered(self, number: int) -> Seat:
        for seat in self.line:
            if seat.number == number:
                return seat
        raise Refused("not-allowed", message=f"nobody is in seat {number}")

    def of_player(self, id_: str | None) -> Seat | None:
        return next((seat for seat in self.line if seat.profile.id == id_), None)

    def of_pad(self, pad: Peer) -> Seat:
        return next(seat for seat in self.line if seat.pad is pad)

    def in_slot(self, slot: int) -> Seat | None:
        return next((seat for seat in self.line if seat.slot == slot), None)

    def free_number(self, wish: int | None) -> int | None:
        free = set(range(1, limits.SLOTS + 1)) - {seat.number for seat in self.line}
        return wish if wish in free else min(free, default=None)

    def longest_gone(self, now: float) -> Seat | None:
        gone = [seat for seat in self.line if not seat.is_around(now)]
        return min(gone, key=lambda seat: seat.away_since, default=None)

    def waiting(self, now: float) -> list[Seat]:
        return [seat for seat in self.line if seat.slot is None and seat.is_around(now)]

    def clear_slots(self) -> None:
        self.line.sort(key=lambda seat: seat.number)
        for seat in self.line:
            seat.slot, seat.benched = None, False

    def deal(self, size: int, now: float, by_seat: bool) -> None:
        """Gives the game's free slots to the first who wait and are here. A dropped phone's is not free."""
        for seat in self.line:
            if seat.slot is not None and seat.slot > size:
                seat.slot = None
        free = [slot for slot in range(1, size + 1) if not self.in_slot(slot)]
        waiting = [seat for seat in self.waiting(now) if not seat.benched]
        present_first = sorted(waiting, key=lambda seat: seat.pad is None)[: len(free)]
        chosen = [seat for seat in waiting if seat in present_first]
        if by_seat:
            chosen.sort(key=lambda seat: seat.number not in free)
        for seat in chosen:
            seat.slot = seat.number if by_seat and seat.number in free else free[0]
            free.remove(seat.slot)

    def rotate(self, now: float) -> None:
        """Those who wait take over from absent players first, then from those who have played longest."""
        playing = sorted((seat for seat in self.line if seat.slot), key=lambda seat: seat.pad is not None)
        for seat in self.line:
            seat.benched = False
        for new, old in zip((seat for seat in self.waiting(now) if seat.pad), playing, strict=False):
            new.slot, old.slot = old.slot, None
            self.send_to_back(new)
            self.send_to_back(old)

    def send_to_back(self, seat: Seat) -> None:
        self.line.remove(seat)
        self.line.append(seat)

    def swap(self, a: Seat, b: Seat) -> None:
        a.slot, b.slot = b.slot, a.slot
        a.benched = b.benched = False
        first, second = self.line.index(a), self.line.index(b)
        self.line[first], self.line[second] = b, a

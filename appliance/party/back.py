"""Makes the Back button toggle once for each press."""

import math

RELEASE = 1.0


class BackGate:
    """After a toggle, Back counts again only once it has been up for a second.

    A pad that never lets go shuts only itself out, so it cannot trap the others in a game.
    """

    def __init__(self) -> None:
        self._toggled_at = -math.inf
        self._released_at: dict[int, float] = {}  # by seat; infinite while the button is down

    def edge(self, seat: int, down: bool, now: float) -> bool:
        """True if this edge toggles the menu."""
        released_at = self._released_at.get(seat, -math.inf)
        if not down:
            self._released_at[seat] = min(released_at, now)
            return False
        self._released_at[seat] = math.inf
        if now - max(released_at, self._toggled_at) < RELEASE:
            return False
        self._toggled_at = now
        return True

    def note_toggle(self, now: float) -> None:
        """A game asked for the menu, perhaps for the very press that is about to arrive."""
        self._toggled_at = now

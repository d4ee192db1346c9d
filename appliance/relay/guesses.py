"""Limits how fast one address can guess room codes."""

from . import limits


class Guesses:
    def __init__(self, now: float) -> None:
        # After a restart, phones knock until their game has recreated its room. That is not guessing.
        self._counting_from = now + limits.FAILED_JOINS_WINDOW
        self.windows: dict[str, tuple[float, int]] = {}  # address -> (end of its minute, failures in it)

    def note_failure(self, address: str, now: float) -> None:
        if now >= self._counting_from:
            end, count = self.windows.get(address, (now + limits.FAILED_JOINS_WINDOW, 0))
            self.windows[address] = end, count + 1

    def is_blocked(self, address: str) -> bool:
        return address in self.windows and self.windows[address][1] >= limits.FAILED_JOINS_PER_ADDRESS

    def expire(self, now: float) -> None:
        self.windows = {address: window for address, window in self.windows.items() if window[0] > now}

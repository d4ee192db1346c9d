"""Who has passed the portal, and who seems stuck. No I/O: the time is passed in."""

from collections.abc import Set

RELEASE_SECONDS = 12 * 3600
MAX_RELEASED = 1024  # four times the addresses there are
HINT_AFTER, HINT_UNTIL = 45, 225  # it ends, since a watch or a speaker will never open a pad


class Guests:
    """A guest is known by MAC address, so that nothing passes to the next holder of an IP address."""

    def __init__(self, released: dict[str, float]) -> None:
        self.released = released  # guest -> when, oldest first
        self._playing: set[str] = set()
        self._waiting_since: dict[str, float] = {}

    def is_released(self, guest: str, now: float) -> bool:
        return guest in self.released and 0 <= now - self.released[guest] < RELEASE_SECONDS

    def release(self, guest: str, now: float) -> bool:
        """Whether that is worth storing: a pad that keeps reconnecting must not wear out the card."""
        if self.is_released(guest, now) and now - self.released[guest] < 3600:
            return False
        self.released.pop(guest, None)
        self.released[guest] = now
        if len(self.released) > MAX_RELEASED:
            del self.released[next(iter(self.released))]
        self._playing &= self.released.keys()
        return True

    def arrived(self, guest: str) -> None:
        """The guest has opened a pad or a launcher."""
        self._playing.add(guest)

    def someone_is_stuck(self, on_wifi: Set[str], now: float) -> bool:
        """Whether a device has been here for a while with no pad: it is probably routing around us."""
        self._waiting_since = {
            guest: self._waiting_since.get(guest, now) for guest in on_wifi - self._playing
        }
        return any(HINT_AFTER <= now - since < HINT_UNTIL for since in self._waiting_since.values())


def mac_of(address: str, arp_table: str) -> str | None:
    """Looks an address up in the text of /proc/net/arp."""
    for row in arp_table.splitlines()[1:]:
        ip, _type, flags, mac, *_ = row.split()
        if ip == address and flags != "0x0":
            return mac
    return None

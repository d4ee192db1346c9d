"""What the box has to say for itself: its network and its troubles."""

from collections.abc import Callable
from contextlib import suppress
from ipaddress import IPv4Network, ip_address

from ..status import Notice, Wifi


class Board:
    def __init__(self, changed: Callable[[], None]) -> None:
        self.wifi: Wifi | None = None
        self._subnet: IPv4Network | None = None
        self._notices: dict[str, str] = {}
        self._changed = changed

    @property
    def notices(self) -> tuple[Notice, ...]:
        return tuple(Notice(id_, text) for id_, text in self._notices.items())

    def is_on_wifi(self, address: str) -> bool:
        with suppress(ValueError):
            return self._subnet is not None and ip_address(address) in self._subnet
        return False

    def notice(self, id_: str, text: str | None) -> None:
        """None takes it down."""
        if self._notices.get(id_) == text:
            return
        if text is None:
            del self._notices[id_]
        else:
            self._notices[id_] = text
        self._changed()

    def set_network(self, wifi: Wifi | None, subnet: IPv4Network | None) -> None:
        self.wifi, self._subnet = wifi, subnet
        self._changed()

"""Follows what `joinstick network` reports: for the screens, and for the addresses in links."""

from pathlib import Path

from aiohttp import web

from ..hotspot import lan, state
from ..hotspot.guests import Guests
from ..hotspot.state import Air, Network
from ..status import Wifi
from . import addresses
from .box import Box

MOST_PROBLEMS = 4  # a file of some other kind would fill the screens
HINT = "Phone on the Wi-Fi but no gamepad? Turn off its mobile data and VPN, then scan again."


class NetworkView:
    def __init__(self, box: Box, guests: Guests) -> None:
        self._box = box
        self._guests = guests
        self._network: Network | None = None

    @property
    def is_quiet(self) -> bool:
        return self._network is not None and self._network.mode == "quiet"

    def own_base(self) -> str:
        options = self._box.options
        if self._network and self._network.address:
            return addresses.url(self._network.address, options.ports[0])
        return addresses.own_base(options)

    def base(self, request: web.BaseRequest) -> str:
        """The literal address that this client reached, which the phones beside it can reach too.

        Never a name: some browsers use a DNS of their own.
        """
        port = self._box.options.ports[0]
        host = addresses.plain(request.get_extra_info("sockname", ("localhost",))[0])
        if self._network and (addresses.is_this_machine(host) or host == lan.PROBE_ADDRESS):
            return self.own_base()
        return addresses.url(host, port)

    def refresh(self, path: Path, now: float) -> None:
        """The files are small and in memory, so reading them does not hold up the event loop."""
        network = state.read(path, Network)
        if network and network != self._network:
            self._network = network
            self._show_set_up(network)
        if self._network:
            self._show_air(self._network, path.parent, now)
        # The box's own screen may have opened before the box had this address.
        for party in self._box.parties:
            if party.local:
                party.join_base = self._box.own_base()

    def _show_set_up(self, network: Network) -> None:
        board, wifi = self._box.board, network.wifi
        if wifi:
            board.set_network(Wifi(wifi.name, wifi.password, wifi.qr, network.capacity), lan.SUBNET)
        else:
            board.set_network(None, None)
        problems = list(network.problems)
        if len(problems) > MOST_PROBLEMS:
            problems[MOST_PROBLEMS - 1 :] = [f"...and {len(problems) - MOST_PROBLEMS + 1} more faults."]
        for index in range(MOST_PROBLEMS):
            board.notice(f"network-{index}", problems[index] if index < len(problems) else None)

    def _show_air(self, network: Network, folder: Path, now: float) -> None:
        board = self._box.board
        air = state.read(folder / state.AIR_FILE, Air)
        board.notice("air", air.trouble if air else None)
        is_full = air and network.capacity and len(air.stations) >= network.capacity
        full = f"The Wi-Fi is full: it takes {network.capacity} devices. Disconnect one to make room."
        board.notice("radio-full", full if is_full else None)

        here = state.read_leases(folder / state.LEASES_FILE) if network.wifi else set()
        if air:
            here &= set(air.stations)  # a lease outlasts its holder's visit
        is_stuck = self._guests.someone_is_stuck(here, now)
        board.notice("mobile-data", HINT if is_stuck else None)

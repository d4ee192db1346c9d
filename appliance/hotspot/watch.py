"""Follows the radios and the home network, and has the network set up afresh when they change."""

import json
import time
from typing import NoReturn

import msgspec

from appliance.hotspot import radio, state
from appliance.hotspot.bring_up import HOME_ABSENT_FILE
from appliance.hotspot.radio import Radio
from appliance.hotspot.state import Air, Network
from appliance.hotspot.system import System

PERIOD = 2
PATIENCE = 45  # seconds for the home network to give an address, or the hotspot to come on the air
UNIT = "joinstick-network.service"


class Watch:
    def __init__(self, system: System) -> None:
        self._system = system
        self._radios: list[Radio] = []
        self._best: Radio | None = None
        self._down_since: float | None = None

    def look(self, now: float) -> None:
        system = self._system
        network = state.read(system.run_folder / state.NETWORK_FILE, Network)
        if network is None:
            return
        if self._wants_another_radio(network):
            self._start_afresh("The radios have changed.")
        elif network.mode == "home":
            connected = self._has_address()
            if self._has_been_down_too_long(connected, now):
                (system.run_folder / HOME_ABSENT_FILE).touch()
                self._start_afresh("The home network is absent.")
            else:
                self._report(Air(trouble=None if connected else "Looking for the home network..."))
        elif network.wifi and network.interface:
            stuck = self._has_been_down_too_long(radio.is_on_air(system, network.interface), now)
            trouble = "The Wi-Fi does not start. Unplug any USB Wi-Fi adapter, or power off and on."
            self._report(Air(radio.stations(system, network.interface), trouble if stuck else None))

    def _wants_another_radio(self, network: Network) -> bool:
        if (radios := radio.present(self._system)) != self._radios:
            self._radios, self._best = radios, radio.choose(self._system, radios)
        if network.mode == "home" and self._has_address():
            return False
        best = (self._best.interface, self._best.phy) if self._best else (None, None)
        return best != (network.interface, network.phy)

    def _has_address(self) -> bool:
        links = json.loads(self._system.attempt("ip", "-json", "-4", "address", "show", "up") or "[]")
        return any(link.get("addr_info") and link.get("operstate") == "UP" for link in links)

    def _has_been_down_too_long(self, is_up: bool, now: float) -> bool:
        if is_up:
            self._down_since = None
        elif self._down_since is None:
            self._down_since = now
        return self._down_since is not None and now - self._down_since >= PATIENCE

    def _report(self, air: Air) -> None:
        if air != state.read(self._system.run_folder / state.AIR_FILE, Air):
            self._system.publish(state.AIR_FILE, msgspec.json.encode(air), 0o644)

    def _start_afresh(self, reason: str) -> None:
        print(reason, flush=True)
        self._radios, self._best, self._down_since = [], None, None
        # This waits for the set-up to end. Asking again sooner would cut it short.
        self._system.attempt("systemctl", "restart", UNIT, timeout=180)


def watch(system: System) -> NoReturn:
    watcher = Watch(system)
    while True:
        watcher.look(time.monotonic())
        time.sleep(PERIOD)

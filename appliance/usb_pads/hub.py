"""Watches for gamepads that come and go, and gives each a player."""

import asyncio
import hmac
import logging
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from appliance.relay.relay import Relay
from appliance.usb_pads import device as devices
from appliance.usb_pads.device import Device
from appliance.usb_pads.identity import Identities
from appliance.usb_pads.player import Player

log = logging.getLogger(__name__)

LOOK_EVERY = 1.0


class Hub:
    """`secret` keeps a guest from working out a pad's token, and with it taking its seat."""

    def __init__(self, relay: Relay, code: str, secret: str) -> None:
        self._relay, self._code, self._secret = relay, code, secret
        self._identities = Identities()
        self._plugged: dict[Path, tuple[Device, str, Player]] = {}
        self._passed_over: dict[Path, int] = {}
        # One thread for all that can block, so that no pad is closed in the middle of a rumble.
        self._thread = ThreadPoolExecutor(1, "gamepads")

    async def run(self) -> None:
        try:
            while True:
                await self.look()
                await asyncio.sleep(LOOK_EVERY)
        finally:
            self.close()

    async def look(self) -> None:
        loop = asyncio.get_running_loop()
        for node, device in await loop.run_in_executor(self._thread, self._open_new, set(self._plugged)):
            self._plug(node, device)

    def close(self) -> None:
        for node in list(self._plugged):
            self._unplug(node)
        self._thread.shutdown(wait=False)

    def _open_new(self, known: set[Path]) -> list[tuple[Path, Device]]:
        found = []
        for node in devices.nodes():
            try:
                # The stamp changes when another device takes the name, or udev lets us in.
                stamp = node.stat().st_ctime_ns
                if node not in known and self._passed_over.get(node) != stamp:
                    self._passed_over[node] = stamp
                    if device := devices.open_gamepad(node):
                        del self._passed_over[node]
                        found.append((node, device))
            except (OSError, UnicodeError) as error:  # evdev takes every name for UTF-8
                log.warning("%s cannot be used: %s", node, error)
        return found

    def _plug(self, node: Path, device: Device) -> None:
        def rumble(milliseconds: int) -> None:
            self._thread.submit(device.rumble, milliseconds)

        identity = self._identities.claim(device.plug)
        token = hmac.new(self._secret.encode(), identity.encode(), "sha256").hexdigest()
        self._plugged[node] = device, identity, Player(self._relay, self._code, token, rumble)
        asyncio.get_running_loop().add_reader(device.fd, self._read, node)
        log.info("Gamepad plugged in: %s", device.name)

    def _read(self, node: Path) -> None:
        device, _, player = self._plugged[node]
        try:
            for state in device.reports():
                player.update(state)
        except OSError:
            self._unplug(node)

    def _unplug(self, node: Path) -> None:
        device, identity, player = self._plugged.pop(node)
        asyncio.get_running_loop().remove_reader(device.fd)
        player.unplug()
        self._identities.release(identity)
        self._thread.submit(device.close)

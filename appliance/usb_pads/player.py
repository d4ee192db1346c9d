"""A gamepad's place in the party: it joins with a press, and then plays like any phone."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

import msgspec

from appliance.relay.layout import Layout
from appliance.relay.local import LocalPeer
from appliance.relay.relay import Relay
from appliance.relay.wire import Message
from appliance.usb_pads import mapping
from appliance.usb_pads.mapping import Gamepad

RETRY = 5.0  # the relay shuts out whoever keeps asking for a seat in a locked party
POINTER_PERIOD = 1 / 60
POINTER_SPEED = 8  # of a phone's CSS pixels each period, with the stick at its end
GREETING_MS = 150


class Player:
    def __init__(self, relay: Relay, code: str, token: str, rumble: Callable[[int], None]) -> None:
        self._relay = relay
        self._join = {"t": "join", "v": 1, "room": code, "token": token}
        self._rumble = rumble
        self._pad = Gamepad()
        self._peer: LocalPeer | None = None
        self._retry_at = float("-inf")
        self._glide: asyncio.TimerHandle | None = None
        self._forget_seat()

    def update(self, pad: Gamepad) -> None:
        is_press = bool(pad.buttons - self._pad.buttons)
        self._pad = replace(pad, buttons=set(pad.buttons))
        self._hidden &= pad.buttons
        if self._peer:
            self._send()
        elif is_press and self._relay.now >= self._retry_at:
            self._peer = LocalPeer(self._relay, self._hear)
            self._peer.send(self._join)

    def unplug(self) -> None:
        """The seat waits, as for a phone that has dropped out."""
        if self._peer:
            self._peer.close(clean=False)
        self._forget_seat()

    def _forget_seat(self) -> None:
        self._peer = None
        self._layout: Layout | None = None
        self._sources: dict[str, str] = {}
        self._disabled: list[str] = []
        self._view: str | None = None
        self._hidden: set[str] = set()
        self._sent: Message | None = None
        self._back = self._touching = False

    def _hear(self, message: Message) -> None:
        if message["t"] == "joined":
            if self._layout is None:
                self._rumble(GREETING_MS)
            if message["view"] != self._view:
                # The press that joined, or chose Resume, must not also be a jump under another id.
                self._view, self._hidden = message["view"], self._pad.buttons - set(mapping.DIRECTIONS)
            self._layout = msgspec.convert(message["layout"], Layout)
            self._sources = mapping.assign(self._layout)
            self._disabled = message.get("pad", {}).get("disabled", [])
            self._sent = None
            self._send()
        elif message["t"] == "pad":
            self._disabled = message["patch"].get("disabled", self._disabled)
            if "vibrate" in message["patch"]:
                self._rumble(message["patch"]["vibrate"])
            self._send()
        elif message["t"] == "error":
            self._retry_at = self._relay.now + RETRY
            self.unplug()

    def _send(self) -> None:
        if not (self._peer and self._layout):
            return
        pad = replace(self._pad, buttons=self._pad.buttons - self._hidden)
        state = mapping.to_input(pad, self._layout, self._sources, self._disabled)
        if state != self._sent:
            self._sent = state
            self._peer.send(state)
        if mapping.is_back(pad, self._sources) != self._back:
            self._back = not self._back
            self._peer.send({"t": "back", "down": self._back})
        self._point(0, 0)
        if self._glide is None:
            self._keep_gliding()

    def _point(self, dx: float, dy: float) -> None:
        """Where the game wants a touchpad, the stick moves the pointer and A presses."""
        if self._peer and self._layout and self._layout.stick == "touchpad":
            touching = "a" in self._pad.buttons - self._hidden
            if dx or dy or touching != self._touching:
                self._touching = touching
                self._peer.send({"t": "pointer", "dx": dx, "dy": dy, "down": touching})

    def _keep_gliding(self) -> None:
        self._glide = None
        if self._layout and self._layout.stick == "touchpad":
            x, y = mapping.steering(self._pad, self._layout, self._sources)
            if x or y:
                self._point(x * POINTER_SPEED, y * POINTER_SPEED)
                self._glide = asyncio.get_running_loop().call_later(POINTER_PERIOD, self._keep_gliding)

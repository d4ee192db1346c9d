"""What each `controller_frame` holds, and when it is due."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

TICK = 0.016
# A game looks only at the newest frame, so a press and the gap before the next one must each
# outlast a drawn frame. Together they still leave room for eleven taps a second.
SHORTEST_PRESS = 0.050
SHORTEST_GAP = 0.035
TAPS_KEPT = 2
# A bucket rather than a least interval, so that an edge just after a tick need not wait.
# No second can hold more than RATE + BURST = 250 frames.
RATE = 238
BURST = 12

# Bit 6, Back, is the party's and has no entry.
BITS = {"a": 0, "b": 1, "x": 2, "y": 3, "lb": 4, "rb": 5, "start": 7, "ls": 8, "rs": 9}
BITS |= {"up": 10, "down": 11, "left": 12, "right": 13}
TRIGGERS = ("lt", "rt")  # buttons on a phone, axes in a frame
AXES = ("x", "y", "rx", "ry", *TRIGGERS)
FULL = 32767


@dataclass
class _Button:
    """Replays a thumb's presses no faster than a game can see them."""

    pressed: bool = False  # on the pad
    counts: bool = False  # the press began while the game was listening
    owed: int = 0  # presses that no frame has shown yet
    shown: bool = False
    since: float = -math.inf

    def move(self, pressed: bool, counts: bool) -> None:
        if pressed == self.pressed:
            return
        self.pressed = pressed
        self.counts = pressed and counts
        if self.counts:
            self.owed = min(self.owed + 1, TAPS_KEPT)

    def flips_at(self) -> float:
        if self.shown:
            return self.since + SHORTEST_PRESS if self.owed or not self.counts else math.inf
        return self.since + SHORTEST_GAP if self.owed else math.inf

    def show(self, now: float) -> bool:
        if now >= self.flips_at():
            self.shown = not self.shown
            self.since = now
            self.owed -= self.shown
        return self.shown


@dataclass
class _Pad:
    axes: dict[str, int] = field(default_factory=lambda: dict.fromkeys(AXES, 0))
    buttons: dict[str, _Button] = field(default_factory=dict)  # only those ever pressed


class Frames:
    def __init__(self) -> None:
        self._pads: dict[str, _Pad] = {}
        self._live = False
        self._tick_at = -math.inf
        self._allowed_at = -math.inf

    def connect(self, controllers: Iterable[str]) -> None:
        """Names all connected pads. One that is left out is released, and forgotten."""
        self._pads = {name: self._pads.get(name) or _Pad() for name in controllers}

    def release(self, controller: str) -> None:
        if controller in self._pads:
            self._pads[controller] = _Pad()

    def set_live(self, live: bool) -> None:
        """Pads are neutral unless a match runs, and a press from before it ran never acts in it."""
        if live != self._live:
            self._live = live
            for pad in self._pads.values():
                pad.buttons = {name: _Button(button.pressed) for name, button in pad.buttons.items()}

    def input(self, controller: str, state: dict[str, Any], held: bool) -> None:
        """Takes a room's `input` message. With `held`, its buttons are no new presses."""
        pad = self._pads.get(controller)
        if pad is None:
            return
        pad.axes = {axis: round(state.get(axis, 0) * FULL) for axis in AXES}
        down = {name for name, on in state["b"].items() if on and (name in BITS or name in TRIGGERS)}
        for name in down - pad.buttons.keys():
            pad.buttons[name] = _Button()
        for name, button in pad.buttons.items():
            button.move(name in down, counts=self._live and not held)

    def due(self) -> float:
        edges = (button.flips_at() for pad in self._pads.values() for button in pad.buttons.values())
        return max(min(self._tick_at, min(edges, default=math.inf)), self._allowed_at)

    def take(self, now: float) -> dict[str, Any]:
        """The frame to send now; call it once `due()` has come."""
        self._tick_at = now + TICK
        self._allowed_at = max(self._allowed_at, now - (BURST - 1) / RATE) + 1 / RATE
        controllers = []
        for controller, pad in self._pads.items():
            down = [name for name, button in pad.buttons.items() if button.show(now)]
            axes = [pad.axes[axis] or (FULL if axis in TRIGGERS and axis in down else 0) for axis in AXES]
            controllers.append(
                {
                    "controller": controller,
                    "axes": axes if self._live else [0] * len(AXES),
                    "buttons": sum(1 << BITS[name] for name in down if name in BITS),
                }
            )
        return {"type": "controller_frame", "controllers": controllers}

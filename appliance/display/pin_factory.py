"""A gpiozero pin factory on libgpiod 2. gpiozero's own need /dev/gpiomem or lgpio, and Debian has neither."""

import threading
import time
from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import gpiod
from gpiod.line import Bias, Direction, Edge, Value
from gpiozero import Factory, Pin

# Pi 3 and Zero 2, Pi 4, Pi 5. On each, a line's offset is its BCM number.
_HEADER_LABELS = ("pinctrl-bcm2835", "pinctrl-bcm2711", "pinctrl-rp1")

_FUNCTIONS = {"input": Direction.INPUT, "output": Direction.OUTPUT}
_PULLS = {"floating": Bias.AS_IS, "up": Bias.PULL_UP, "down": Bias.PULL_DOWN}
_EDGES = {"none": Edge.NONE, "rising": Edge.RISING, "falling": Edge.FALLING, "both": Edge.BOTH}


def is_header(path: Path) -> bool:
    with gpiod.Chip(str(path)) as chip:
        return chip.get_info().label in _HEADER_LABELS


def _name(names: dict[str, Any], value: object) -> str:
    return next(name for name, meaning in names.items() if meaning == value)


class GpiodPin(Pin):  # type: ignore[misc]
    def __init__(self, chip: Path, number: int) -> None:
        self.number = number
        self._settings = gpiod.LineSettings(direction=Direction.INPUT)
        self._line = gpiod.request_lines(str(chip), {number: self._settings}, consumer="joinstick")
        self._when_changed: Callable[[float, int], None] | None = None
        self._listener: threading.Thread | None = None

    def close(self) -> None:
        self._set_when_changed(None)
        if self._line:
            self._line.release()

    def _configure(self, **changes: Any) -> None:
        self._settings = replace(self._settings, **changes)
        self._line.reconfigure_lines({self.number: self._settings})

    def _get_info(self) -> SimpleNamespace:
        return SimpleNamespace(name=f"GPIO{self.number}")  # gpiozero 2 asks for this, and 1 for `number`

    def _get_function(self) -> str:
        return _name(_FUNCTIONS, self._settings.direction)

    def _set_function(self, value: str) -> None:
        self._configure(direction=_FUNCTIONS[value])

    def _get_state(self) -> int:
        return int(self._line.get_value(self.number) == Value.ACTIVE)

    def _set_state(self, value: int) -> None:
        self._line.set_value(self.number, Value.ACTIVE if value else Value.INACTIVE)

    def _get_pull(self) -> str:
        return _name(_PULLS, self._settings.bias)

    def _set_pull(self, value: str) -> None:
        self._configure(bias=_PULLS[value])

    def _get_bounce(self) -> float | None:
        return self._settings.debounce_period.total_seconds() or None

    def _set_bounce(self, value: float | None) -> None:
        self._configure(debounce_period=timedelta(seconds=value or 0))

    def _get_edges(self) -> str:
        return _name(_EDGES, self._settings.edge_detection)

    def _set_edges(self, value: str) -> None:
        self._configure(edge_detection=_EDGES[value])

    def _get_when_changed(self) -> Callable[[float, int], None] | None:
        return self._when_changed

    def _set_when_changed(self, value: Callable[[float, int], None] | None) -> None:
        self._when_changed = value
        if value and not self._listener:
            self._listener = threading.Thread(target=self._listen, daemon=True)
            self._listener.start()
        elif not value and self._listener:
            self._listener.join()
            self._listener = None

    def _listen(self) -> None:
        while callback := self._when_changed:
            if self._line.wait_edge_events(timedelta(seconds=0.5)):
                for event in self._line.read_edge_events():
                    callback(event.timestamp_ns / 1e9, int(event.event_type == event.Type.RISING_EDGE))


class GpiodFactory(Factory):  # type: ignore[misc]
    def __init__(self, chip: Path) -> None:
        super().__init__()
        self._chip = chip
        self._pins: dict[int, GpiodPin] = {}

    def pin(self, number: int) -> GpiodPin:
        if number not in self._pins:
            self._pins[number] = GpiodPin(self._chip, number)
        return self._pins[number]

    def reserve_pins(self, requester: object, *pins: object) -> None:
        """The kernel hands each line to one user, and needs no table of boards to do it."""

    def release_pins(self, reserver: object, *pins: object) -> None:
        """See reserve_pins."""

    def close(self) -> None:
        while self._pins:
            self._pins.popitem()[1].close()

    def ticks(self) -> float:
        return time.monotonic()  # the clock of the kernel's edge events

    def ticks_diff(self, later: float, earlier: float) -> float:
        return later - earlier

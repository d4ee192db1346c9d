"""Turns a game's rumble into the pads' vibration, which is on or off and lasts two seconds at most."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

LONGEST_VIBRATION = 2.0
# Games may ask in every frame. Passing each on would crowd the players' input off the Wi-Fi.
LEAST_INTERVAL = 0.05


@dataclass
class _Motor:
    wanted_until: float = -math.inf
    runs_until: float = -math.inf
    told_at: float = -math.inf


class Motors:
    def __init__(self) -> None:
        self._motors: dict[int, _Motor] = {}

    def request(self, slot: int, seconds: float, now: float) -> None:
        self._motors.setdefault(slot, _Motor()).wanted_until = now + seconds

    def stop(self, now: float) -> None:
        for motor in self._motors.values():
            motor.wanted_until = min(motor.wanted_until, now)

    def changes(self, now: float) -> Iterator[tuple[int, int]]:
        """The (slot, milliseconds) to send now; 0 stops a vibration."""
        for slot, motor in self._motors.items():
            too_long = motor.runs_until > max(motor.wanted_until, now)
            running_out = max(motor.runs_until, now) < motor.wanted_until and motor.runs_until < now + 0.1
            if (too_long or running_out) and now >= motor.told_at + LEAST_INTERVAL:
                motor.runs_until = min(max(motor.wanted_until, now), now + LONGEST_VIBRATION)
                motor.told_at = now
                yield slot, round((motor.runs_until - now) * 1000)

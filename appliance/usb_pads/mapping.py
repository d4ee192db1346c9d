"""From a standard gamepad to the layout that a game asked for.

web/launcher/gamepad-input.js does the same in the browser; one table of cases tests both.
"""

import math
from collections.abc import Collection
from dataclasses import dataclass, field

from appliance.relay.layout import Layout
from appliance.relay.wire import Message

DIRECTIONS = ("up", "down", "left", "right")
_PLAY = ("a", "b", "x", "y", "lb", "rb", "lt", "rt", "ls", "rs")
_SYSTEM = ("start", "select")
_DEAD_ZONE = 0.15
_PUSHED = 0.5


@dataclass
class Gamepad:
    """`buttons` has the standard ids of those that are down, and `home`."""

    buttons: set[str] = field(default_factory=set)
    x: float = 0
    y: float = 0
    rx: float = 0
    ry: float = 0
    lt: float = 0
    rt: float = 0

    def pressed(self) -> set[str]:
        return self.buttons | {id_ for id_, pull in (("lt", self.lt), ("rt", self.rt)) if pull > _PUSHED}


def assign(layout: Layout) -> dict[str, str]:
    """The gamepad's button for each of the layout's: by id, else the next that is spare."""
    buttons = layout.buttons or ()
    sources = {b.id: b.id.lower() for b in buttons if b.id.lower() in (*_PLAY, *_SYSTEM, *DIRECTIONS)}
    for button in buttons:
        order = (*_SYSTEM, *_PLAY) if button.system else (*_PLAY, *_SYSTEM)
        if button.id not in sources and (spare := [id_ for id_ in order if id_ not in sources.values()]):
            sources[button.id] = spare[0]
    return sources


def is_back(pad: Gamepad, sources: dict[str, str]) -> bool:
    """Home; Select if the game has no use for it; and Select with Start, for pads with no Home."""
    selects = "select" in pad.buttons and ("start" in pad.buttons or "select" not in sources.values())
    return "home" in pad.buttons or selects


def _analog(x: float, y: float) -> tuple[float, float]:
    length = math.hypot(x, y)
    if length <= _DEAD_ZONE:
        return 0, 0
    scale = (min(length, 1) - _DEAD_ZONE) / (1 - _DEAD_ZONE) / length
    return round(x * scale, 2), round(y * scale, 2)


def _eight_way(x: float, y: float) -> tuple[int, int]:
    """As on the phone's d-pad, an axis counts once the stick is 30 degrees off the other."""
    length = math.hypot(x, y)
    if length <= _PUSHED:
        return 0, 0
    return (x > length / 2) - (x < -length / 2), (y > length / 2) - (y < -length / 2)


def _cross(buttons: set[str]) -> tuple[int, int]:
    return ("right" in buttons) - ("left" in buttons), ("down" in buttons) - ("up" in buttons)


def steering(pad: Gamepad, layout: Layout, sources: dict[str, str]) -> tuple[float, float]:
    """The d-pad steers as well as the stick, unless the game has made buttons of it."""
    if any(cross := _cross(pad.buttons - set(sources.values()))):
        return cross if layout.stick == "dpad" else _analog(*cross)
    return _eight_way(pad.x, pad.y) if layout.stick == "dpad" else _analog(pad.x, pad.y)


def to_input(
    pad: Gamepad, layout: Layout, sources: dict[str, str], disabled: Collection[str] = ()
) -> Message:
    down = pad.pressed()
    if "select" in down and is_back(pad, sources):
        down -= set(_SYSTEM)
    if layout.stick == "none":
        x, y = _eight_way(pad.x, pad.y)
        down |= {way for way, is_on in zip(DIRECTIONS, (y < 0, y > 0, x < 0, x > 0), strict=True) if is_on}
    buttons = {id_: source in down and id_ not in disabled for id_, source in sources.items()}
    message: Message = {"t": "input", "x": 0, "y": 0, "b": buttons}
    if layout.stick not in ("none", "touchpad"):
        message["x"], message["y"] = steering(pad, layout, sources)
    if layout.stick == "dual":
        message["rx"], message["ry"] = _analog(pad.rx, pad.ry)
        for id_, pull in (("lt", pad.lt), ("rt", pad.rt)):
            message[id_] = round(pull, 2) or int(id_ in down)  # a trigger may be a plain switch
    return message

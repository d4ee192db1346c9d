"""The shapes of what hosts and pads send. Unknown fields are ignored."""

import re
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from . import limits
from .layout import Layout, Patch

_TOKEN = re.compile(r"[A-Za-z0-9_-]{16,64}")

Axis = Annotated[float, Meta(ge=-1, le=1)]
Trigger = Annotated[float, Meta(ge=0, le=1)]
Travel = Annotated[float, Meta(ge=-10_000, le=10_000)]


class Create(Struct):
    slots: Annotated[int, Meta(ge=1, le=limits.SLOTS)] | None = None
    layout: Layout | None = None
    room: Any = None  # a stored code or token that is no good just means a new room
    hostToken: Any = None
    resetPads: bool | None = None
    extras: bool = False

    @property
    def size(self) -> int:
        return self.slots or 2


class Join(Struct):
    token: str
    room: Any = None  # these two have error codes of their own
    slot: Any = None
    name: Any = None
    device: str | None = None
    extras: bool = False
    beat: bool = False

    def __post_init__(self) -> None:
        for name, token in (("token", self.token), ("device", self.device)):
            if token is not None and not _TOKEN.fullmatch(token):
                raise ValueError(f"{name} must be 16 to 64 letters, digits, _ or -")


class Input(Struct, omit_defaults=True, gc=False):
    """A pad's whole state. The same object goes on to the host, once `slot` is filled in."""

    t: Literal["input"]
    x: int | float
    y: int | float
    b: Annotated[dict[str, bool], Meta(max_length=limits.BUTTONS)] | None = None
    rx: Axis = 0.0
    ry: Axis = 0.0
    lt: Trigger = 0.0
    rt: Trigger = 0.0
    slot: Any = None
    held: bool = False

    def buttons_down(self) -> set[str]:
        return {id_ for id_, down in (self.b or {}).items() if down}

    def is_neutral(self) -> bool:
        return not (self.x or self.y or self.rx or self.ry or self.lt or self.rt or self.buttons_down())


class Ping(Struct):
    n: int | float


class PadPatch(Struct):
    patch: Patch


class SetLayout(Struct):
    layout: Layout


class Pointer(Struct):
    dx: Travel = 0.0
    dy: Travel = 0.0
    down: bool = False


class Text(Struct):
    text: Annotated[str, Meta(max_length=limits.TEXT_CHARS)]


class Key(Struct):
    key: Annotated[str, Meta(min_length=1, max_length=32)]


# Input that is an event and not a state: checked, and passed to the host as it is.
GESTURES: dict[str, type[Struct]] = {"pointer": Pointer, "text": Text, "key": Key}

"""What a pad shows: its layout, and the state that a host patches onto it."""

import re
from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct

from . import limits
from .wire import tidy_name

# As keys of a JavaScript object these would shadow what every object inherits.
_INHERITED_NAMES = frozenset(
    "constructor hasOwnProperty isPrototypeOf toLocaleString toString valueOf __proto__"  # noqa: SIM905
    " __defineGetter__ __defineSetter__ __lookupGetter__ __lookupSetter__".split()
)
# Not `Meta(pattern=…)`, whose refusal quotes the pattern to a game's author.
_BUTTON_ID = re.compile(r"[A-Za-z0-9_-]{1,16}")
_COLOR = re.compile(r"#[0-9a-fA-F]{3,8}")
_RELATIVE_PAGE = re.compile(r"(?![/\s])[^:\\\x00-\x1f]{1,200}")  # so that it cannot be on another site

ButtonIds = Annotated[list[str], Meta(max_length=limits.BUTTONS)]


def _check_color(color: str | None) -> None:
    if color is not None and not _COLOR.fullmatch(color):
        raise ValueError("color must be # and 3 to 8 hex digits, such as #ff5a5f")


def check_button_ids(ids: Iterable[str]) -> None:
    for id_ in ids:
        if not _BUTTON_ID.fullmatch(id_) or id_ in _INHERITED_NAMES:
            raise ValueError(
                f"button id {id_[:20]!a} must be 1 to 16 letters, digits, _ or -, "
                "and not a name from Object.prototype"
            )


class Button(Struct, omit_defaults=True):
    id: str
    label: Annotated[str, Meta(max_length=8)] | None = None
    color: str | None = None
    size: Literal["large", "wide"] | None = None
    haptic: Annotated[int, Meta(ge=0, le=100)] | None = None
    system: bool | None = None

    def __post_init__(self) -> None:
        check_button_ids([self.id])
        _check_color(self.color)
        if self.label is None:
            self.label = self.id


class TextField(Struct, omit_defaults=True):
    label: Annotated[str, Meta(max_length=80)] | None = None
    max: Annotated[int, Meta(ge=1, le=limits.TEXT_CHARS)] | None = None


class Layout(Struct, omit_defaults=True):
    """Optional fields are echoed only when given, but `stick` and `buttons` always are."""

    stick: Literal["dpad", "none", "analog", "dual", "touchpad"] | None = None
    buttons: Annotated[tuple[Button, ...], Meta(max_length=limits.BUTTONS)] | None = None
    orientation: Literal["landscape", "portrait", "any"] | None = None
    arrangement: Literal["grid", "diamond", "arc"] | None = None
    haptics: bool | None = None
    text: TextField | None = None
    page: str | None = None
    tools: bool | None = None

    def __post_init__(self) -> None:
        self.stick = self.stick or "dpad"
        self.buttons = self.buttons or ()
        if len({button.id for button in self.buttons}) < len(self.buttons):
            raise ValueError("button ids must be unique")
        if self.page is not None and not _RELATIVE_PAGE.fullmatch(self.page):
            raise ValueError("page must be a relative address of up to 200 characters, such as phone.html")


DEFAULT_LAYOUT = Layout(buttons=(Button("a", "A"), Button("b", "B")))


class Patch(Struct, omit_defaults=True):
    title: str | None = None
    color: str | None = None
    highlight: ButtonIds | None = None
    disabled: ButtonIds | None = None
    vibrate: Annotated[int, Meta(ge=0, le=2000)] | None = None

    def __post_init__(self) -> None:
        check_button_ids([*(self.highlight or ()), *(self.disabled or ())])
        _check_color(self.color)
        if self.title is not None:
            self.title = tidy_name(self.title)

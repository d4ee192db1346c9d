"""A game's settings, which the party shows on phones. The game keeps and checks their values."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Value = bool | int | str
Label = Annotated[str, Meta(max_length=200)]


class Option(Struct, omit_defaults=True):
    key: Label
    label: Label
    kind: Literal["toggle", "number", "choice"]
    value: Value
    min: int | None = None
    max: int | None = None
    choices: list[Label] | None = None
    description: str | None = None
    scope: Literal["party", "player"] | None = None
    values: dict[str, Value] | None = None


class Options(Struct):
    options: Annotated[list[Option], Meta(max_length=32)]

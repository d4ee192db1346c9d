"""What a game may say (GameNight protocol 1), parsed into typed values."""

from typing import Any, Literal, get_args

import msgspec

Value = bool | int | str


class Refused(Exception):
    """A message that breaks the protocol. The text goes back to the game as an `error`."""


class Hello(msgspec.Struct, tag="hello"):
    role: str = ""
    game: str = ""
    token: str = ""


class Participation(msgspec.Struct, tag="participation"):
    session: str
    instant_join: bool


class Progress(msgspec.Struct, tag="progress"):
    session: str


class Ready(msgspec.Struct, tag="ready"):
    session: str


class Finished(msgspec.Struct, tag="finished"):
    session: str


class RequestOverlay(msgspec.Struct, tag="request_overlay"):
    pass


class Rumble(msgspec.Struct, tag="rumble"):
    session: str
    seat: int
    weak: int
    strong: int
    ms: int


class Spec(msgspec.Struct):
    """One setting, as the game declares it."""

    key: str
    label: str
    kind: Literal["toggle", "number", "choice"]
    default: Value
    description: str | None = None
    scope: Literal["party", "player"] | None = None
    min: int | None = None
    max: int | None = None
    options: list[str] | None = None

    def allows(self, value: object) -> bool:
        if self.kind == "toggle":
            return type(value) is bool
        if self.kind == "choice":
            return value in (self.options or ())
        if type(value) is not int or self.min is None or self.max is None:
            return False
        return self.min <= value <= self.max


class DeclareSettings(msgspec.Struct, tag="declare_settings"):
    settings: list[Spec]


class SetSetting(msgspec.Struct, tag="set_setting"):
    key: str
    value: Value


class SetPlayerSetting(msgspec.Struct, tag="set_player_setting"):
    player_id: str
    key: str
    value: Value


class SavePlayerData(msgspec.Struct, tag="save_player_data"):
    player_id: str
    data: Any = None
    expected_revision: int | None = None


Message = (
    Hello
    | Participation
    | Progress
    | Ready
    | Finished
    | RequestOverlay
    | Rumble
    | DeclareSettings
    | SetSetting
    | SetPlayerSetting
    | SavePlayerData
)

_SHAPES: dict[str, type[Message]] = {shape.__struct_config__.tag: shape for shape in get_args(Message)}
_HOST_ONLY = {"controller_frame", "pause", "resume", "next", "join_party", "leave_party"}


def _whole(text: str) -> int | float:
    """Godot may write 3 as 3.0."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


_decoder = msgspec.json.Decoder(dict[str, Any], float_hook=_whole)


def parse(data: bytes) -> Message | None:
    """None is a message that we have no use for. It gets no `error`, which would end a Rust game."""
    try:
        fields = _decoder.decode(data)
        kind = fields.get("type")
        if not isinstance(kind, str):
            raise Refused("a message needs a type")
        if kind in _HOST_ONLY:
            raise Refused(f"a game may not send {kind}")
        if kind not in _SHAPES:
            return None
        present = {name: value for name, value in fields.items() if value is not None}
        return msgspec.convert(present, _SHAPES[kind])
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Refused(f"bad message: {error}") from error

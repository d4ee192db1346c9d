"""JSON on the wire, read and written as JavaScript does it."""

import json
import math
import unicodedata
from typing import Any, NoReturn

import msgspec

from . import limits

Message = dict[str, Any]

_BIDI_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


class Refused(Exception):
    """Answers the message in hand with an `error`, and changes nothing."""

    def __init__(self, code: str, *, fatal: bool = False, **details: object) -> None:
        super().__init__(code)
        self.code = code
        self.fatal = fatal
        self.details = details


def bad_message(why: str) -> Refused:
    return Refused("bad-message", message=why)


def _number(text: str) -> int | float:
    """JSON has one kind of number, so `2.0` is as good a slot as `2`."""
    value = float(text)
    if not math.isfinite(value):
        raise ValueError(text)
    return int(value) if value.is_integer() and abs(value) < 2**53 else value


def _not_json(text: str) -> NoReturn:
    raise ValueError(text)


# The standard library's parser, unlike msgspec's, takes half a surrogate pair.
_decode = json.JSONDecoder(parse_float=_number, parse_constant=_not_json).decode


def _too_deep(message: object) -> bool:
    level = [message]
    for _ in range(limits.NESTING):
        level = [
            child
            for node in level
            if isinstance(node, dict | list)
            for child in (node.values() if isinstance(node, dict) else node)
        ]
        if not level:
            return False
    return True


def read(data: bytes) -> Message:
    """Any message, as an object with a string `t`."""
    too_deep = f"nested more than {limits.NESTING} levels deep"
    try:
        message = _decode(data.decode())
    except RecursionError:
        raise bad_message(too_deep) from None
    except ValueError:
        raise bad_message("not valid JSON") from None
    if not isinstance(message, dict) or not isinstance(message.get("t"), str):
        raise bad_message("a message is an object with a string `t`")
    if _too_deep(message):
        raise bad_message(too_deep)
    return message


def typed[T](message: Message, shape: type[T]) -> T:
    try:
        return msgspec.convert(message, shape)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise bad_message(str(error)) from None


def write(message: Message) -> bytes:
    try:
        return msgspec.json.encode(message)
    except UnicodeEncodeError:  # half a surrogate pair, which only an escape can carry
        return json.dumps(msgspec.to_builtins(message), separators=(",", ":")).encode()


def tidy_name(text: object) -> str:
    """A name or title as screens show it: no control characters, and short."""
    if not isinstance(text, str):
        return ""
    kept = (c for c in text if unicodedata.category(c) not in ("Cc", "Cs") and c not in _BIDI_CONTROLS)
    return "".join(kept).strip()[: limits.NAME_CHARS].rstrip()

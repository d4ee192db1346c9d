"""The keys that a GameMaker game asks about. Its names are obfuscated, but its key codes are plain."""

import re

from appliance.library import keys
from appliance.library.instructions import Instructions

# `keyboard_check`, `_pressed` and `_released` each only look their argument up in a table.
_LOOK_UP = re.compile(
    r"function (\w{1,30})\((\w{1,30})\)\s?\{\s{0,9}return [\w.]{1,60}\[(?:\w{1,30}\()?\2\)?\]"
)
_CALL = re.compile(r"\b(\w{1,30}+)\((\d{2,3})\)")
_PAIRS = {"arrows": {"ArrowLeft", "ArrowRight"}, "wasd": {"KeyA", "KeyD"}}


def add_keys(told: Instructions, scripts: list[str]) -> None:
    """Only adds, since the keys of a game's keyboard events cannot be seen."""
    text = "\n".join(scripts)
    checks = {found[1] for found in _LOOK_UP.finditer(text)}
    asked = (keys.by_number(int(call[2])) for call in _CALL.finditer(text) if call[1] in checks)
    codes = list(dict.fromkeys(filter(None, asked)))
    sticks = [name for name, pair in _PAIRS.items() if pair <= set(codes)]
    if sticks:  # else the tables were of something else
        told.sticks = sorted(sticks, key=lambda name: min(map(codes.index, _PAIRS[name])))
        told.buttons += [code for code in codes if not re.match(r"F\d|Arrow", code)]

"""A Godot game's input map, from the project settings at the end of its .pck file."""

import gzip
import json
import re
import struct
from itertools import islice

from appliance.library import keys
from appliance.library.links import follow
from appliance.library.source import Source

_TAIL = 1 << 20
_MAX_PACK = 256 << 20  # in a zip, reaching the end means unpacking all of it
# In a serialised InputEventKey: the property's name, its padding, the type "int", and the key.
_KEY = re.compile(rb"(?:scan|key)code\0{0,4}\x02\0\0\0(.{4})", re.S)
_ACTION = re.compile(rb"([\x07-\x7f])\0\0\0(?=input/)")
_SPECIAL_BITS = 1 << 24 | 1 << 22  # Godot 3's, and Godot 4's
_SPECIAL = {1: "Escape", 2: "Tab", 5: "Enter", 6: "NumpadEnter", 0x15: "ShiftLeft", 0x16: "ControlLeft"}
_SPECIAL |= {0x0F: "ArrowLeft", 0x10: "ArrowUp", 0x11: "ArrowRight", 0x12: "ArrowDown", 0x18: "AltLeft"}
_SPECIAL |= {0x86 + n: f"Numpad{n}" for n in range(10)}


def input_map(source: Source, entry: str, page_text: str) -> str:
    """The actions and their keys, written as a script's table of keys would be. Empty if there are none."""
    named = re.search(r"""["']([^"'\n]{1,200}\.pck)["']""", page_text)
    found = (follow(source, named[1] + ending, entry, entry) for ending in ("", ".gz") if named)
    pack = next(filter(None, found), None)
    if not pack or source.size(pack) > _MAX_PACK:
        return ""
    settings = b""
    with source.open(pack) as file:
        stream = gzip.GzipFile(fileobj=file) if pack.endswith(".gz") else file
        if stream is file:
            file.seek(max(0, source.size(pack) - _TAIL))
        for chunk in islice(iter(lambda: stream.read(_TAIL), b""), _MAX_PACK // _TAIL):
            settings = (settings + chunk)[-_TAIL:]
    lines = []
    for action in _ACTION.finditer(settings):
        name_ends = action.end() + action[1][0]
        name = settings[action.end() : name_ends].decode(errors="replace").removeprefix("input/")
        length = int.from_bytes(settings[name_ends : name_ends + 4], "little")
        numbers = _KEY.findall(settings, name_ends, name_ends + 4 + min(length, 20_000))
        codes = list(dict.fromkeys(filter(None, (_code(*struct.unpack("<I", n)) for n in numbers))))
        if codes and not re.match(r"ui_(?!up|down|left|right|accept)", name):
            name = re.sub(r"^(\D+?)_?([1-4])$", r"p\2_\1", re.sub(r"\W", "_", name))
            lines.append(f"key_{name[:30]} = {json.dumps(codes)};")
    return "\n\n".join(lines[:200])


def _code(number: int) -> str | None:
    if number & _SPECIAL_BITS:
        return _SPECIAL.get(number & ~_SPECIAL_BITS)
    return keys.by_name(chr(number)) if 32 <= number < 127 else None

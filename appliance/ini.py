"""INI files as people write them in Notepad and TextEdit: joinstick.ini and game.ini.

configparser stops at the first bad line, quotes that line (which may hold a password) in its
error, and does not tell where a value came from, so the format is read here.
"""

import json
import re
import unicodedata
from typing import NamedTuple

MAX_BYTES = 256 * 1024

_SECTION = re.compile(r"\[([^\]]*)\]\s*(?:[#;].*)?")
_ASSIGNMENT = re.compile(r"([^=:＝：]+)[=:＝：](.*)")
# TextEdit curls quotes as they are typed, in the style of the writer's language.
_QUOTED = (
    (re.compile(r'["“”„«]((?:[^"“”»]|"")*)["“”»]\s*(?:[#;].*)?'), '"'),
    (re.compile(r"['‘’‚]((?:[^'‘’]|'')*)['‘’]\s*(?:[#;].*)?"), "'"),
)
_INVISIBLE = dict.fromkeys([0xFEFF, 0x200B, 0x200E, 0x200F]) | {0xA0: " ", 0x202F: " "}


class Entry(NamedTuple):
    line: int
    section: str  # lower case, words joined by "_"; "" before the first heading
    key: str  # lower case, words joined by "_"
    value: str  # without the quotes around it
    quoted: bool = False


class Problem(NamedTuple):
    line: int
    text: str  # follows "line N: ", and never quotes the file


def read(data: bytes) -> tuple[list[Entry], list[Problem]]:
    """Every `key = value` in the order of the file, and the lines that could not be read.

    A `#` or `;` after an unquoted value is part of it, as it may be in a title or a password.
    Where it cannot be, pass the value through `without_comment`.
    """
    if len(data) > MAX_BYTES:
        return [], [Problem(1, f"the file is larger than {MAX_BYTES // 1024} KB")]
    text = data.decode(json.detect_encoding(data), errors="replace")
    if text.startswith("{\\rtf"):
        return [], [Problem(1, "the file is rich text; save it as plain text")]
    text = unicodedata.normalize("NFC", text.translate(_INVISIBLE))

    entries: list[Entry] = []
    problems: list[Problem] = []
    section = ""
    for number, raw in enumerate(re.split(r"\r{0,2}\n|\r", text), start=1):
        line = raw.strip("\0\x1a").strip()
        if not line or line.startswith(("#", ";", "//")):
            continue
        if "\ufffd" in line:
            problems.append(Problem(number, "a letter cannot be read; save the file as UTF-8"))
        elif heading := _SECTION.fullmatch(line):
            section = _name(heading[1])
        elif assignment := _ASSIGNMENT.fullmatch(line):
            typed = assignment[2].strip()
            value = _unquoted(typed)
            entries.append(Entry(number, section, _name(assignment[1]), value, quoted=value != typed))
        else:
            problems.append(Problem(number, "expected a name, then =, then a value"))
    return entries, problems


def without_comment(value: str) -> str:
    return re.split(r"[#;]|(?<!\S)//", value, maxsplit=1)[0].strip()


def _name(text: str) -> str:
    return re.sub(r"[\s_-]+", "_", _unquoted(text.strip()).lower())


def _unquoted(value: str) -> str:
    for pattern, quote in _QUOTED:
        if quoted := pattern.fullmatch(value):
            return quoted[1].replace(quote * 2, quote)
    return value

"""The places where a script names a key.

Scripts are matched with patterns, not parsed: they come minified, in every dialect, and sometimes cut
short. Every repeat is bounded, so that the time taken grows with the length of the text.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from appliance.library import keys

LITERAL = r"""(?P<key>\b\d{1,3}\b(?!\.)|["'`][^"'`\n]{1,14}["'`])"""
OPPOSITES = (("ArrowLeft", "ArrowRight"), ("ArrowUp", "ArrowDown"), ("KeyA", "KeyD"), ("KeyW", "KeyS"))
UNMISTAKABLE = re.compile(
    r"\b(?P<key>[Aa]rrow(?i:up|down|left|right)|Key[A-Z]|Digit\d|Numpad(?:\d|Enter)"
    r"|(?:Shift|Control)(?:Left|Right)|(?:UP|DOWN|LEFT|RIGHT)_ARROW)\b"
)

_NAMED = [
    UNMISTAKABLE,
    # Phaser.Keyboard.W, ig.KEY.SPACE, Keys.Left, keys.w
    re.compile(r"(?:KEYS?|[Kk]eys?|Keyboard|(?i:key_?codes?)|[Cc]ursors)\.(?P<key>\w{1,14})\b(?!\()"),
    re.compile(r"\b(?:KEY|VK|KEYCODE|K)_(?P<key>[A-Z0-9_]{1,14})\b(?!\s*[:=][^=])"),
    re.compile(r"""["']key(?:down|up)[-_](?P<key>\w{1,14})["']"""),
    re.compile(r"""["'](?P<key>Space|Spacebar|Enter|Escape)["']"""),
    re.compile(r"\b[a-z]\w{0,14}\.(?P<key>Space|Enter|Escape)\b(?!\(|\s?=[^=])"),  # held.Enter
    re.compile(r"[{,]\s{0,20}(?P<key>Space|Enter)\s?:\s?[\"'f!]"),
    re.compile(r"""["'](?P<key>[A-Z])["']\.charCodeAt"""),
    re.compile(r'"KEY_OPTION":\["(?P<key>[^"]{1,14})"'),  # Scratch
    re.compile(r'Key(?:Pressed|Released)\(\w{1,20}, ?"(?P<key>\w{1,14})"'),  # GDevelop
]
_CONSTRUCT_KEY = re.compile(r"\[9,\s*(?P<key>\d{1,3})\s*\]\s*\]")
_ADD_KEYS = re.compile(r"""addKeys\(["']([\w, ]{1,200})["']""")
_WORD = re.compile(r"(?P<key>\w+)")
# A literal and what carries it: `e.keyCode == 37`, `keys["a"]`, `isDown(65)`, `37 == e.which`.
_CARRIED = [
    re.compile(
        r"(?<![\w$])(?P<name>[\w$]{1,30}+)(?:\.to(?:Locale)?(?:Lower|Upper)Case\(\))?\)?"
        rf"\s{{0,3}}(?P<how>[=!]==?|\[|\()\s{{0,3}}{LITERAL}"
    ),
    re.compile(rf"{LITERAL}\s?(?P<how>[=!]==?)\s?(?:[\w$]{{1,30}}\.){{0,3}}(?P<name>[\w$]{{1,30}})"),
    re.compile(rf"{LITERAL} (?P<how>in) (?:this\.)?(?P<name>[\w$]{{1,30}})"),
]
_METHOD = re.compile(rf"(?i:key)\w{{0,12}}\.(?:has|includes|indexOf|get|down|bind|on|check)\({LITERAL}")
_SWITCH_OR_CASE = re.compile(rf"\bswitch\s?\((?P<name>[^{{]{{1,80}})\{{|\bcase\s{{0,3}}{LITERAL}")
_KEYISH = re.compile(r"(?i)key(?!frame|word)|which|^code$|pressed|tecla|touche|taste|isdown|justdown|held")
_NOT_KEYS = re.compile(r"(?i)dir|side|type|align|pos|facing|anim|play$|css|attr|frame|texture|mouse|gamepad")
_PICKS_A_NUMBER = re.compile(r"(?<=\W\w)\?\.?\d")  # `"w" == c ? 4 :` is the length of a note, or the like

_NEAR = 700
_SMALL_SCRIPT = 40_000


@dataclass(frozen=True)
class Mention:
    code: str
    start: int
    end: int


def in_use(text: str, engine: str | None) -> Iterator[Mention]:
    for pattern in _NAMED:
        yield from matching(pattern, text, numbers=False)
    if engine == "Construct":
        yield from matching(_CONSTRUCT_KEY, text)
    for listed in _ADD_KEYS.finditer(text):
        yield from matching(_WORD, text, *listed.span(1))
    yield from matching(_METHOD, text)
    if engine != "Construct":
        yield from _carried(text)


def mention_in(match: re.Match[str], numbers: bool = True) -> Mention | None:
    start, end = match.span("key")
    word = match["key"]
    if word[0] in "\"'`" and len(word) > 2:
        word, start, end = word[1:-1], start + 1, end - 1
        numbers = len(word) > 1
    code = keys.by_number(int(word)) if numbers and word.isdecimal() else keys.by_name(word)
    return Mention(code, start, end) if code and code != keys.CLICK else None


def matching(pattern: re.Pattern[str], text: str, *span: int, numbers: bool = True) -> list[Mention]:
    return [m for match in pattern.finditer(text, *span) if (m := mention_in(match, numbers))]


def is_direction_word(text: str, mention: Mention) -> bool:
    return text[mention.start : mention.end].lower() in ("up", "down", "left", "right")


def runs(mentions: Iterable[Mention], gap: int) -> Iterator[list[Mention]]:
    run: list[Mention] = []
    for mention in sorted(mentions, key=lambda m: m.start):
        if run and mention.start - run[-1].end > gap:
            yield run
            run = []
        run.append(mention)
    if run:
        yield run


def near_opposites(text: str, mentions: Iterable[Mention]) -> Iterator[Mention]:
    """The runs of mentions that hold two opposite keys: on its own, 37 or "a" could be anything."""
    for run in runs(mentions, _NEAR):
        codes = {m.code for m in run if not is_direction_word(text, m)}
        if any(one in codes and other in codes for one, other in OPPOSITES):
            around = (
                text
                if len(text) < _SMALL_SCRIPT
                else text[max(0, run[0].start - _NEAR) : run[-1].end + _NEAR]
            )
            if re.search("(?i)key|which|input|control", around):
                yield from run


def _carried(text: str) -> Iterator[Mention]:
    """Literals whose carrier has a telling name, or (when minified) also carries two opposite keys."""
    carriers: dict[tuple[str, str], list[Mention]] = defaultdict(list)
    for pattern in _CARRIED:
        for match in pattern.finditer(text):
            if (mention := mention_in(match)) and not _PICKS_A_NUMBER.match(text, match.end()):
                carriers[match["name"], match["how"][-1]].append(mention)
    subject = ("", "")
    for match in _SWITCH_OR_CASE.finditer(text):
        if match["name"]:
            subject = (
                match["name"].strip(") \n").removeprefix("e.").removeprefix("event."),
                str(match.start()),
            )
        elif mention := mention_in(match):
            carriers[subject].append(mention)
    for (name, _), mentions in carriers.items():
        if _NOT_KEYS.search(name):
            continue
        if _KEYISH.search(name):
            yield from (m for m in mentions if m.code not in ("Backspace", "Tab") or m.end - m.start > 1)
        else:
            yield from near_opposites(text, mentions)

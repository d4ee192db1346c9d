"""The places where a script names a key.

Scripts are matched with patterns, not parsed: they come minified, in every dialect, and sometimes cut
short. Every repeat is bounded, so that the time taken grows with the length of the text.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from appliance.library import keys

_COMMENT = re.compile(r"^[ \t]{0,80}(?://.*|/\*(?:[^*]|\*(?!/)){0,5000}+(?:\*/)?)", re.M)
_LITERAL = r"""(?P<key>\b\d{1,3}\b(?!\.)|["'`][^"'`\n]{1,14}["'`])"""
_ANY_LITERAL = re.compile(_LITERAL)
_KEYISH = re.compile(
    r"(?i)key(?!frame|word)|which|code\b|pressed|tecla|touche|taste|^k$|isdown|justdown|held"
)
_ROLE = r"(?:up|down|left|right|jump|fire|shoot|attack|action|thrust|bomb|space|enter|pause|start|dash|boost)"

_UNMISTAKABLE = re.compile(
    r"\b(?P<key>[Aa]rrow(?i:up|down|left|right)|Key[A-Z]|Digit\d|Numpad(?:\d|Enter)|(?:Shift|Control)(?:Left|Right)"
    r"|(?:UP|DOWN|LEFT|RIGHT)_ARROW)\b"
)
_NAMED = [
    _UNMISTAKABLE,
    # Phaser.Keyboard.W, ig.KEY.SPACE, Keys.Left, KEY_LEFT, VK_SPACE, keys.w
    re.compile(
        r"(?:KEYS?|[Kk]eys?|Keyboard|[Kk]ey_?[Cc]odes?|KEY_?CODES?|[Cc]ursors?)\.(?P<key>\w{1,14})\b(?!\()"
    ),
    re.compile(r"\b(?:KEY|VK|KEYCODE|K)_(?P<key>[A-Z0-9_]{1,14})\b"),
    re.compile(r"""["']key(?:down|up)[-_](?P<key>\w{1,14})["']"""),
    re.compile(r"""["'](?P<key>Space|Spacebar|Enter|Escape)["']"""),
    re.compile(r"""\b(?P<key>(?<=["'])\w(?=["']\.charCodeAt))"""),
    re.compile(r'"KEY_OPTION":\["(?P<key>[^"]{1,14})"'),  # Scratch
    re.compile(r'Key(?:Pressed|Released)\(\w{1,20}, ?"(?P<key>\w{1,14})"'),  # GDevelop
]
_CONSTRUCT_KEY = re.compile(r"\[9, ?(?P<key>\d{1,3})\]\]")
# What stands before a literal: `e.keyCode ==`, `keys[`, `isDown(`.
_CARRIED = re.compile(
    rf"(?<![\w$])(?P<name>[\w$]{{1,30}})(?:\.to(?:Lower|Upper)Case\(\))?\)?\s{{0,3}}(?P<how>[=!]==?|\[|\()\s{{0,3}}{_LITERAL}"
)
_CARRIED_BACKWARDS = re.compile(
    rf"{_LITERAL}\s?(?P<how>[=!]==?)\s?(?:[\w$]{{1,30}}\.){{0,3}}(?P<name>[\w$]{{1,30}})"
)
_SWITCH_OR_CASE = re.compile(rf"\bswitch\s?\((?P<name>[^{{]{{1,80}})\{{|\bcase\s{{0,3}}{_LITERAL}")
_DEFINED = re.compile(
    rf"""(?<![\w$])(?P<name>[\w$]{{1,30}})["']?\s{{0,20}}[:=]\s{{0,20}}{_LITERAL}\s{{0,3}}[,;}}\n]"""
)
_TABLE_ROW = re.compile(
    r"""[{,]\s{0,40}(?P<key>\d{1,3}|["']?\w["']?|["'] ["'])\s{0,3}:\s{0,3}(?=["'\w\[{])"""
)
_LIST = re.compile(r"""[\[(]\s{0,40}(?:(?:\d{1,3}|["'][^"'\n]{1,14}["'])\s{0,40},?\s{0,40}){2,16}+[\])]""")
_ADD_KEYS = re.compile(r"""addKeys\(["']([\w, ]{1,200})["']""")

_OPPOSITES = (("ArrowLeft", "ArrowRight"), ("ArrowUp", "ArrowDown"), ("KeyA", "KeyD"), ("KeyW", "KeyS"))
_NEAR = 700
_FULL_KEYBOARD = 22  # this many letters close together are an engine's table of every key


@dataclass(frozen=True)
class Mention:
    code: str
    start: int
    end: int


def without_comments(text: str) -> str:
    return _COMMENT.sub("", text)


def find(text: str, engine: str | None) -> list[Mention]:
    """In the order of the text."""
    found = [m for pattern in _NAMED for m in _all(pattern, text)]
    if engine == "Construct":
        found += _all(_CONSTRUCT_KEY, text)
    for listed in _ADD_KEYS.finditer(text):
        found += _all(re.compile(r"(?P<key>\w+)"), text, *listed.span(1))
    if re.search(r"(?i)key", text):
        found += _carried(text)
        found += _tabled(text)
    found = sorted({m.start: m for m in found}.values(), key=lambda m: m.start)
    return _without_full_keyboards(found)


def _mention(match: re.Match[str], numbers: bool = True) -> Mention | None:
    word = match["key"]
    start, end = match.span("key")
    if word[0] in "\"'`" and len(word) > 2:
        word, start, end = word[1:-1], start + 1, end - 1
        code = keys.by_number(int(word)) if re.fullmatch(r"[1-9]\d", word) else keys.by_name(word)
    else:
        code = keys.by_number(int(word)) if numbers and word.isdecimal() else keys.by_name(word)
    return Mention(code, start, end) if code and code != keys.CLICK else None


def _all(pattern: re.Pattern[str], text: str, *span: int) -> list[Mention]:
    numbers = pattern in (_CONSTRUCT_KEY, _ANY_LITERAL)
    return [m for match in pattern.finditer(text, *span) if (m := _mention(match, numbers))]


def _carried(text: str) -> Iterator[Mention]:
    """Literals whose carrier has a telling name, or (when minified) also carries two opposite keys."""
    carriers: dict[tuple[str, str], list[Mention]] = defaultdict(list)
    for pattern in (_CARRIED, _CARRIED_BACKWARDS):
        for match in pattern.finditer(text):
            if mention := _mention(match):
                carriers[match["name"], match["how"][-1]].append(mention)
    subject = ("", "")
    for match in _SWITCH_OR_CASE.finditer(text):
        if match["name"]:
            subject = (match["name"].strip(") \n"), str(match.start()))
        elif mention := _mention(match):
            carriers[subject].append(mention)
    for (name, how), mentions in carriers.items():
        if _KEYISH.search(name) and not re.search(r"(?i)charcode|frame|texture|anim", name):
            if name == "k" or how == "(" or "code" in name.lower():
                mentions = [
                    m for m in mentions if name != "k" or _is_quoted(text, m) or _has_opposites(mentions)
                ]
            yield from (m for m in mentions if text[m.start : m.end] not in ("8", "9"))
        elif not re.search(r"(?i)dir|side|type|align|pos|facing|anim|play$|char|css|attr", name):
            yield from _near_opposites(text, mentions)


def _tabled(text: str) -> Iterator[Mention]:
    """`left: 65`, `KEY_FIRE = 32`, `37: "left"` and `["a", "ArrowLeft"]`."""
    defined = []
    for match in _DEFINED.finditer(text):
        mention = _mention(match)
        if mention and not _is_direction_word(text, mention):
            named = keys.by_name(re.sub(r"(?i)^(?:key|vk)_?(?:code)?_?", "", match["name"]))
            if re.search(rf"(?i){_ROLE}|key", match["name"]) or (
                named == mention.code and not _is_quoted(text, mention)
            ):
                defined.append(mention)
    yield from _near_opposites(text, defined)
    yield from _near_opposites(
        text, [m for match in _TABLE_ROW.finditer(text) if (m := _mention(match)) and _is_row(text, m)]
    )
    for listed in _LIST.finditer(text):
        if len(listed[0]) > 6 and listed[0][0] == "[":
            members = _all(_ANY_LITERAL, text, *listed.span())
            context = text[max(0, listed.start() - 40) : listed.end() + 30]
            whole = len(members) > listed[0].count(",")
            if whole and (
                _UNMISTAKABLE.search(listed[0]) or re.search(r"(?i)key(?!frame)|controls", context)
            ):
                yield from members


def _is_quoted(text: str, mention: Mention) -> bool:
    return text[mention.start - 1] in "\"'`"


def _is_row(text: str, mention: Mention) -> bool:
    """A bare `a:` or `d:` is any object's field unless its value says otherwise."""
    is_bare_letter = text[mention.start : mention.end].isalpha() and not _is_quoted(text, mention)
    value = text[mention.end : mention.end + 24]
    return (
        not is_bare_letter
        or re.match(rf"""(?i)\s*:\s*(?:false|!1|["']?{_ROLE}|\{{\s*pressed)""", value) is not None
    )


def _is_direction_word(text: str, mention: Mention) -> bool:
    return text[mention.start : mention.end].lower() in ("up", "down", "left", "right")


def _has_opposites(mentions: list[Mention]) -> bool:
    codes = {m.code for m in mentions}
    return any(one in codes and other in codes for one, other in _OPPOSITES)


def _near_opposites(text: str, mentions: list[Mention]) -> Iterator[Mention]:
    """The runs of mentions that hold two opposite keys: on its own, 37 or "a" could be anything."""
    run: list[Mention] = []
    for mention in [*sorted(mentions, key=lambda m: m.start), Mention("", len(text) + _NEAR * 2, 0)]:
        if run and mention.start - run[-1].end > _NEAR:
            around = text[max(0, run[0].start - _NEAR) : run[-1].end + _NEAR]
            telling = [m for m in run if not _is_direction_word(text, m)]
            if _has_opposites(telling) and (len(text) < 40_000 or re.search("(?i)key|which", around)):
                yield from run
            run = []
        run.append(mention)


def _without_full_keyboards(mentions: list[Mention]) -> list[Mention]:
    kept: list[Mention] = []
    run: list[Mention] = []
    for mention in [*mentions, Mention("", 1 << 60, 0)]:
        if run and mention.start - run[-1].end > 160:
            if len({m.code for m in run if m.code.startswith("Key")}) < _FULL_KEYBOARD:
                kept += run
            run = []
        run.append(mention)
    return kept

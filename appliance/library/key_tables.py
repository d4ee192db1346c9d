"""Keys that a script keeps in tables and constants: `left: 65`, `37: "left"`, `["a", "ArrowLeft"]`."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from appliance.library import keys
from appliance.library.mentions import (
    LITERAL,
    UNMISTAKABLE,
    Mention,
    is_direction_word,
    matching,
    mention_in,
    near_opposites,
)

_ROLE = (
    r"(?:up|down|left|right|jump|fire|shoot|attack|action|thrust|bomb|pause|start|dash|boost|forward|back)"
)
_DEFINED = re.compile(
    rf"""(?<![\w$])(?P<name>[\w$]{{1,30}}+)["']?\s{{0,20}}[:=]\s{{0,20}}"""
    rf"{LITERAL}(?=[ \t]{{0,20}}[,;}}\r\n/])"
)
_ROW = re.compile(r"""[{,\n]\s{0,40}+(?P<key>\d{2,3}|["']\d{2,3}["']|["'][\w ]["']|[a-zA-Z])\s{0,3}:""")
_LIST = re.compile(r"""\[\s{0,40}(?:(?:\d{1,3}|["'][^"'\n]{1,14}["'])\s{0,40},?\s{0,40}){1,16}+\]""")
_ANY_LITERAL = re.compile(LITERAL)
_REMAP = re.compile(r"\b(87|83|65|68)\s?[?:]\s?(38|40|37|39)\b")
_CONSTANT_IN_USE = re.compile(
    r"(?:\bcase\s|[=!]==?\s?|\[|\()(?:[\w$]{1,30}\.){0,3}(?P<name>[\w$]{1,30})\s?[:)\]|&]"
)
_NAMED_TABLE = re.compile(
    r"(?i)(?:key(?!frame|word)|controls|bindings)[\w.]{0,30}\W{1,9}?\{(?P<body>[^{}();]{1,1200})\}"
)
_MEASURE = re.compile(
    r"(?i)speed|size|width|height|delay|time|score|colou?r|name|label|max|min|^(?:id|[xy])$"
)


class Tables:
    def __init__(self, scripts: list[str]) -> None:
        self._words = Counter(
            w for text in scripts for w in re.findall(r"""[.'"]?\b[A-Za-z_]\w{0,30}""", text)
        )
        meanings: dict[str, set[str]] = defaultdict(set)
        self._defined = []
        for text in scripts:
            named = dict(self._definitions(text))
            self._defined.append(list(_believable(text, named)))
            for mention in self._defined[-1]:
                meanings[named[mention]].add(mention.code)
        self._constants = {name: codes.pop() for name, codes in meanings.items() if len(codes) == 1}

    def mentions(self, number: int, text: str) -> Iterator[Mention]:
        yield from self._defined[number]
        for match in _CONSTANT_IN_USE.finditer(text) if self._constants else ():
            name = match["name"]
            if name in self._constants and (name.isupper() or re.search("(?i)key", match[0])):
                yield Mention(self._constants[name], *match.span("name"))
        yield from near_opposites(text, (m for m in matching(_ROW, text) if _is_row(text, m)))
        for table in _NAMED_TABLE.finditer(text):
            yield from _actions(text, table)
        for listed in _LIST.finditer(text):
            yield from _listed(text, listed)
        for remap in _REMAP.finditer(text):
            yield from (Mention(str(keys.by_number(int(remap[n]))), *remap.span(n)) for n in (1, 2))

    def _definitions(self, text: str) -> Iterator[tuple[Mention, str]]:
        for match in _DEFINED.finditer(text):
            name, mention = match["name"], mention_in(match)
            if not mention or (is_direction_word(text, mention) and not re.search("(?i)key", name)):
                continue
            if _is_own_name(name, mention):
                # A list of all keys' codes says nothing; it counts only where a name from it is used.
                if sum(self._words[mark + name] for mark in ("", ".", "'", '"')) > 1:
                    yield mention, name
            elif re.search(rf"(?i){_ROLE}|key", name):
                yield mention, name


def _believable(text: str, named: dict[Mention, str]) -> Iterator[Mention]:
    """`left: 65` beside `right: 68`, or `up: 81` under the word "keys", but not the edges of a box."""
    sure = set(near_opposites(text, named))
    for mention, name in named.items():
        before = text[max(0, mention.start - 120) : mention.start]
        is_letter = text[mention.start : mention.end].isalpha()
        under_keys = re.search(r"(?i)(?:key(?!frame)|controls)\w*\W{0,9}[{(][^;]*$", before)
        if (
            mention in sure
            or re.search(rf"(?i)key_?{_ROLE}|{_ROLE}_?key", name)
            or (under_keys and (is_letter or re.search(f"(?i){_ROLE}", name)))
        ):
            yield mention


def _actions(text: str, table: re.Match[str]) -> Iterator[Mention]:
    """In `keys = {left: 37, right: 39, uppercut: 65}` every entry is a key, whatever it is called."""
    entries = {m["name"]: mention_in(m) for m in _DEFINED.finditer(text, table.start("body"), table.end())}
    bound = {name: mention for name, mention in entries.items() if mention and not _MEASURE.search(name)}
    # `A: 65` shows it to be a list of keys' names, used or not.
    is_glossary = any(m.code.startswith("Key") and _is_own_name(name, m) for name, m in bound.items())
    if {"left", "right"} <= set(map(str.lower, bound)) and not is_glossary:
        yield from (mention for name, mention in bound.items() if not _is_own_name(name, mention))


def _is_own_name(name: str, mention: Mention) -> bool:
    return keys.by_name(re.sub(r"(?i)^(?:key|vk)_?(?:code)?_?", "", name)) == mention.code


def _is_row(text: str, mention: Mention) -> bool:
    """A bare `a:` or `d:` is any object's field unless its value says otherwise."""
    if text[mention.start - 1] in "\"'" or text[mention.start].isdecimal():
        return True
    return (
        re.match(
            rf"""(?i)\s*:\s*(?:false|!1|["']?{_ROLE}|\{{\s*(?:pressed|[xy]\b)|\[-?[01],)""",
            text[mention.end : mention.end + 40],
        )
        is not None
    )


def _listed(text: str, listed: re.Match[str]) -> list[Mention]:
    members = matching(_ANY_LITERAL, text, *listed.span())
    before, after = text[max(0, listed.start() - 40) : listed.start()], text[listed.end() : listed.end() + 30]
    if len(members) <= listed[0].count(",") or re.search(r"[\w\])]$", before):
        return []
    if UNMISTAKABLE.search(listed[0]) or re.search(r"(?i)key(?!frame)|controls", before + after):
        return members
    is_binding = re.search(rf"""(?i)\b{_ROLE}["']?\s?:\s?$""", before)
    return members if is_binding and any(m.code.startswith("Arrow") for m in members) else []

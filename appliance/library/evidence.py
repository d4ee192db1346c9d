"""What the words around each mention of a key say: what it does, whose it is, and which keys do the same."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import pairwise

from appliance.library import mentions
from appliance.library.key_tables import Tables
from appliance.library.keys import CLUSTERS
from appliance.library.mentions import OPPOSITES, Mention

_MAX_MENTIONS = 3000
_FULL_KEYBOARD = 20  # this many letters close together are an engine's table of every key
_COMMENT = re.compile(r"^[ \t]{0,80}(?://.*|/\*(?:[^*]|\*(?!/)){0,5000}+(?:\*/)?)", re.M)
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_ROLES = {
    word: role
    for role, words in {
        "up": "up forward thrust accelerate",
        "down": "down backward",
        "left": "left",
        "right": "right",
        "Jump": "jump jumping flap",
        "Fire": "fire firing shoot shooting shot bullet laser",
        "Attack": "attack punch",
        "Kick": "kick",
        "Bomb": "bomb grenade",
        "Dash": "dash roll dodge",
        "Run": "sprint boost turbo",
        "Use": "interact",
        "Block": "block shield",
        "Drop": "drop",
        "Rotate": "rotate",
        "Pause": "pause paused",
        "Restart": "restart reset reload",
        "Start": "start begin",
        "ignore": "debug cheat god mute muted music sound fullscreen fps quit editor screenshot volume",
    }.items()
    for word in words.split()
}
_OWNERS = [
    re.compile(pattern, re.I)
    for pattern in (
        r"(?:(?<![a-z])p|player|paddle|tank|car|snake|ship|fighter|bat|slime|keys|controls)_?(?P<who>[1-4]|one|two)(?![0-9])",
        r"(?:players|paddles|tanks|cars|snakes|ships)\[(?P<index>[0-3])\]",
        r"(?P<who>left|right|red|blue)_?(?:paddle|player|bat|racket|tank)",
        r"(?:paddle|racket)_?(?P<who>left|right|a\b|b\b)",
    )
]
_ORDER = {"one": 1, "two": 2, "left": 1, "right": 2, "red": 1, "blue": 2, "a": 1, "b": 2}
# Between two keys that do the same: `||`, a `case` with no body, the comma of a list, or a remap.
_SAME = re.compile(
    r"""[^;{}&?]{0,30}\|\|(?:(?!=>|,\s*\w+\s*[:=])[^;{}&?]){0,70}"""
    r"""|["'`]?\s*:\s*(?://.*\s*)?case\s*[\w.]*["'`]?"""
    r"""|["'`]?\s*[,?:]\s*["'`]?|\s*,\s*(?:\w+\.){1,4}"""
)
_LABEL = re.compile(
    r"""(?<![\w.$])([\w.$]++)["']?\s*(?::|=(?![=>]))(?:\s*\(\)\s*=>)?[\s\[{]*[\w.$]*\(?[\w.$]*["'`]?$"""
)
_NEXT_ENTRY = re.compile(r"""["'`\])\s]*,\s*(?://.*\s*)?["']?\w+["']?\s*:""")
_SAME_TABLE = re.compile(_NEXT_ENTRY.pattern + r"""[\s\[]*[\w.]*["'`]?""")
_BOUND_TO = re.compile(r"""["'`]?\s*,\s*["'](\w{2,30})["']\s*\)""")  # bind(KEY.W, "up")
_CAPTURES = re.compile(r"Capture\([^()]*$")  # Phaser's list of keys that the browser must not act on
_BECOMES = re.compile(r"""["'`]?\s?:\s?["'`]?""")
_CALL = re.compile(r"""(?<![\w$])([\w$]++)\((?:[^()]{0,40},)?[\s\[]*[\w.]*["'`]?$""")
_WAYS = {code: way for way, code in CLUSTERS["arrows"].items()}
_IDLE = ("false", "true", "return", "returnfalse", "!0", "!1")


@dataclass
class Key:
    count: int = 0
    roles: Counter[str] = field(default_factory=Counter)
    owners: Counter[int] = field(default_factory=Counter)
    places: list[tuple[int, int]] = field(default_factory=list)  # (script, offset)
    effects: set[str] = field(default_factory=set)
    twins: set[str] = field(default_factory=set)
    aims: bool = False

    @property
    def role(self) -> str | None:
        return self.roles.most_common(1)[0][0] if self.roles else None


def collect(scripts: list[str], engine: str | None) -> dict[str, Key]:
    found: dict[str, Key] = defaultdict(Key)
    scripts = [_COMMENT.sub("", script) for script in scripts]
    tables = Tables(scripts)
    for number, text in enumerate(scripts):
        by_place = {m.start: m for m in (*tables.mentions(number, text), *mentions.in_use(text, engine))}
        runs = (run for run in mentions.runs(by_place.values(), 160) if not _is_full_keyboard(run))
        seen = [mention for run in runs for mention in run][:_MAX_MENTIONS]
        edges = [Mention("", 0, 0), *seen, Mention("", len(text), len(text))]
        owner = None
        for previous, mention, following in zip(edges, seen, edges[2:], strict=False):
            key = found[mention.code]
            key.count += 1
            key.places.append((number, mention.start))
            before = text[max(previous.end, mention.start - 120) : mention.start]
            after = text[mention.end : min(following.start, mention.end + 160)]
            owner = _read_context(key, before, after, owner if _SAME_TABLE.fullmatch(before) else None)
        lists = _lists(text, seen)
        _note_twins(text, lists, found)
        _note_conversions(text, seen, found)
        _note_parallel_lists(text, lists, found)
    # Named by `key`, the numeric keypad's digits look like any others.
    if {"Digit4", "Digit6"} <= found.keys() and "Digit3" not in found:
        for digit in "24568":
            if f"Digit{digit}" in found:
                found.setdefault(f"Numpad{digit}", found.pop(f"Digit{digit}"))
    # What left and right both lead to, such as `= false`, shows no two keys to be alike.
    for one, other in OPPOSITES:
        if one in found and other in found and (common := found[one].effects & found[other].effects):
            for key in found.values():
                key.effects -= common
    return dict(found)


def _is_full_keyboard(run: list[Mention]) -> bool:
    return len({m.code for m in run if m.code.startswith("Key")}) >= _FULL_KEYBOARD


def _lists(text: str, seen: list[Mention]) -> list[list[Mention]]:
    groups = [[mention] for mention in seen[:1]]
    for one, other in pairwise(seen):
        if other.start - one.end < 110 and _SAME.fullmatch(text, one.end, other.start):
            groups[-1].append(other)
        else:
            groups.append([other])
    return groups


def _note_twins(text: str, lists: list[list[Mention]], found: dict[str, Key]) -> None:
    for group in lists:
        if _CAPTURES.search(text, max(0, group[0].start - 80), group[0].start):
            continue
        codes = {mention.code for mention in group}
        # A list with opposite keys in it is one of keys that must not scroll the page, or the like.
        if len(codes) <= 6 and not any(one in codes and other in codes for one, other in OPPOSITES):
            roles = max((found[code].roles for code in sorted(codes)), key=Counter.total)
            for code in codes:
                found[code].twins |= codes - {code}
                found[code].roles = found[code].roles or roles.copy()


def _note_conversions(text: str, seen: list[Mention], found: dict[str, Key]) -> None:
    """`{65: 37, 68: 39}` turns one key into another."""
    for one, other in pairwise(seen):
        if other.code in _WAYS and _BECOMES.fullmatch(text, one.end, other.start):
            found[one.code].twins.add(other.code)
            found[other.code].twins.add(one.code)


def _note_parallel_lists(text: str, lists: list[list[Mention]], found: dict[str, Key]) -> None:
    """In `Pad("KeyD", "KeyG"), Pad("ArrowLeft", "ArrowRight")` the arrows explain the other player's keys."""
    by_callee: dict[str, list[list[str]]] = defaultdict(list)
    for group in lists:
        if len(group) > 1 and (call := _CALL.search(text, max(0, group[0].start - 80), group[0].start)):
            by_callee[call[1]].append([mention.code for mention in group])
    for calls in by_callee.values():
        model = next((codes for codes in calls if _has_opposite_arrows(codes)), None)
        steering = {code for codes in calls for code in codes[: len(model or ())]}
        if not model or not 2 <= len(calls) <= 4 or len(steering) < len(model) * len(calls):
            continue
        for player, codes in enumerate(calls, 1):
            for code in codes:
                found[code].owners[player] += 1
                found[code].twins -= set(codes)
            for code, like in zip(codes, model, strict=False):
                if like in _WAYS:
                    found[code].roles[_WAYS[like]] += 2


def _has_opposite_arrows(codes: list[str]) -> bool:
    return any(one in _WAYS and {one, other} <= set(codes) for one, other in OPPOSITES)


def _read_context(key: Key, before: str, after: str, tables_owner: int | None) -> int | None:
    """Returns the player whose key it is, if that is told."""
    # `jump: 32`, `upKey = addKey(W)` and `p2 = {up: "w"` name a key before it; `if (…) jump()` after it.
    label = _LABEL.search(before)
    if label and re.match(r"""["'`\])\s]*[,;}\n]""", after) and not re.search(r"\bcase\b", before[-40:]):
        telling, owner = label[1], _owner(label[1]) or _owner(before) or tables_owner
    elif _NEXT_ENTRY.match(after):
        telling, owner = "", None
    else:
        telling = re.split(r"\bbreak\b|\belse\b|\bcase\b|\}|\n\s*\n", after)[0]
        telling = re.sub(
            r"(?i)is_?(?:down|up)|(?:key|just|on)_?(?:down|up)|[\w.]*preventDefault\(\);?", "", telling
        )
        owner = _owner(telling)
        statement = re.sub(r"""^[\w.]*["'`\])\s:{]*|//.*|\s""", "", telling).split(";")[0].rstrip(",\"'")
        if (
            statement
            and not statement.startswith(("||", "&&", ",", "=", ".", "-", "?", "if"))
            and statement not in _IDLE
        ):
            key.effects.add(statement)
        elif action := _BOUND_TO.match(after):
            key.effects.add(action[1])
    if len(whole := "".join(after.split())) > 60:
        key.effects.add(whole[:80])
    # "Game.leftPaddle.moveUp" is about up, not left.
    words = _WORD.findall(_OWNERS[2].sub("", telling))
    key.aims |= any(word.lower() in ("aim", "look", "turret") for word in words)
    if re.search(r"(?i)(?:debug|dev_?mode|cheat)\w*\s*&&[^\n;]*$", before):
        key.roles["ignore"] += 1
    elif role := next((_ROLES[word.lower()] for word in words if word.lower() in _ROLES), None):
        key.roles[role] += 1
    if owner:
        key.owners[owner] += 1
    return owner


def _owner(text: str) -> int | None:
    for pattern in _OWNERS:
        if match := pattern.search(text):
            if index := match.groupdict().get("index"):
                return int(index) + 1
            return _ORDER.get(match["who"].lower()) or int(match["who"])
    return None

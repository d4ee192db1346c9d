"""What the words around each mention of a key say: what it does, whose it is, and which keys do the same."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import pairwise

from appliance.library import mentions
from appliance.library.mentions import Mention

_MAX_MENTIONS = 3000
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
# Between two keys that do the same: `||`, a `case` with no body, or the comma of a list.
_SAME = re.compile(
    r"""[^;{}&?]{0,30}\|\|[^;{}&?]{0,70}|["'`]?\s*:\s*(?://.*\s*)?case\s*[\w.]*["'`]?|["'`]?\s*,\s*["'`]?"""
)


@dataclass
class Key:
    count: int = 0
    roles: Counter[str] = field(default_factory=Counter)
    owners: Counter[int] = field(default_factory=Counter)
    places: list[tuple[int, int]] = field(default_factory=list)  # (script, offset)
    effects: set[str] = field(default_factory=set)
    twins: set[str] = field(default_factory=set)

    @property
    def role(self) -> str | None:
        return self.roles.most_common(1)[0][0] if self.roles else None


def collect(scripts: list[str], engine: str | None) -> dict[str, Key]:
    found: dict[str, Key] = defaultdict(Key)
    for number, script in enumerate(scripts):
        text = mentions.without_comments(script)
        seen = mentions.find(text, engine)[:_MAX_MENTIONS]
        edges = [Mention("", 0, 0), *seen, Mention("", len(text), len(text))]
        for previous, mention, following in zip(edges, seen, edges[2:], strict=False):
            key = found[mention.code]
            key.count += 1
            key.places.append((number, mention.start))
            before = text[max(previous.end, mention.start - 120) : mention.start]
            _read_context(key, before, text[mention.end : min(following.start, mention.end + 160)])
        for one, other in pairwise(seen):
            if (
                one.code != other.code
                and other.start - one.end < 110
                and _SAME.fullmatch(text, one.end, other.start)
            ):
                found[one.code].twins.add(other.code)
                found[other.code].twins.add(one.code)
    return dict(found)


def _read_context(key: Key, before: str, after: str) -> None:
    # `jump: 32`, `upKey = addKey(W)` and `p2 = {up: "w"` name a key before it; `if (…) jump()` after it.
    label = re.search(
        r"""([\w.$]+)["']?\s*(?::|(?<![=!<>])=(?![=>]))[\s\[]*[\w.$]*\(?[\w.$]*["'`]?$""", before
    )
    if label and re.search(r"\bcase\b", before[label.start() :]):
        label = None
    effect = re.split(r"\bbreak\b|\belse\b|\bcase\b|\}|\n\s*\n", after)[0]
    effect = re.sub(
        r"(?i)is_?(?:down|up)|(?:key|just|on)_?(?:down|up)|[\w.]*preventDefault\(\);?", "", effect
    )
    is_label = label is not None and re.match(r"""["'`\])\s]*[,;}\n]""", after) is not None
    telling = label[1] if label and is_label else effect
    if role := next((_ROLES[w.lower()] for w in _WORD.findall(telling) if w.lower() in _ROLES), None):
        key.roles[role] += 1
    if owner := _owner(telling) or (_owner(before) if is_label else None):
        key.owners[owner] += 1
    statement = re.sub(r"""^[\w.]*["'`\])\s:{]*|\s""", "", effect).split(";")[0].rstrip(",\"'")
    if (
        len(statement) > 3
        and not statement.startswith(("||", "&&", ",", "=", "."))
        and statement not in ("false", "true", "return")
    ):
        key.effects.add(statement)


def _owner(text: str) -> int | None:
    for pattern in _OWNERS:
        if match := pattern.search(text):
            if index := match.groupdict().get("index"):
                return int(index) + 1
            return _ORDER.get(match["who"].lower()) or int(match["who"])
    return None

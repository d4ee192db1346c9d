"""What a game tells its players about its controls, on its page and in its README."""

import html
import posixpath
import re
from dataclasses import dataclass

from appliance.library import keys
from appliance.library.entry import Entry
from appliance.library.source import Source

_MAX_TEXT = 64 << 10
_NOT_SHOWN = re.compile(r"(?is)<(script|style)\b.*?(?:</\1|$)")
_TAG = re.compile(r"<[^<>]{0,500}>")
_STICKS = {
    "arrows": re.compile(
        r"(?i)\barrows\b|\b(?:arrow|cursor|direction(?:al)?)[ -]?keys?|(?:left|right) arrow|[←⬅]"
    ),
    "wasd": re.compile(r"(?i)\bw\W{0,5}(?:a\W{0,5}s\W{0,5}d|s\W{0,5}a\W{0,5}d)\b|\bA ?(?:/|and|&) ?D\b"),
}
_KEY = r"([A-Z]|(?i:shift|ctrl|tab))"
# `press E`, `[E]`, `E - open` at the start of a line, `E to open`, `Open: E` at the end of one
_BUTTON = re.compile(
    rf"""\b(?i:press|hit|hold|use|with)\W{{1,4}}{_KEY}\b|[\[*`"'(]{_KEY}[\]*`"')]"""
    rf"""|^\W{{0,4}}{_KEY} ?[-–:=|] |\b{_KEY} (?:to|key|for)\b|[-–:=|] {_KEY}\W{{0,4}}$""",
    re.M,
)
_SPACE = re.compile(
    r"(?i)\bspace ?(?:bar|key)|(?:press|hit|hold)\W{1,4}space\b"
    r"|\bspace\W{0,3} to \w|^\W{0,4}space\W{0,3}[-:=]",
    re.M,
)
AIMING = re.compile(r"(?i)\b(?:aim|look)\w{0,3}\b[^.\n]{0,24}\bmouse|\bmouse\b[^.\n]{0,24}\b(?:aim|look)")


@dataclass
class Instructions:
    sticks: list[str]  # names of clusters, the likeliest first
    buttons: list[str]
    aims: bool  # with the mouse


def read(source: Source, start: Entry) -> Instructions:
    texts = [html.unescape(_TAG.sub(" ", _NOT_SHOWN.sub("", start.page.text)[:_MAX_TEXT]))]
    folder = posixpath.dirname(start.name)
    for place in dict.fromkeys((folder, posixpath.dirname(folder))):
        found = (source.find(posixpath.join(place, f"readme.{ending}")) for ending in ("md", "txt"))
        texts += [source.read(name, _MAX_TEXT).decode(errors="replace") for name in found if name]
    text = "\n".join(texts)
    named = (keys.by_name("".join(groups)) for groups in _BUTTON.findall(text))
    return Instructions(
        [name for name, pattern in _STICKS.items() if pattern.search(text)],
        list(dict.fromkeys(filter(None, [_SPACE.search(text) and "Space", *named]))),
        AIMING.search(text) is not None,
    )

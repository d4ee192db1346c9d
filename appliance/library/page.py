"""Reading a game's HTML page, and putting the shim into it."""

import codecs
import contextlib
import html
import re
from dataclasses import dataclass, field
from html.parser import HTMLParser

MAX_PAGE = 8 << 20  # what is read for a title and scripts; a longer page is served whole

_CHARSET = re.compile(rb"""<meta[^<>]{0,200}?charset\s{0,9}=\s{0,9}["']?([\w-]{1,30})""", re.I)
_WIDE = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
# A script before the doctype would put the page in quirks mode.
_PROLOGUE = re.compile(
    r"(?:\ufeff|\xef\xbb\xbf)?(?:\s+|<!--.*?-->|<\?[^>]*>|<!doctype[^>]*>|<html\b[^>]*>|<head\b[^>]*>)*+",
    re.I | re.S | re.A,
)
_OWN_POLICY = re.compile(r"""http-equiv\s{0,9}=\s{0,9}["']?content-security-policy""", re.I)
_SCRIPT_TYPES = ("", "module", "text/javascript", "application/javascript", "text/babel")


@dataclass
class Page:
    title: str = ""
    text: str = ""
    scripts: list[str] = field(default_factory=list)  # each `src`, as written
    inline: list[str] = field(default_factory=list)  # scripts and on… attributes
    frames: list[str] = field(default_factory=list)
    redirects: list[str] = field(default_factory=list)  # where a refresh leads
    links: list[str] = field(default_factory=list)
    pictures: list[str] = field(default_factory=list)  # what the page offers to link previews
    base: str = ""
    has_import_map: bool = False


def charset(data: bytes) -> str:
    """What the page says it is in; if it does not, UTF-8 where that fits, else what old browsers assumed."""
    if wide := _WIDE.get(data[:2]):
        return wide
    if data.startswith(codecs.BOM_UTF8):
        return "utf-8"
    if (declared := _CHARSET.search(data, 0, 8192)) and not declared[1].lower().startswith(b"utf"):
        return declared[1].decode()
    try:
        codecs.getincrementaldecoder("utf-8")().decode(data)
    except UnicodeDecodeError:
        return "utf-8" if declared else "windows-1252"
    return "utf-8"


def parse(data: bytes) -> Page:
    try:
        text = data.decode(charset(data), errors="replace")
    except (LookupError, UnicodeError):  # browsers know a few names that Python does not
        text = data.decode(errors="replace")
    parser = _Parser(Page(text=text))
    with contextlib.suppress(AssertionError):  # how html.parser meets `<![oddities]>`
        parser.feed(text)
        if parser.inside == "script":  # cut short by MAX_PAGE
            parser.page.inline.append(parser.rawdata)
    return parser.page


def inject(data: bytes, shim_url: str, replacements: dict[str, str]) -> bytes:
    """The page with the shim as its first script, in the page's own encoding."""
    codec = _WIDE.get(data[:2], "latin-1")  # latin-1 carries every other encoding's bytes through
    text = data.decode(codec, errors="replace")
    for old, new in replacements.items():
        text = text.replace(old, new)
    text = _OWN_POLICY.sub('name="replaced-policy"', text)  # it could forbid the shim's socket
    prologue = _PROLOGUE.match(text)
    at = prologue.end() if prologue else 0
    return f'{text[:at]}<script src="{html.escape(shim_url)}"></script>{text[at:]}'.encode(codec)


class _Parser(HTMLParser):
    def __init__(self, page: Page) -> None:
        super().__init__()
        self.page = page
        self.inside = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        page, given = self.page, {name: (value or "").strip() for name, value in attrs}
        page.inline += [f"{name}={value}" for name, value in given.items() if name.startswith("on")]
        if tag == "script":
            page.has_import_map |= given.get("type") == "importmap"
            if given.get("type", "").lower() in _SCRIPT_TYPES:
                self.inside = tag
                page.scripts += filter(None, [given.get("src")])
        elif tag == "title" and not page.title:
            self.inside = tag
        elif tag in ("iframe", "frame"):
            page.frames += filter(None, [given.get("src")])
        elif tag == "a":
            page.links += filter(None, [given.get("href")])
        elif tag == "base":
            page.base = given.get("href", "")
        elif tag == "meta":
            content = given.get("content", "")
            if given.get("property", given.get("name")) in ("og:image", "twitter:image"):
                page.pictures.append(content)
            elif given.get("http-equiv", "").lower() == "refresh":
                page.redirects += re.findall(r"(?i)url\s?=\s?['\"]?([^'\"]+)", content)

    def handle_endtag(self, tag: str) -> None:
        self.inside = ""

    def handle_data(self, data: str) -> None:
        if self.inside == "title":
            self.page.title += data
        elif self.inside == "script" and data.strip():
            self.page.inline.append(data)

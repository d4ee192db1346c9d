"""Which page starts the game, and whether it can run here."""

import posixpath
import re
from dataclasses import dataclass, field
from itertools import islice

from appliance.library import page as pages
from appliance.library.archive import PAGE_SUFFIXES
from appliance.library.code import Code, gather, local_copy
from appliance.library.game import GameError, tidy
from appliance.library.links import follow, is_outside
from appliance.library.source import Source

_MAX_TRIED = 8
_MAX_README = 64 << 10
_BUILT = re.compile(r"(?:^|/)(?:dist|build|docs|public|www|web|html5?|export|release|bin|game|play)/", re.I)
_ASIDE = re.compile(
    r"(?:^|[/_.-])(?:tests?|specs?|examples?|editor|weltmeister|tools?|templates?|readme|license|credits|about|help|404"
    r"|offline|coverage|phone|pad|controller|vendor|libs?|bower_components|old)(?:[/_.-]|$)",
    re.I,
)
# Fonts, counters, adverts and share buttons: a game runs without them.
_HARMLESS = re.compile(
    r"analytics|gtag|tagmanager|adsbygoogle|doubleclick|adsense|facebook|twitter|addthis|sharethis|disqus"
    r"|webfont|typekit|fontawesome|font-awesome|polyfill|html5shi[vm]|respond\.|plausible|umami|goatcounter"
    r"|statcounter|cloudflareinsights|hotjar|sentry|buttons\.|plusone|platform\.js|widget|bootstrap|popper"
    r"|tailwind|ionicons|prefixfree|modernizr|confetti|kongregate|cookie|workbox|/stats(?:\.min)?\.js",
    re.I,
)
_LIBRARY_HOST = re.compile(
    r"cdn|unpkg|jquery|ajax\.|esm\.|skypack|rawgit|githack|github|js\.(?:org|com)", re.I
)
# Libraries that scripts use without naming them.
_SIGNS_OF_USE = {"jquery": r"\$[(.]|jquery", "p5": "createCanvas", "lodash": r"\b_\.", "easeljs": "createjs"}
_SENDS_ON = re.compile(
    r"""\s*(?:window\.|document\.)?location(?:(?:\.href)?\s*=|\.(?:replace|assign)\()\s*["']([^"']+)["'][\s);]*"""
)


@dataclass
class Entry:
    name: str
    page: pages.Page
    code: Code
    problem: str | None = None
    stand_ins: dict[str, str] = field(default_factory=dict)

    @property
    def lost(self) -> list[str]:
        """The missing scripts that may matter."""
        return [name for name in self.code.missing if not _HARMLESS.search(name) and "cordova" not in name]


def choose(source: Source, top: str = "") -> Entry:
    linked: list[str] = []
    if index := source.find(posixpath.join(top, "index.html")):
        usual = load(source, index)
        if onward := _sends_on(source, usual):
            usual = load(source, onward)
        if _is_game(usual) or (onward and usual.problem):
            return usual
        linked = _pages(source, usual, usual.page.links)  # a front page, with a link to the game
    names = sorted((n for n in source.walk(top) if n.lower().endswith(PAGE_SUFFIXES)), key=_rank)
    readme = source.find(posixpath.join(top, "readme.md"))
    told = source.read(readme, _MAX_README).decode(errors="replace") if readme else ""
    linked += [name for name in names[:_MAX_TRIED] if f"/{name.removeprefix(top).lstrip('/')}" in told]
    names = list(dict.fromkeys([*(name for name in linked if not _ASIDE.search(name)), *names]))
    if not names:
        raise GameError(_no_page(source))
    tried: list[Entry] = []
    for name in islice(names, _MAX_TRIED):
        # A test page that happens to run must not hide what is wrong with the game.
        if tried and _ASIDE.search(name) and not _ASIDE.search(names[0]):
            break
        tried.append(load(source, name))
        if _is_game(tried[-1]):
            return tried[-1]
    return next((entry for entry in tried if entry.problem), tried[0])


def load(source: Source, name: str) -> Entry:
    page = pages.parse(source.read(name, pages.MAX_PAGE))
    entry = Entry(name, page, gather(source, name, page))
    for address in entry.code.outside[:20]:
        if not _HARMLESS.search(address) and (copy := local_copy(source, address, name)):
            entry.stand_ins[address] = copy
    entry.problem = _problem(source, entry)
    return entry


def _sends_on(source: Source, entry: Entry) -> str | None:
    """Where a page leads that does nothing else."""
    page = entry.page
    scripted = [_SENDS_ON.fullmatch(script) for script in page.inline]
    if page.scripts or not all(scripted):
        return None
    return next(iter(_pages(source, entry, page.redirects + [found[1] for found in scripted if found])), None)


def _pages(source: Source, entry: Entry, addresses: list[str]) -> list[str]:
    found = (follow(source, address, entry.name, entry.name) for address in addresses[:50])
    return [name for name in found if name and name != entry.name and name.lower().endswith(PAGE_SUFFIXES)]


def _rank(name: str) -> tuple[bool, bool, int, bool]:
    usual = re.search(r"(?i)(?:^|/)(?:index|game|play|main)\.html?$", name)
    return bool(_ASIDE.search(name)), not usual, name.count("/"), not _BUILT.search(name)


def _is_game(entry: Entry) -> bool:
    code = entry.code
    only_counts_visits = not entry.page.scripts and all(
        len(text) < 1000 and _HARMLESS.search(text) for text in code.own.values()
    )
    return not entry.problem and (
        code.uses_sdk or (bool(code.own or code.libraries) and not only_counts_visits)
    )


def _problem(source: Source, entry: Entry) -> str | None:
    code = entry.code
    is_checkout = not code.own and source.find(posixpath.join(posixpath.dirname(entry.name), "package.json"))
    if code.unbuilt or (is_checkout and not code.outside and not code.uses_sdk):
        return "This is the game's source code, not a build. Copy its web build (often dist/) instead."
    for address in code.outside:
        if address not in entry.stand_ins and _is_needed(address, code):
            return (
                f"It needs a script from the internet. Download {tidy(address, 160)} "
                f"and put it beside {tidy(posixpath.basename(entry.name))}."
            )
    has_files = code.libraries or any(name != entry.name for name in code.own)
    lost = entry.lost
    if above := [address for address in lost if address.count("../") > entry.name.count("/")]:
        return f"It needs {tidy(above[0])}, which is outside its folder. Copy that file into the folder."
    if uninstalled := [address for address in lost if re.search("node_modules/|bower_components/", address)]:
        return f"Its script {tidy(uninstalled[0])} is missing. Install its packages, or copy its web build."
    if lost and not has_files and len(code.own.get(entry.name, "")) < 300:
        return f"Its script {tidy(lost[0])} is missing. Copy the whole game, or its web build, in a folder."
    if not code.own and any(map(is_outside, entry.page.frames + entry.page.redirects)):
        return "This page only shows a game that is on the internet. Copy the game's own files instead."
    return None


def _is_needed(address: str, code: Code) -> bool:
    if _HARMLESS.search(address):
        return False
    if not code.own:
        return True
    if not _LIBRARY_HOST.search(address):
        return False
    words = set(re.findall(r"[a-z][a-z0-9]+", address.lower().split("/", 3)[-1]))
    words -= {"js", "min", "ajax", "libs", "lib", "npm", "dist", "build", "latest", "module", "gh", "src"}
    words -= {"api", "sdk", "core", "client", "browser", "bundle", "global", "umd", "index", "main", "web"}
    if any(word in posixpath.basename(name).lower() for word in words for name in code.libraries):
        return False  # the page falls back on a copy of its own
    signs = [_SIGNS_OF_USE.get(word, rf"\b{word.removesuffix('js')}") for word in words]
    return any(re.search("|".join(signs), text, re.I) for text in code.own.values())


def _no_page(source: Source) -> str:
    for name in source.walk():
        if name.lower().endswith(".zip"):
            return f"No page found. Move {tidy(posixpath.basename(name))} straight into the games folder."
    return "No page found. Copy the game's web (HTML5) build, which has an .html file."

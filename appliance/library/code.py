"""The scripts that a page runs: the game's own, apart from its engine, and those that are missing."""

import posixpath
import re
from collections import deque
from dataclasses import dataclass, field

from appliance.library import page as pages
from appliance.library.links import follow, is_outside
from appliance.library.source import Source, fold

_MAX_FILES = 300
_MAX_BYTES = 12 << 20
_MAX_SCRIPT = 4 << 20

# Engines and libraries name every key and mention every API, so they say nothing about the game.
_LIBRARY = re.compile(
    r"(?:^|/)(?:phaser|pixi|three|babylon|jquery|p5|kaboom|kaplay|melonjs|crafty|excalibur|kontra|littlejs"
    r"|howler|matter|box2d\w*|cannon|planck|createjs|easeljs|soundjs|preloadjs|tweenjs|gsap|react|vue|lodash"
    r"|underscore|modernizr|bootstrap|require|socket\.io|c2runtime|c3runtime|c3main|quintus|playcanvas|stats"
    r"|dat\.gui|mousetrap|keymaster|hammer|zepto|orbitcontrols|tone)"
    r"(?:[.-](?:min|all|module|core|esm|umd|es5|dom|slim|sound|release|debug|dev|arcade|physics|ce|v?\d+))*\.m?js$",
    re.I,
)
_IMPORT = re.compile(r"""(?:\bfrom|\bimport)\s{0,9}\(?["']([^"'\s]{1,200})["']""")
_STATIC_IMPORT = re.compile(
    r"""^[ \t]{0,9}import\s(?:[^"';()]{1,300}from\s{0,9})?["']([^"'\s]{1,200})["']""", re.M
)
_NAMED_FILE = re.compile(r"""["']([\w./ -]{1,120}\.m?js|(?:[\w./-]{0,80}/)?(?:data|project)\.json)["'?]""")
_LOADER = re.compile(
    r"""\b(?:require|define|requires|importScripts)\s?\(\s{0,9}[\['"]|createElement\(["']script"""
)
_CONSTRUCT = re.compile(r"c[23]runtime|c3main|Scirra Construct")
_SDK = re.compile(r"/joinstick/")


@dataclass
class Code:
    own: dict[str, str] = field(default_factory=dict)  # by file name
    libraries: dict[str, str] = field(default_factory=dict)  # the start of each
    outside: list[str] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)
    unbuilt: list[str] = field(default_factory=list)  # what only a bundler could load
    uses_sdk: bool = False


def gather(source: Source, entry: str, page: pages.Page) -> Code:
    return _Gatherer(source, entry, page).run()


def local_copy(source: Source, address: str, entry: str) -> str | None:
    """A file in the game with the name of one on the internet."""
    name = posixpath.basename(re.split(r"[?#]", address)[0])
    if not name.endswith((".js", ".mjs")):
        return None
    wanted = fold(name).replace(".min.", ".")
    names = source.walk(posixpath.dirname(entry))
    return next((n for n in names if fold(posixpath.basename(n)).replace(".min.", ".") == wanted), None)


class _Gatherer:
    def __init__(self, source: Source, entry: str, page: pages.Page) -> None:
        self.source, self.entry, self.page = source, entry, page
        self.code = Code()
        self.seen = {entry}
        self.waiting: deque[str] = deque()
        self.has_loader = False

    def run(self) -> Code:
        self.take_page(self.entry, self.page)
        self.drain()
        if _CONSTRUCT.search(self.page.text):  # only its runtime, which is not read, names the game's data
            for name in ("data.js", "data.json"):
                self.queue(follow(self.source, name, self.entry, self.entry))
            self.drain()
        if self.has_loader:  # it works out its files' names as it runs
            for name in self.source.walk(posixpath.dirname(self.entry)):
                if name.endswith(".js") and not re.search(r"(?i)(?:^|/)(?:tests?|spec|tools?|docs?)/", name):
                    self.queue(name)
            self.drain()
        return self.code

    def drain(self) -> None:
        budget = _MAX_BYTES - sum(map(len, self.code.own.values()))
        while self.waiting and budget > 0:
            name = self.waiting.popleft()
            if _LIBRARY.search(name):
                self.code.libraries[name] = self.source.read(name, 4096).decode(errors="replace")
                continue
            data = self.source.read(name, _MAX_SCRIPT)
            budget -= len(data)
            if name.lower().endswith((".html", ".htm")):
                self.take_page(name, pages.parse(data))
            else:
                self.take_script(name, data.decode(errors="replace"))

    def queue(self, name: str | None) -> None:
        if name and name not in self.seen and len(self.seen) < _MAX_FILES:
            self.seen.add(name)
            self.waiting.append(name)

    def take_page(self, name: str, page: pages.Page) -> None:
        referrer = posixpath.join(posixpath.dirname(name), page.base) if page.base else name
        for address in page.scripts:
            self.need(address, name if is_outside(page.base) else referrer)
        for address in page.frames + page.redirects:
            self.queue(follow(self.source, address, name, self.entry))
        self.code.unbuilt += re.findall(r"\{\{\{ ?SCRIPT ?\}\}\}|\$GODOT_URL", page.text)  # export templates
        if not page.scripts and not page.inline:
            self.code.unbuilt += re.findall("%PUBLIC_URL%", page.text)
        self.has_loader |= "data-main" in page.text
        if page.inline:
            self.take_script(name, ";\n".join(page.inline))

    def take_script(self, name: str, text: str) -> None:
        self.code.own[name] = text
        self.code.uses_sdk |= re.search(r"/joinstick/(?:host\.js|ws|kit/)", text) is not None
        self.has_loader |= len(text) < 100_000 and _LOADER.search(text) is not None
        for address in _STATIC_IMPORT.findall(text):
            if address.startswith((".", "/")) or is_outside(address):
                self.need(address, name)
            elif not self.page.has_import_map:
                self.code.unbuilt.append(address)
            else:
                mapped = re.search(rf'"{re.escape(address)}"\s*:\s*"([^"]+)"', self.page.text)
                if mapped:
                    self.need(mapped[1], self.entry)
        for address in list(dict.fromkeys(_IMPORT.findall(text) + _NAMED_FILE.findall(text)))[:_MAX_FILES]:
            if address.endswith(("js", "json")):
                found = follow(self.source, address, name, self.entry)
                self.queue(found or follow(self.source, address, self.entry, self.entry))

    def need(self, address: str, referrer: str) -> None:
        if _SDK.search(address):
            self.code.uses_sdk = True
        elif is_outside(address):
            self.code.outside.append(address)
        elif re.search(r"\.(?:tsx?|jsx|vue|svelte|css)$|%PUBLIC_URL%|\{\{|<%", address):
            self.code.unbuilt.append(address)
        elif found := follow(self.source, address, referrer, self.entry):
            self.queue(found)
        elif not address.startswith("data:"):
            self.code.missing.append(address)

"""A game's title and picture."""

import html
import posixpath
import re
import textwrap
import zlib

from appliance.library.game import tidy
from appliance.library.links import follow
from appliance.library.page import Page
from appliance.library.source import Source

MAX_PICTURE = 4 << 20
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".svg")

_MIN_PICTURE = 2048  # anything smaller that was not called "cover" is an icon or a sprite
_PICTURE_NAMES = ("cover", "thumbnail", "thumb", "screenshot", "preview", "poster", "banner", "splash")
_PICTURE_FOLDERS = ("screenshots", "images", "img", "assets", "media", "meta")
_TEMPLATE_TITLE = re.compile(
    r"(?:index|document|untitled.*|game|my ?game|new project|title|home|html5?(?: game)?|canvas|godot"
    r"|pico-8 cartridge|wasm-4 game|phaser.{0,3}(?:game|template)?.{0,12}|vite.*app|react app"
    r"|page title|webpack app|project|created with gamemaker.*|emscripten-generated code|kaboom|kaplay"
    r"|p5\.js.*|.*(?:\{\{|<%|\$[A-Z]{3}).*)",
    re.I,
)


def title_of(page_title: str, file_name: str) -> str:
    title = re.sub(r"^Unity Web(?:GL)? Player \| ", "", tidy(page_title, 200))
    if len(title) > 32:  # "Name - a game about…"
        title = re.split(r"\s[-–—|:]\s", title)[0]
    if title and not _TEMPLATE_TITLE.fullmatch(title):
        return tidy(title)
    words = tidy(re.sub(r"[_-]+", " ", re.sub(r"-(?:master|main|gh-pages)$", "", file_name)))
    return (words.title() if words.islower() else words) or "Game"


def find_picture(source: Source, entry: str, page: Page) -> str | None:
    folders = [posixpath.dirname(entry)]
    while folders[-1]:
        folders.append(posixpath.dirname(folders[-1]))
    folders += [
        posixpath.join(folder, name)
        for folder in folders
        for name, is_folder in source.entries(folder).items()
        if is_folder and name.lower() in _PICTURE_FOLDERS
    ]
    pictures = [
        posixpath.join(folder, name)
        for folder in folders
        for name, is_folder in sorted(source.entries(folder).items())
        if not is_folder and name.lower().endswith(PICTURE_SUFFIXES)
    ]

    def called(word: str) -> list[str]:
        return [name for name in pictures if re.search(rf"(?i)(?:^|/){word}s?(?![a-z])", name)]

    covers = [name for name in pictures if re.search(r"(?i)(?:^|/)cover\.", name)]
    offered = [follow(source, address, entry, entry) for address in page.pictures]
    # A link preview's address is usually absolute, with the same file in the download.
    offered += [
        name for address in page.pictures for name in pictures if address.endswith(f"/{name.split('/')[-1]}")
    ]
    namesakes = [name for name in pictures if posixpath.splitext(name)[0] == posixpath.splitext(entry)[0]]
    namesakes = [name for name in namesakes if "index." not in name]  # Godot's boot logo
    for name in (*covers, *offered, *namesakes, *(n for word in _PICTURE_NAMES for n in called(word))):
        smallest = 1 if name in covers or name in offered else _MIN_PICTURE
        if name and name.lower().endswith(PICTURE_SUFFIXES) and smallest <= source.size(name) <= MAX_PICTURE:
            return name
    return None


def generate(title: str) -> bytes:
    """An SVG with the title over a pixel creature, both colours and creature drawn from the title."""
    seed = zlib.crc32(title.encode())
    hue = seed % 360
    pixels = "".join(
        f"M{column} {row}h1v1h-1z"
        for row in range(7)
        for column in range(7)
        if (seed >> (4 + row * 4 + abs(column - 3))) & 1
    )
    lines = textwrap.wrap(title, 16, max_lines=3, placeholder="…") or [""]
    widest = max(sum(1 if ord(c) < 0x2E80 else 1.7 for c in line) for line in lines)
    size = min(88, round(820 / max(widest, 1)))
    top = 180 + size * (0.35 - 0.55 * (len(lines) - 1))
    text = "".join(
        f'<text x="320" y="{top + n * size * 1.1:.0f}">{html.escape(line)}</text>'
        for n, line in enumerate(lines)
    )
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 360" width="640" height="360">'
        f'<linearGradient id="g" x2="1" y2="1"><stop stop-color="hsl({hue},70%,42%)"/>'
        f'<stop offset="1" stop-color="hsl({hue + 50},70%,20%)"/></linearGradient>'
        '<rect width="640" height="360" fill="url(#g)"/>'
        f'<path d="{pixels}" transform="translate(370 10) rotate(12) scale(46)" fill="#fff" opacity=".12"/>'
        f'<g font-family="system-ui,sans-serif" font-weight="800" font-size="{size}" text-anchor="middle" '
        f'fill="#f7f5ff">{text}</g></svg>'
    ).encode()

"""Pixel lettering. Outline fonts turn to mush at seven pixels, and a password must be read exactly.

font.txt has blocks of glyphs under a line that names them; rows 8 and 9 are for descenders.
"""

import unicodedata
from functools import cache, lru_cache
from importlib.resources import files

from PIL import Image, ImageDraw

HEIGHT = 9
SPACE = 2  # a glyph is followed by one more blank column
PERSON, WARNING, OPEN_BOX, UNKNOWN = "☺", "⚠", "␣", "□"

_PLAIN = str.maketrans("‘’“”–—×\t\n", "''\"\"--x  ")
# Each accent's dots, as (column from the letter's middle, row).
_ACCENTS = {
    "\u0300": [(-1, 0), (0, 1)],
    "\u0301": [(0, 0), (-1, 1)],
    "\u0302": [(-1, 0), (0, 0), (-2, 1), (1, 1)],
    "\u0303": [(-2, 0), (-1, 0), (0, 0), (1, 0)],
    "\u0308": [(-2, 0), (1, 0)],
    "\u030a": [(-1, 0), (0, 0)],
    "\u0327": [(0, 7), (-1, 8)],
}

# The letters of room codes, as strokes through points "xy" of an 11 by 18 grid, in base 36.
_STROKES = {
    "B": "00 70 92 96 78 08;78 aa af 8h 0h 00",
    "C": "a3 a2 80 20 02 0f 2h 8h af ae",
    "D": "00 70 a3 ae 7h 0h 00",
    "F": "a0 00 0h;08 78",
    "G": "a3 a2 80 20 02 0f 2h 8h af a9 69",
    "H": "00 0h;a0 ah;08 a8",
    "J": "50 a0 af 8h 2h 0f 0d",
    "K": "00 0h;a0 a1 38 08;38 af ah",
    "L": "00 0h ah",
    "M": "0h 00 58 a0 ah",
    "N": "0h 00 02 af;a0 ah",
    "P": "0h 00 80 a2 a7 89 09",
    "Q": "20 80 a2 ac 8e 2e 0c 02 20;5b 5e 8h ah",
    "R": "0h 00 80 a2 a7 89 09;49 af ah",
    "S": "a3 a2 80 20 02 06 28 88 aa af 8h 2h 0f 0e",
    "T": "00 a0;50 5h",
    "V": "00 07 5h a7 a0",
    "W": "00 0h 59 ah a0",
    "X": "00 03 ae ah;a0 a3 0e 0h",
    "Z": "00 a0 a3 0e 0h ah",
}
_PEN = 3
_CODE_STEP, _CODE_HEIGHT = 15, 20


@cache
def _glyphs() -> dict[str, Image.Image]:
    glyphs = {" ": Image.new("1", (SPACE, HEIGHT))}
    for block in files(__package__).joinpath("font.txt").read_text("utf-8").split("\n\n"):
        for name, *rows in zip(*map(str.split, block.splitlines()), strict=True):
            glyph = glyphs[name] = Image.new("1", (len(rows[0]), HEIGHT))
            glyph.putdata([255 * (dot == "#") for dot in "".join(rows)])
    return glyphs


@lru_cache(maxsize=256)
def _glyph(character: str) -> Image.Image:
    glyphs = _glyphs()
    base, *accents = list(unicodedata.normalize("NFD", character.translate(_PLAIN)))
    if not accents or base not in glyphs:
        return glyphs.get(base, glyphs[UNKNOWN])
    # Capitals leave no room above them, so an accented one is drawn small.
    letter = glyphs.get(base.lower().replace("i", "ı"), glyphs[base])
    glyph = Image.new("1", (max(letter.width, 4), HEIGHT))
    glyph.paste(letter, ((glyph.width - letter.width) // 2, 0))
    for accent in accents:
        dots = _ACCENTS.get(accent, _ACCENTS["\u0303"])
        ImageDraw.Draw(glyph).point([(glyph.width // 2 + x, y) for x, y in dots], 255)
    return glyph


def _letters(text: str) -> list[Image.Image]:
    return [_glyph(character) for character in unicodedata.normalize("NFC", text)]


def width(text: str) -> int:
    return max(0, sum(glyph.width + 1 for glyph in _letters(text)) - 1)


def line(text: str) -> Image.Image:
    picture = Image.new("1", (width(text), HEIGHT))
    x = 0
    for glyph in _letters(text):
        picture.paste(glyph, (x, 0))
        x += glyph.width + 1
    return picture


def wrap(text: str, limit: int) -> list[str]:
    """Lines of at most `limit` pixels, broken after a space, else after punctuation, else anywhere."""
    lines: list[str] = []
    rest = ""
    for character in unicodedata.normalize("NFC", text):
        rest += character
        while width(rest.rstrip()) > limit and len(rest) > 1:
            head = rest[:-1]
            cut = head.rfind(" ") + 1 or max(map(head.rfind, "-_/:." + OPEN_BOX)) + 1 or len(head)
            lines.append(rest[:cut].rstrip())
            rest = rest[cut:]
    return [*lines, rest.rstrip()]


def shorten(text: str, limit: int) -> str:
    if width(text) <= limit:
        return text
    text = text[:limit]
    while width(text + "…") > limit:
        text = text[:-1]
    return text + "…"


def room_code(code: str) -> Image.Image:
    """Large enough to read from across a table, and narrow enough to stand beside a QR code."""
    path = Image.new("1", (len(code) * _CODE_STEP - 2, _CODE_HEIGHT))
    for place, letter in enumerate(code):
        for stroke in _STROKES[letter].split(";"):
            points = [(place * _CODE_STEP + int(x, 36), int(y, 36)) for x, y in map(tuple, stroke.split())]
            ImageDraw.Draw(path).line(points, 255)
    picture = path.copy()
    for x in range(_PEN):
        for y in range(_PEN):
            picture.paste(255, (x, y), path)
    return picture

"""Faces: 48x48 pixel art over a head of skin colour, centred at (24, 28) with radius 12."""

import re
from itertools import groupby
from random import Random
from typing import Annotated

from msgspec import Meta, Struct

SIDE = 48
HEAD_X, HEAD_Y, HEAD_RADIUS = 24, 28, 12

Rect = tuple[int, int, int, int]  # x, y, width, height


def check_colors(*colors: str | None) -> None:
    if not all(color is None or re.fullmatch("#[0-9a-fA-F]{6}", color) for color in colors):
        raise ValueError("a colour must be # and 6 hex digits, such as #ff5a5f")


class Art(Struct, frozen=True):
    palette: Annotated[tuple[str, ...], Meta(max_length=15)]
    pixels: str  # 0 is clear, n is palette[n - 1]

    def __post_init__(self) -> None:
        check_colors(*self.palette)
        if not re.fullmatch(f"[0-9a-f]{{{SIDE * SIDE}}}", self.pixels):
            raise ValueError(f"pixels must be {SIDE * SIDE} hex digits, in lower case")
        if int(max(self.pixels), 16) > len(self.palette):
            raise ValueError("a pixel names a colour that is not in the palette")


_INK, _WHITE, _PINK, _HAIR, _HAT = "12345"
_HAIR_COLORS = ("#2b1b12", "#6b3e1e", "#e8b84a", "#c8481e", "#d8d8e0", "#7a4dd8", "#2aa9e0", "#ff7ab8")
_HAT_COLORS = ("#e5484d", "#ffc93c", "#3ddc97", "#4d9bff")

# Each part is the left half of the face, as (colour, rectangle); the right half is its mirror image.
_CAP: list[Rect] = [(19, 14, 5, 1), (16, 15, 8, 2), (14, 17, 10, 2), (13, 19, 11, 2), (12, 21, 3, 3)]
_HAIRS: list[list[tuple[str, Rect]]] = (
    [
        [(_HAIR, rect) for rect in (*_CAP, *extra)]
        for extra in (
            [],
            [(10, 21, 4, 17), (11, 18, 3, 3), (9, 35, 5, 4)],  # long
            [(20, 9, 4, 5), (21, 8, 3, 1)],  # a bun
            [(8, 13, 7, 7), (9, 12, 5, 9)],  # two buns
            [(14, 12, 2, 5), (18, 10, 2, 5), (22, 9, 2, 5)],  # spikes
            [(14, 10, 10, 5), (11, 12, 6, 8), (9, 15, 4, 11)],  # curls
        )
    ]
    + [
        [(_HAT, rect) for rect in (*_CAP[:4], (10, 20, 14, 2))] + [(_WHITE, (22, 11, 2, 3))],
        [(_HAT, rect) for rect in ((15, 15, 9, 5), (15, 10, 2, 5), (19, 12, 2, 3), (23, 9, 1, 6))],
    ]
)
_EYES: list[list[tuple[str, Rect]]] = [
    [(_INK, (18, 25, 3, 4)), (_WHITE, (18, 25, 1, 1))],
    [(_WHITE, (17, 24, 5, 5)), (_INK, (19, 26, 2, 3))],
    [(_INK, (18, 25, 3, 1)), (_INK, (17, 26, 1, 2)), (_INK, (21, 26, 1, 2))],
    [(_INK, (15, 24, 7, 5)), (_INK, (12, 25, 12, 1)), (_WHITE, (16, 25, 2, 1))],
    [(_INK, (16, 23, 7, 7)), (_WHITE, (17, 24, 5, 5)), (_INK, (19, 26, 2, 2)), (_INK, (23, 26, 1, 1))],
]
_MOUTHS: list[list[tuple[str, Rect]]] = [
    [(_INK, (19, 33, 1, 1)), (_INK, (20, 34, 1, 1)), (_INK, (21, 35, 3, 1))],
    [(_INK, (19, 32, 5, 3)), (_INK, (21, 35, 3, 2)), (_WHITE, (20, 32, 4, 1)), (_PINK, (22, 35, 2, 2))],
    [(_INK, (22, 33, 2, 4)), (_INK, (21, 34, 1, 2))],
    [(_INK, (19, 32, 5, 4)), (_WHITE, (20, 33, 4, 2))],
    [(_INK, (20, 33, 4, 1)), (_PINK, (22, 34, 2, 3))],
]
_CHEEKS: list[list[tuple[str, Rect]]] = [[], [(_PINK, (15, 31, 3, 1))]]


def generate(random: Random) -> Art:
    rows = [["0"] * SIDE for _ in range(SIDE)]
    for choices in (_HAIRS, _EYES, _MOUTHS, _CHEEKS):
        for color, (left, top, width, height) in random.choice(choices):
            for row in rows[top : top + height]:
                for x in range(left, left + width):
                    row[x] = row[SIDE - 1 - x] = color
    palette = ("#1b1530", "#ffffff", "#ff6f91", random.choice(_HAIR_COLORS), random.choice(_HAT_COLORS))
    return Art(palette, "".join("".join(row) for row in rows))


def as_svg(art: Art, skin: str) -> str:
    strokes: dict[str, list[str]] = {}
    for y in range(SIDE):
        x = 0
        for digit, run in groupby(art.pixels[y * SIDE : (y + 1) * SIDE]):
            width = len(list(run))
            if digit != "0":
                strokes.setdefault(art.palette[int(digit, 16) - 1], []).append(
                    f"M{x} {y}h{width}v1h-{width}z"
                )
            x += width
    paths = "".join(f'<path fill="{color}" d="{"".join(runs)}"/>' for color, runs in strokes.items())
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{SIDE}" height="{SIDE}" viewBox="0 0 {SIDE} {SIDE}">'
        f'<circle cx="{HEAD_X}" cy="{HEAD_Y}" r="{HEAD_RADIUS}" fill="{skin}"/>'
        f'<g shape-rendering="crispEdges">{paths}</g></svg>'
    )

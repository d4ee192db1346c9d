"""The panel's pixels in a terminal."""

import shutil
import sys

from PIL import Image

_HALVES = " ▀▄█"
_BRAILLE_DOTS = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))  # in the order of their bits


def as_text(picture: Image.Image, columns: int) -> list[str]:
    """Half blocks, which a phone can scan, or in a narrow terminal braille, which needs half the width."""

    def bits(x: int, y: int, dots: tuple[tuple[int, int], ...]) -> int:
        return sum(bool(picture.getpixel((x + dx, y + dy))) << bit for bit, (dx, dy) in enumerate(dots))

    width, height = picture.size
    if columns >= width:
        return [
            "".join(_HALVES[bits(x, y, ((0, 0), (0, 1)))] for x in range(width)) for y in range(0, height, 2)
        ]
    return [
        "".join(chr(0x2800 + bits(x, y, _BRAILLE_DOTS)) for x in range(0, width, 2))
        for y in range(0, height, 4)
    ]


class Preview:
    def __init__(self) -> None:
        self._shown: object = None

    def show(self, picture: Image.Image, dim: bool, now: float) -> None:
        columns = shutil.get_terminal_size((picture.width, 0)).columns
        if (wanted := (picture.tobytes(), dim, columns)) == self._shown:
            return
        self._shown = wanted
        lines = as_text(picture, columns)
        hint = "Enter turns the page. Ctrl-C ends."
        if columns < picture.width:
            hint += f" {picture.width} columns make it scannable."
        if sys.stdout.isatty():
            # White on black whatever the theme, or the QR code would be inverted.
            lines = [f"\x1b[{90 if dim else 97};40m{line}\x1b[0m" for line in lines]
            lines[0] = "\x1b[H\x1b[J" + lines[0]
        print(*lines, hint, sep="\n", flush=True)

    def close(self) -> None:
        """The last picture stays."""

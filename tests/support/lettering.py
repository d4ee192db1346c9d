"""Finds pixel lettering in a picture."""

from appliance.display import font, layout


def _rows(picture):
    dots = picture.convert("L").tobytes().translate(b"0" + b"1" * 255).decode()
    return [dots[start : start + picture.width] for start in range(0, len(dots), picture.width)]


def contains(picture, part):
    rows, wanted = _rows(picture), _rows(part.crop(part.getbbox()))
    return any(
        all(rows[y + down].startswith(row, x) for down, row in enumerate(wanted))
        for y in range(len(rows) - len(wanted) + 1)
        for x in range(picture.width)
    )


def says(picture, text):
    """Whether the text stands on one line, small or large."""
    return any(contains(picture, layout.enlarged(font.line(text), size)) for size in (1, 2))

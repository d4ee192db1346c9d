"""The HDMI screen of a board with too little memory for a browser: the codes, and where to play instead."""

import logging
import re
from dataclasses import dataclass
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw, ImageOps

from appliance.display import font, layout, pages
from appliance.status import Status

log = logging.getLogger(__name__)

SYS = Path("/sys")
MEMINFO = Path("/proc/meminfo")
BROWSER_NEEDS = 700 * 2**20  # the kiosk's unit has the same figure
LOOK_EVERY = 5.0
LOOK_AGAIN = 0.5  # with no screen: at power-on, its driver comes after this process

SIZE = (320, 180)  # 720p and 1080p are whole multiples
GROUND, PANEL, TEXT, MUTED, ACCENT, ALERT = "#12102a", "#1f1c42", "#f7f5ff", "#a9a4d0", "#ffc93c", "#ff5d8f"
_CARD_WIDTH, _CARD_TOP, _CARD_BOTTOM = 140, 7, 146
_QR_TOP, _QR_SIDE = 22, 75

Coloured = tuple[Image.Image, str]


def lacks_memory() -> bool:
    total = re.search(r"MemTotal:\s+(\d+) kB", MEMINFO.read_text())
    return total is not None and int(total[1]) * 1024 < BROWSER_NEEDS


def _lines(text: str, colour: str, width: int = _CARD_WIDTH - 6) -> list[Coloured]:
    return [(font.line(line), colour) for line in font.wrap(text, width)]


def _height(rows: list[Coloured]) -> int:
    return sum(row.height + 1 for row, _ in rows)


def _stack(picture: Image.Image, rows: list[Coloured], middle: int, top: int, bottom: int) -> None:
    y = max(top, (top + bottom - _height(rows)) // 2)
    for row, colour in rows:
        picture.paste(colour, (middle - row.width // 2, y), row)
        y += row.height + 1


def poster(status: Status | None, message: str | None, scale: int) -> Image.Image:
    picture = Image.new("RGB", SIZE, GROUND)
    middle, wide = SIZE[0] // 2, SIZE[0] - 24
    cards: list[tuple[str, str, list[Coloured]]] = []
    if status and (wifi := status.wifi):
        rows = _lines(wifi.name, TEXT) + _lines(f"Password: {layout.exact(wifi.password)}", TEXT)
        cards.append(("Join the Wi-Fi", wifi.qr, rows))
    if status and status.tables:
        table = status.tables[0]
        code = ImageOps.expand(font.room_code(table.code), 2)
        rows = [(code, ACCENT), *_lines(layout.seats(table), MUTED)]
        cards.append(("Scan to play", table.join_url, rows + _lines(pages.typed(table.join_url), TEXT)))

    codes = []
    for place, (title, qr, rows) in enumerate(cards):
        centre = middle + (2 * place + 1 - len(cards)) * (_CARD_WIDTH + 8) // 2
        box = (centre - _CARD_WIDTH // 2, _CARD_TOP, centre + _CARD_WIDTH // 2, _CARD_BOTTOM)
        ImageDraw.Draw(picture).rounded_rectangle(box, 5, PANEL)
        numbered = f"{place + 1}. {title}" if len(cards) > 1 else title
        _stack(picture, _lines(numbered, ACCENT), centre, _CARD_TOP + 3, _QR_TOP)
        side = min(_QR_SIDE, _CARD_BOTTOM - _QR_TOP - 2 - _height(rows))  # a long password needs the room
        _stack(picture, rows, centre, _QR_TOP + side + 1, _CARD_BOTTOM)
        codes.append((qr, (centre - side // 2) * scale, _QR_TOP * scale, side * scale))

    if status:
        rows = _lines("This Pi has too little memory to run games itself.", MUTED, wide)
        rows += _lines(f"Open {pages.typed(status.address)} on a TV or laptop.", TEXT, wide)
        if message:
            rows = [*_lines(message, ALERT, wide)[:2], rows[-1]]
        _stack(picture, rows, middle, _CARD_BOTTOM + 2, SIZE[1] - 2)
    else:
        rows = [(layout.enlarged(font.line("Joinstick"), 3), ACCENT), *_lines(message or "", TEXT, wide)]
        _stack(picture, rows, middle, 0, SIZE[1])

    # The codes go on last, in the screen's own pixels, so that a long one is as large as a short one.
    picture = layout.enlarged(picture, scale)
    for qr, left, top, side in codes:
        modules = layout.qr_modules(qr)
        code = layout.enlarged(modules, max(1, side // (modules.width + 6)))
        picture.paste("white", (left, top, left + side, top + side))
        picture.paste(code, (left + (side - code.width) // 2, top + (side - code.width) // 2))
    return picture


@dataclass(frozen=True)
class _Mode:
    width: int
    height: int
    stride: int
    depth: int


def _mode(device: Path) -> _Mode:
    def numbers(name: str) -> list[int]:
        return [int(text) for text in (SYS / "class/graphics" / device.name / name).read_text().split(",")]

    return _Mode(*numbers("virtual_size"), *numbers("stride"), *numbers("bits_per_pixel"))


def _packed(picture: Image.Image, depth: int) -> bytes:
    if depth != 16:
        return picture.tobytes("raw", "BGRX" if depth == 32 else "BGR")
    red, green, blue = picture.split()  # RGB565, which the Pi's driver starts in
    low = ImageChops.add(green.point(lambda g: g << 3 & 0xE0), blue.point(lambda b: b >> 3))
    high = ImageChops.add(red.point(lambda r: r & 0xF8), green.point(lambda g: g >> 5))
    return Image.merge("LA", (low, high)).tobytes()


class Framebuffer:
    """The device appears when a screen is first plugged in, which may be long after boot."""

    def __init__(self, device: Path) -> None:
        self._device = device
        self._mode: _Mode | None = None
        self._look_at = float("-inf")
        self._shown: object = None
        self._said = ""

    def show(self, status: Status | None, message: str | None, now: float) -> None:
        try:
            if now >= self._look_at:
                self._look_at = now + LOOK_EVERY
                self._mode = _mode(self._device)
            if self._mode and (wanted := (status, message, self._mode)) != self._shown:
                self._draw(status, message, self._mode)
                self._shown = wanted
        except OSError as error:
            self._mode = self._shown = None
            self._look_at = now + LOOK_AGAIN
            if str(error) != self._said:
                self._said = str(error)
                log.info("No HDMI screen: %s.", error)

    def _draw(self, status: Status | None, message: str | None, mode: _Mode) -> None:
        picture = poster(status, message, max(1, min(mode.width // SIZE[0], mode.height // SIZE[1])))
        screen = Image.new("RGB", (mode.stride * 8 // mode.depth, mode.height), GROUND)
        screen.paste(picture, ((mode.width - picture.width) // 2, (mode.height - picture.height) // 2))
        with self._device.open("r+b") as file:
            file.write(_packed(screen, mode.depth))

"""Sets pages on a 128x64 or 128x32 panel. A page that is too long takes several sheets."""

from dataclasses import dataclass
from functools import lru_cache

import segno
from PIL import Image, ImageDraw

from appliance.display import font, pages
from appliance.status import Table, Wifi

WIDTH = 128
QR_SIDE = 64
MODULE = 2  # at one pixel a module, the glow of lit pixels closes the dark ones for a camera
LARGEST_QR = 29  # modules: version 3
DRIFT = 2  # columns kept free, so that the picture can move
STEPS = 2 * (DRIFT + 1)  # before the moves repeat
FULL = WIDTH - DRIFT
BESIDE_QR = FULL - QR_SIDE - 2
LONGEST_TEXT = 400

Row = Image.Image


@dataclass(frozen=True, eq=False)
class Sheet:
    rows: list[Row]
    qr: Image.Image | None = None


@lru_cache(maxsize=32)
def qr_modules(text: str) -> Image.Image:
    """One pixel a module, dark on a lit ground, with no margin."""
    code = segno.make_qr(text, error="l", encoding="utf-8")
    picture = Image.new("1", (len(code.matrix),) * 2)
    picture.putdata([0 if dark else 255 for row in code.matrix for dark in row])
    return picture


def enlarged(picture: Image.Image, factor: int) -> Image.Image:
    return picture.resize((picture.width * factor, picture.height * factor), Image.Resampling.NEAREST)


@lru_cache(maxsize=32)
def _qr(text: str) -> Image.Image | None:
    modules = qr_modules(text)
    if modules.width > LARGEST_QR:
        return None
    tile = Image.new("1", (QR_SIDE, QR_SIDE), 255)
    tile.paste(enlarged(modules, MODULE), ((QR_SIDE - modules.width * MODULE) // 2,) * 2)
    return tile


def _text(text: str, limit: int = FULL) -> list[Row]:
    return [font.line(line) for line in font.wrap(text[:LONGEST_TEXT], limit)]


def _large(text: str, room: bool = True) -> list[Row]:
    """Twice the size where that fits."""
    return [enlarged(font.line(text), 2)] if room and font.width(text) * 2 <= FULL else _text(text)


def _heading(text: str, width: int = FULL) -> Row:
    row = Image.new("1", (width, font.HEIGHT + 2), 255)
    ImageDraw.Draw(row).point([(x, y) for x in (0, width - 1) for y in (0, row.height - 1)], 0)
    label = font.line(text)
    row.paste(0, ((width - label.width) // 2, 1), label)
    return row


def _labelled(label: str, value: str, width: int) -> list[Row]:
    """A value under its label, which stands between two dotted rules."""
    rule = Image.new("1", (width, font.HEIGHT - 1))
    name = font.line(label)
    left = (width - name.width) // 2
    ImageDraw.Draw(rule).point(
        [(x, 4) for x in range(0, width, 2) if not -3 < x - left < name.width + 2], 255
    )
    rule.paste(name, (left, 0))
    return [rule, *_text(value, width)]


def seats(table: Table) -> str:
    return f"{font.PERSON} {table.players} of {table.seats}"


def exact(password: str) -> str:
    return password.replace(" ", font.OPEN_BOX)


def _height(rows: list[Row]) -> int:
    return sum(row.height for row in rows)


def _flow(rows: list[Row], height: int, heading: Row | None = None) -> list[Sheet]:
    """As many sheets as the rows need, each under the heading."""
    top = [heading] if heading else []
    sheets = [Sheet(list(top))]
    for row in rows:
        if _height([*sheets[-1].rows, row]) > height:
            sheets.append(Sheet(list(top)))
        sheets[-1].rows.append(row)
    return sheets


def _with_qr(qr: Image.Image, rows: list[Row], short: list[Row], more: list[Sheet]) -> list[Sheet]:
    return [Sheet(rows, qr)] if _height(rows) <= QR_SIDE else [Sheet(short, qr), *more]


def _wifi(wifi: Wifi, height: int) -> list[Sheet]:
    password = exact(wifi.password)
    secret = _labelled("Password", password, FULL)
    if height < QR_SIDE:
        one_sheet = [*_text(f"Wi-Fi: {wifi.name}"), *secret]
        if _height(one_sheet) <= height:
            return [Sheet(one_sheet)]
        return _flow(_labelled("Wi-Fi", wifi.name, FULL), height) + _flow(secret, height)
    as_text = _flow([*_text(wifi.name), *secret], height, _heading("Join Wi-Fi"))
    if not (qr := _qr(wifi.qr)):
        return as_text
    heading = _heading("Join Wi-Fi", BESIDE_QR)
    rows = [heading, *_text(wifi.name, BESIDE_QR), *_labelled("Password", password, BESIDE_QR)]
    return _with_qr(qr, rows, [heading, *_text("Scan with the camera", BESIDE_QR)], as_text)


def _code_and_seats(table: Table) -> Row:
    code, count = font.room_code(table.code), font.line(seats(table))
    row = Image.new("1", (code.width + 10 + count.width, code.height))
    row.paste(code)
    row.paste(count, (row.width - count.width, (code.height - 7) // 2))
    return row


def _join(table: Table, height: int) -> list[Sheet]:
    address = pages.typed(table.join_url).removesuffix(f"/{table.code}")
    if height < QR_SIDE:
        return _flow([_code_and_seats(table), *_text(address)], height)
    as_text = _flow([_code_and_seats(table), *_text(address)], height, _heading("Open on your phone"))
    if not (qr := _qr(table.join_url)):
        return as_text
    rows = [_heading("Scan to play", BESIDE_QR), font.room_code(table.code), font.line(seats(table))]
    return _with_qr(qr, [*rows, *_text(address, BESIDE_QR)], rows, as_text)


def _game(table: Table, height: int) -> list[Sheet]:
    title = font.line(font.shorten(table.game or "", FULL))
    if height < QR_SIDE:
        return [Sheet([title, _code_and_seats(table)])]
    lines = _large(table.game or "")
    return [Sheet([_heading("Now playing"), *(lines if len(lines) < 3 else [title]), _code_and_seats(table)])]


def _tv(page: pages.TvPage, height: int) -> list[Sheet]:
    tall = height == QR_SIDE
    rows = [font.line(font.shorten(f"Wi-Fi: {page.wifi.name}", FULL))] if page.wifi and tall else []
    rows += _text("In its browser, open") if tall else []
    return _flow(rows + _large(pages.typed(page.address)), height, _heading("On a TV or laptop"))


@lru_cache(maxsize=64)
def sheets(page: pages.Page, height: int) -> list[Sheet]:
    match page:
        case pages.WifiPage(wifi):
            return _wifi(wifi, height)
        case pages.JoinPage(table):
            return _join(table, height)
        case pages.GamePage(table):
            return _game(table, height)
        case pages.TvPage():
            return _tv(page, height)
        case pages.TroublePage(notice) if height < QR_SIDE:
            return _flow(_text(f"{font.WARNING} {notice.text}"), height)
        case pages.TroublePage(notice):
            return _flow(_text(notice.text), height, _heading(f"{font.WARNING} Please check"))
        case pages.MessagePage(title, text):
            return _flow(
                [*_large(title, height == QR_SIDE or font.width(text) <= FULL), *_text(text)], height
            )


def draw(sheet: Sheet, height: int, step: int = 0) -> Image.Image:
    """The sheet's pixels. Each `step` moves them a little, and every third sends the QR to the other side."""
    picture = Image.new("1", (WIDTH, height))
    left, width = step % (DRIFT + 1), FULL
    if sheet.qr:
        width = BESIDE_QR
        if step // (DRIFT + 1) % 2:
            picture.paste(sheet.qr, (left + FULL - QR_SIDE, 0))
        else:
            picture.paste(sheet.qr, (left, 0))
            left += FULL - BESIDE_QR
    spare = height - _height(sheet.rows)
    gap = min(4, -(-spare // len(sheet.rows)), spare // max(1, len(sheet.rows) - 1))
    spare -= gap * (len(sheet.rows) - 1)
    y = min(spare, spare // 2 + step % 2)
    for row in sheet.rows:
        picture.paste(row, (left + (width - row.width) // 2, y))
        y += row.height + gap
    return picture

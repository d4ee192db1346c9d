"""docs/img/admin.png: the admin page on a laptop and on a phone."""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.support import browser as chromium
from tests.support.admin import Owner, printed_password, zipped
from tests.support.admin_page import AdminPage
from tests.support.server import ROOT, Server
from tests.support.wire import pad, screen

LAPTOP, PHONE, GAP, HEIGHT = 1060, 390, 16, 720


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as scratch,
        Server(Path(scratch)) as server,
        sync_playwright() as playwright,
    ):
        Owner(server).upload("moon-lander.zip", zipped("Moon Lander"))
        code = screen(server).code
        for name in ("Ana", "Ben", "Zoë"):
            pad(server, code, name=name, extras=True)
        browser = chromium.launch(playwright)
        picture = Image.new("RGB", (LAPTOP + GAP + PHONE, HEIGHT), "white")
        for page, tab, left in (
            (chromium.tv(browser, LAPTOP, HEIGHT), "Games", 0),
            (chromium.phone(browser, PHONE, HEIGHT), "Party", LAPTOP + GAP),
        ):
            AdminPage(page, server, printed_password(server)).open(tab)
            page.wait_for_timeout(1000)
            picture.paste(Image.open(io.BytesIO(page.screenshot())), (left, 0))
        picture.quantize(256, Image.Quantize.FASTOCTREE).save(ROOT / "docs/img/admin.png", optimize=True)


if __name__ == "__main__":
    main()

"""Chromium as a TV and as phones."""

import io

import zxingcpp
from PIL import Image

from .needs import need
from .server import PATIENCE

# Names under .test lead to loopback without being a secure context. Nothing else resolves.
HOSTS = "MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE *.localhost, EXCLUDE 127.*"


def launch(playwright, *args):
    return playwright.chromium.launch(
        executable_path=need("chromium-headless-shell"),
        args=[
            f"--host-resolver-rules={HOSTS}",
            "--no-proxy-server",
            "--disable-gpu",
            "--disable-quic",
            *args,
        ],
    )


def _page(browser, **options):
    context = browser.new_context(**options)
    context.set_default_timeout(PATIENCE * 1000)
    page = context.new_page()
    page.errors = []
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    page.on("console", lambda message: message.type == "error" and page.errors.append(message.text))
    return page


def phone(browser, width=844, height=390, **options):
    """A page with storage of its own, on a phone held sideways."""
    return _page(
        browser, viewport={"width": width, "height": height}, has_touch=True, is_mobile=True, **options
    )


def tv(browser, width=1280, height=720, **options):
    return _page(browser, viewport={"width": width, "height": height}, **options)


class Thumbs:
    """Real touches, several at a time."""

    def __init__(self, page):
        self._cdp = page.context.new_cdp_session(page)
        self._points = {}

    def _send(self, kind, points):
        self._cdp.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": list(points)})

    def down(self, thumb, x, y):
        self._points[thumb] = {"id": thumb, "x": x, "y": y}
        self._send("touchStart", self._points.values())

    def move(self, thumb, x, y):
        self._points[thumb] = {"id": thumb, "x": x, "y": y}
        self._send("touchMove", self._points.values())

    def up(self, thumb):
        self._send("touchEnd", [self._points.pop(thumb)])

    def cancel(self):
        self._points.clear()
        self._send("touchCancel", [])

    def tap(self, x, y):
        thumb = max(self._points, default=0) + 1
        self.down(thumb, x, y)
        self.up(thumb)


def read_qrs(png):
    """The text of each QR code in a picture, by a reader that shares nothing with our writer."""
    return [code.text for code in zxingcpp.read_barcodes(Image.open(io.BytesIO(png)).convert("L"))]

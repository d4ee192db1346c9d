"""From a touch on the pad page to the key event in a keyboard game, both in Chromium, on loopback."""

import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support import browser as chromium
from tests.support.games import write
from tests.support.pad_page import PadPage
from tests.support.server import Server
from tests.support.wire import http_json

from ._contest import row

TAPS = 100
# Both pages note times on the machine's clock; the shim's `real.now` is the one that it has not wrapped.
GAME = """<title>Keys</title><script>
const times = [];
onkeydown = (e) => e.code === 'Space' && times.push(performance.timeOrigin + joinstickShim.real.now());
</script>"""
TOUCHES = """window.times = [];
addEventListener('pointerdown', (e) => times.push(performance.timeOrigin + e.timeStamp), true);"""


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        games = write(Path(scratch, "games"), {"keys.html": GAME})
        with Server(Path(scratch, "server"), "--games", games) as server:
            browser = chromium.launch(playwright)
            tv = chromium.tv(browser)
            tv.goto(f"{server.lan_url}/play/keys")
            code = http_json(server, "/api/box")["parties"][0]["code"]
            phone = PadPage(chromium.phone(browser), f"{server.lan_url}/j/{code}")
            phone.view("game")
            phone.page.evaluate(TOUCHES)
            button = phone.button("a")
            game = tv.query_selector("#game").content_frame()
            for _ in range(TAPS):
                phone.thumbs.tap(*button)
                tv.wait_for_timeout(200)  # longer than the shim holds a press and the gap after it
            game.wait_for_function(f"times.length === {TAPS}")
            pairs = zip(phone.page.evaluate("times"), game.evaluate("times"), strict=True)
            browser.close()
    marks = statistics.quantiles([key - touch for touch, key in pairs], n=100, method="inclusive")
    row(
        "Touch to a keyboard game's keydown, p50 / p99",
        f"{marks[49]:.1f} / {marks[98]:.1f} ms",
        "under 3 ms at p50",
    )


if __name__ == "__main__":
    main()

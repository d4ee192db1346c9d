"""What a player waits for: a touch to reach the game, a scan to give a pad, a lost link to work again."""

import statistics
import tempfile
import time
from typing import Any

from playwright.sync_api import Browser, sync_playwright

from tests.support.bad_link import BadLink
from tests.support.browser import launch, phone, tv
from tests.support.pad_page import GAME, PlainGame
from tests.support.server import Server

from ._contest import row

TOUCHES = 100
SCANS = 7
# In seconds. Shorter ones are mended by TCP's first retries, which the proxy does not imitate.
OUTAGES = (1.1, 1.5, 1.9, 2.4, 3.0, 6.0)

# Each page notes times on the wall clock, which they share.
NOTE_ARRIVALS = """window.arrivals = [];
room.on('input', ({ x }) => arrivals.push({ at: performance.timeOrigin + performance.now(), x }))"""
NOTE_TOUCHES = """window.touches = [];
for (const type of ['pointerdown', 'pointerup', 'pointermove']) {
  addEventListener(type, (event) => touches.push(performance.timeOrigin + event.timeStamp), true);
}"""
NOTE_WORKING = """new MutationObserver(() => {
  if (window.working || document.body.dataset.status !== 'connected') return;
  const bytes = performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize || 0), 0);
  window.working = { ms: performance.now(), bytes };
}).observe(document, { subtree: true, attributeFilter: ['data-status'] })"""


def spread(times: list[float], digits: int = 0) -> str:
    return f"{statistics.median(times):.{digits}f} ms at p50, {max(times):.{digits}f} at worst"


def touch_delays(browser: Browser, game: Any, slide: bool) -> list[float]:
    pad = game.join(phone(browser), 1)
    button, sides = pad.button("a"), [pad.stick(0), pad.stick(180)]
    pad.tap("b")  # the first tap starts the keep-awake video
    if slide:
        pad.thumbs.down(1, *sides[1])
    time.sleep(0.5)
    game.page.evaluate("arrivals.length = 0")
    pad.page.evaluate(NOTE_TOUCHES)
    for count in range(TOUCHES):
        if slide:
            pad.thumbs.move(1, *sides[count % 2])
        elif count % 2:
            pad.thumbs.up(1)
        else:
            pad.thumbs.down(1, *button)
        time.sleep(0.03 + count % 17 / 1000)  # at every phase of a frame
    game.until(f"arrivals.length >= {TOUCHES}")
    pairs = zip(pad.page.evaluate("touches"), game.page.evaluate("arrivals"), strict=True)
    delays = [arrival["at"] - touch for touch, arrival in pairs]
    pad.page.context.close()
    game.until("!room.connected(1)")
    return delays


def scan(browser: Browser, game: Any, link: Any) -> dict[str, float]:
    page = phone(browser)
    page.goto(f"{game.url}/api/box")  # a renderer to throttle
    page.add_init_script(NOTE_WORKING)
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
    page.goto(f"{link.lan_url}/j/{game.code}/1", wait_until="commit")
    time.sleep(1)  # Playwright's own scripts would compete for the throttled thread
    working: dict[str, float] = page.wait_for_function("window.working").json_value()
    page.context.close()
    game.until("!room.connected(1)")
    return working


def recoveries(browser: Browser, game: Any, link: Any) -> list[float]:
    """The thumb turns round during each outage, and the time ends when the game learns of it."""
    pad = game.join(phone(browser), 1, url=link.lan_url)
    sides = {1: pad.stick(0), -1: pad.stick(180)}
    pad.thumbs.down(1, *sides[-1])
    times = []
    for count, outage in enumerate(OUTAGES):
        x = -1 if count % 2 else 1
        time.sleep(0.5)
        link.down()
        pad.thumbs.move(1, *sides[x])
        game.page.evaluate("arrivals.length = 0")
        time.sleep(outage)
        link.up()
        back = time.time() * 1000
        arrival = game.page.wait_for_function(f"arrivals.find((a) => a.x === {x})", polling=50)
        times.append(arrival.json_value()["at"] - back)
    return times


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder, "--static", GAME) as server,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        game = PlainGame(tv(browser), server.lan_url)
        game.page.evaluate(NOTE_ARRIVALS + "; null")
        for what, slide in (("Touch", False), ("Slide on the d-pad", True)):
            delays = spread(touch_delays(browser, game, slide), 1)
            row(f"{what} to `room.input()`", delays, "under 3 ms at p50")
        with BadLink(server, round_trip=0.05) as link:
            scans = [scan(browser, game, link) for _ in range(SCANS)]
        result = f"{spread([each['ms'] for each in scans])}; {scans[0]['bytes'] / 1000:.1f} KB"
        row("Scan to a working pad (50 ms round trips, CPU ÷ 4)", result, "under 500 ms and 40 KB")
        with BadLink(server) as link:
            result = spread(recoveries(browser, game, link))
        row("Link back to a working pad (outages of 1-6 s)", result, "under 500 ms")


if __name__ == "__main__":
    main()

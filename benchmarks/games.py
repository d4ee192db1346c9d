"""Frame rate and script time of each bundled game with 16 busy players, with the CPU slowed six times.

The throttle stands in for a Pi. The pads are outside the browser, so only the game is slowed.
Headless Chromium paints the canvas on the throttled thread, which a Pi leaves to its GPU.
"""

import math
import tempfile
import time
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, sync_playwright

from tests.support import browser as chromium
from tests.support import wire
from tests.support.bundled import open_game
from tests.support.server import Server, wait_for

from ._contest import row

GAMES = ["shove-off", "turf-loop", "copycat", "quick-wits"]
PLAYERS = 16
THROTTLE = 6
SECONDS = 6.0
MESSAGES_A_SECOND = {"shove-off": 30, "turf-loop": 10, "copycat": 14, "quick-wits": 2}

COUNT_FRAMES = """() => {
  window.frameCount = 0;
  requestAnimationFrame(function count() { frameCount++; requestAnimationFrame(count); });
}"""


def message(game: str, seat: int, seconds: float) -> dict[str, Any]:
    """Everyone goes round in circles of their own, and mashes the button."""
    angle = seconds * (1.6 + seat / 10) + seat
    x, y = math.cos(angle), math.sin(angle)
    if game == "copycat":
        return {"t": "msg", "data": {"ink": [int(128 + 99 * x), int(128 + 9 * seconds * y) % 256, -1] * 4}}
    if game == "turf-loop":
        x, y = round(x), round(y)
    return {"t": "input", "x": x, "y": y, "b": {"a": int(seconds * 2 + seat) % 2 == 0}}


def measure(page: Page, server: Server, game: str, throttle: int) -> tuple[float, float]:
    """Frames a second, and milliseconds of script a frame."""
    frame = open_game(page, server, game)
    code = frame.inner_text(".invite b")
    pads = [wire.pad(server, code) for _ in range(PLAYERS)]

    def ready_up() -> bool:
        for pad in pads:
            pad.send(t="msg", data={"hello": True})
            for down in (True, False):
                pad.send(t="input", x=0, y=0, b={"a": down})
        page.wait_for_timeout(200)
        return bool(frame.get_attribute("body", "data-phase") != "lobby")

    wait_for(ready_up, "the match to start")
    frame.wait_for_selector("body[data-phase=play]")
    cdp = page.context.new_cdp_session(page)
    cdp.send("Performance.enable")
    cdp.send("Emulation.setCPUThrottlingRate", {"rate": throttle})
    frame.evaluate(COUNT_FRAMES)

    def counters() -> tuple[float, float, float]:
        metrics = {each["name"]: each["value"] for each in cdp.send("Performance.getMetrics")["metrics"]}
        return frame.evaluate("frameCount"), metrics["Timestamp"], metrics["ScriptDuration"]

    before, start = counters(), time.monotonic()
    while (seconds := time.monotonic() - start) < SECONDS:
        for seat, pad in enumerate(pads):
            pad.send(**message(game, seat, seconds))
        time.sleep(1 / MESSAGES_A_SECOND[game])
    frames, elapsed, script = (after - first for after, first in zip(counters(), before, strict=True))
    for pad in pads:
        pad.close()
    return frames / elapsed, 1000 * script / frames


def main() -> None:
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        for game in GAMES:
            results = []
            for throttle in (1, THROTTLE):
                with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
                    page = chromium.tv(browser)
                    results.append(measure(page, server, game, throttle))
                    page.context.close()
            (rate, _), (slowed, script) = results
            result = (
                f"{rate:.0f} frames a second; CPU ÷ {THROTTLE}: {slowed:.0f}, and {script:.1f} ms of script"
            )
            row(f"{game}, {PLAYERS} players", result, "60; under 8 ms")


if __name__ == "__main__":
    main()

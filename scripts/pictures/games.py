"""Pictures of the bundled games in mid-play, for docs/bundled-games.md."""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.support import browser as chromium
from tests.support.bundled import Table
from tests.support.server import ROOT, Server

# The game, how many play, and the moment to catch.
SCENES = [
    ("shove-off", 10, "round.floe.time > 19 && round.skaters.some((s) => s.dazed > 0.15 && s.dazed < 0.25)"),
    ("turf-loop", 8, "round.timeLeft < 30"),
    ("copycat", 8, "round.part === 'guess'"),
    ("quick-wits", 8, "round.number === 3 && round.part === 'reveal'"),
]


def main() -> None:
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        for game, players, moment in SCENES:
            with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
                page = chromium.tv(browser)
                table = Table(page, server, game)
                page.keyboard.press("Shift")
                table.add_players(players, willing=True)
                table.run_until(f"match.phase === 'play' && {moment}", step=1 / 20)
                page.wait_for_timeout(1200)  # for the page's own animations
                picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB").resize((960, 540))
                picture.quantize(256, Image.Quantize.FASTOCTREE).save(
                    ROOT / f"docs/img/{game}.png", optimize=True
                )
                page.context.close()


if __name__ == "__main__":
    main()

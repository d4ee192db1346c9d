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
    (
        "shove-off",
        10,
        "round.floe.time > 10 && round.skaters.some((s) => s.blame && s.swim && s.swim < 1.65)",
    ),
    ("turf-loop", 8, "round.timeLeft < 43"),
    ("copycat", 8, "round.part === 'guess'"),
    ("quick-wits", 8, "round.number === 3 && round.part === 'reveal'"),
    ("pad-tester", 11, ""),
]


def stage(table: Table, game: str, moment: str) -> None:
    if game == "pad-tester":
        held = "{ x: Math.sin(i), ry: i % 2, buttons: { ['abxy'[i % 4]]: true } }"
        table.read(f"pads.forEach((pad, i) => pad.setInput({held}))")
        return
    if game == "copycat":
        # The scripted players can draw only one thing.
        table.run_until("match.phase === 'intro'")
        choices = "['crab', 'shark', 'whale', 'turtle', 'octopus', 'submarine']"
        table.read(f"void Object.assign(round, {{ word: 'whale', choices: {choices} }})")
    table.run_until(f"match.phase === 'play' && {moment}", step=1 / 20)


def main() -> None:
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        for game, players, moment in SCENES:
            with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
                page = chromium.tv(browser)
                table = Table(page, server, game)
                page.add_style_tag(content="#unlock { display: none !important }")
                table.add_players(players, willing=True)
                stage(table, game, moment)
                page.wait_for_timeout(1200)  # for the page's own animations
                picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB").resize((960, 540))
                picture.quantize(256, Image.Quantize.MEDIANCUT, kmeans=1).save(
                    ROOT / f"docs/img/{game}.png", optimize=True
                )
                page.context.close()


if __name__ == "__main__":
    main()

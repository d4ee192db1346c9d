"""The launcher in Chromium, on loopback: a switch of games, a crash of the server, and a long shelf."""

import statistics
import tempfile
import time
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, sync_playwright

from tests.support import browser as chromium
from tests.support.party import GAMES, Guest, Launcher, make_games
from tests.support.server import Server
from tests.support.wire import pad

from ._contest import row

SWITCHES, KILLS, SHELF = 7, 3, 500

# Steps down the shelf at the fastest that a held thumb repeats, and notes the time between frames.
SCROLL = """async () => {
    const press = () => document.dispatchEvent(new KeyboardEvent('keydown', {key: 'ArrowDown'}));
    const keys = setInterval(press, 40);
    const frame = () => new Promise(requestAnimationFrame);
    const gaps = [];
    for (let before = await frame(), end = before + 4500; before < end; ) {
        const now = await frame();
        gaps.push(now - before);
        before = now;
    }
    clearInterval(keys);
    return gaps;
}"""


def switch(browser: Browser, server: Any) -> None:
    """The phones are protocol clients: sixteen browsers would measure this machine, not the box."""
    tv = Launcher(chromium.tv(browser), server.lan_url).ready()
    phones = [pad(server, tv.code, extras=True) for _ in range(16)]
    times = []
    for _ in range(SWITCHES):
        phones[0].send(t="party", do="start", game="sixteen")
        for phone in phones:
            phone.expect("joined", view="game")
        arrived = time.time() * 1000
        times.append(arrived - tv.shows("game").game.evaluate("calledHostAt"))
        phones[0].send(t="party", do="quit")
        tv.shows("shelf")
    result = f"{statistics.median(times):.0f} ms (worst of {SWITCHES}: {max(times):.0f})"
    row("From a game's `host()` call to its layout on all 16 phones", result, "under 100 ms")
    tv.page.context.close()


def crash(browser: Browser, server: Any) -> None:
    tv = Launcher(chromium.tv(browser), server.lan_url).ready()
    guests = [Guest(chromium.phone(browser), f"{server.lan_url}/j/{tv.code}") for _ in range(3)]
    names = [guest.name for guest in guests]
    seated = "names => window.players && names.every((name, n) => (players[n + 1] || {}).name === name)"
    tv.play("SDK Dots")
    game = tv.shows("game").game
    times = []
    for _ in range(KILLS):
        game.wait_for_function(seated, arg=names)
        server.kill()
        game.wait_for_function("!players[1].name")
        tv.page.wait_for_timeout(2000)  # long enough for every client to reach its slowest retry
        started = time.monotonic()
        server.start()
        game.wait_for_function(seated, arg=names)
        times.append(time.monotonic() - started)
    result = f"{statistics.median(times):.1f} s (worst of {KILLS}: {max(times):.1f})"
    row("From starting a killed server to three phones in their old seats in the game", result, "under 3 s")
    for page in (tv.page, *(guest.page for guest in guests)):
        page.context.close()


def long_shelf(browser: Browser, server: Any) -> None:
    tv = Launcher(chromium.tv(browser, 1920, 1080), server.lan_url).ready()
    counted = f"+document.getElementById('hero-place').textContent.split(' of ')[1] >= {SHELF}"
    tv.page.wait_for_function(counted)
    started = time.monotonic()
    tv.page.reload()
    tv.page.wait_for_selector(".card")
    row(f"Opening the launcher with {SHELF} games", f"{(time.monotonic() - started) * 1000:.0f} ms", "-")
    gaps = tv.page.evaluate(SCROLL)
    result = f"{1000 / statistics.mean(gaps):.0f} frames a second (longest frame: {max(gaps):.0f} ms)"
    row(f"Racing down {SHELF} games at 1080p, with no GPU", result, "smooth")


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary, sync_playwright() as playwright:
        folder = Path(temporary)
        sixteen = folder / "few/sixteen"
        sixteen.mkdir(parents=True)
        page = (GAMES / "sdk-dots/index.html").read_text()
        (sixteen / "index.html").write_text(page.replace("slots: 4", "slots: 16"))
        many = make_games(folder / "many", SHELF)
        browser = chromium.launch(playwright)
        for measure, games in ((switch, sixteen.parent), (crash, GAMES), (long_shelf, many)):
            with Server(folder / measure.__name__, "--games", games) as server:
                measure(browser, server)


if __name__ == "__main__":
    main()

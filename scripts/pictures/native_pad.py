"""The pad during a GameNight game, for docs/gamenight.md."""

import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.support import browser, wire
from tests.support.party import Guest
from tests.support.puppet import Puppet, install
from tests.support.server import ROOT, Server


def main() -> None:
    picture = ROOT / "docs/img/gamenight-pad.png"
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        games = install(Path(folder, "games")).parent
        with Server(folder, "--games", games) as server:
            screen = wire.screen(server)
            guest = Guest(browser.phone(browser.launch(playwright)), f"{server.lan_url}/j/{screen.code}")
            Puppet(server, screen).connect().play()
            guest.has_button("LB")
            guest.page.screenshot(path=picture, animations="disabled")
    Image.open(picture).convert("RGB").quantize(256).save(picture, optimize=True)


if __name__ == "__main__":
    main()

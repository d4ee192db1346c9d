"""docs/img/remap.png: "Fix controls", over a two-player keyboard game."""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.support import browser as chromium
from tests.support.server import ROOT, Server
from tests.support.wire import http_json, pad


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as scratch,
        Server(Path(scratch), "--games", ROOT / "tests/browser/shim/games") as server,
        sync_playwright() as playwright,
    ):
        tv = chromium.tv(chromium.launch(playwright))
        tv.goto(f"{server.lan_url}/play/duel")
        phone = pad(server, http_json(server, "/api/box")["parties"][0]["code"])
        if phone.joined["view"] != "game":
            phone.expect("joined", view="game")
        phone.send(t="back", down=True)
        tv.click("text=Fix controls")
        tv.wait_for_selector("text=Controls of player 1")
        tv.wait_for_timeout(500)
        picture = Image.open(io.BytesIO(tv.screenshot())).convert("RGB").resize((960, 540))
        picture.quantize(128).save(ROOT / "docs/img/remap.png", optimize=True)


if __name__ == "__main__":
    main()

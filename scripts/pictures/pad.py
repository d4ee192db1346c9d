"""docs/img/pad.png: the pad page with three layouts, and its profile editor."""

import io
import tempfile
from contextlib import ExitStack
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.support.browser import launch, phone
from tests.support.pad_page import WireParty
from tests.support.server import Server

PICTURE = Path(__file__).resolve().parents[2] / "docs/img/pad.png"
WIDTH, HEIGHT, GAP = 740, 360, 12
FACE_BUTTONS = {"a": "#3ddc97", "x": "#3aa0ff", "b": "#ff5a5f", "y": "#ffd23f"}
START = {"id": "start", "label": "START", "system": True}
LAYOUTS = (
    {
        "arrangement": "diamond",
        "buttons": [*({"id": k, "label": k.upper(), "color": v} for k, v in FACE_BUTTONS.items()), START],
    },
    {"stick": "analog", "arrangement": "arc", "buttons": [{"id": k} for k in ("KICK", "PASS", "RUN")]},
    {"stick": "dual", "buttons": [{"id": "BOMB"}, {"id": "DASH"}, START]},
)


def main() -> None:
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        party = WireParty(lambda *flags: stack.enter_context(Server(folder, *flags)))
        page = phone(launch(stack.enter_context(sync_playwright())), WIDTH, HEIGHT)
        party.join(page, "?name=Ana")
        game = party.start()
        shots = []
        for layout in LAYOUTS:
            game.send(t="layout", slot=None, layout=layout)
            page.wait_for_timeout(1500)
            shots.append(page.screenshot())
        page.tap("#me")
        page.wait_for_timeout(1500)
        shots.append(page.screenshot())
    sheet = Image.new("RGB", (2 * WIDTH + GAP, 2 * HEIGHT + GAP), "white")
    for index, shot in enumerate(shots):
        sheet.paste(Image.open(io.BytesIO(shot)), (index % 2 * (WIDTH + GAP), index // 2 * (HEIGHT + GAP)))
    sheet.save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()

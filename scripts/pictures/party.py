"""docs/img/shelf.png and menu.png: the launcher with the bundled games and a party of six."""

import io
import subprocess
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from tests.support import browser as chromium
from tests.support.party import Launcher, hotspot_file
from tests.support.wire import pad

PICTURES = Path(__file__).resolve().parents[2] / "docs/img"
GUESTS = ("Ana", "Kofi", "Mei", "Otter", "Priya", "Sam")


def photograph(page: Page, name: str) -> None:
    page.wait_for_function("[...document.images].every((image) => image.complete)")
    page.wait_for_timeout(500)
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    picture.save(PICTURES / name, optimize=True)


def take_pictures() -> None:
    with sync_playwright() as playwright:
        tv = Launcher(chromium.tv(chromium.launch(playwright)), "http://localhost").ready()
        # A face follows from its token, so these give the same ones each time.
        box = SimpleNamespace(port=80)
        phones = [pad(box, tv.code, token=name.ljust(16, "-"), name=name) for name in GUESTS]
        tv.seats(len(GUESTS))
        tv.page.wait_for_timeout(4000)  # the first scan may have been under way
        tv.find("Shove Off!")
        photograph(tv.page, "shelf.png")
        tv.page.keyboard.press("Enter")
        tv.shows("game").page.wait_for_timeout(2000)
        phones[2].send(t="back", down=True)
        photograph(tv.shows("menu").page, "menu.png")


def main() -> None:
    if sys.argv[1:] != ["inside"]:  # a network namespace, so that port 80 is free, as on the box
        script = f'ip link set lo up && exec "$0" -m {__spec__.name} inside'
        sys.exit(subprocess.call(["unshare", "--map-root-user", "--net", "sh", "-c", script, sys.executable]))
    with tempfile.TemporaryDirectory() as data:
        flags = ["--port", "80", "--data", data, "--network", hotspot_file(Path(data))]
        with subprocess.Popen([sys.executable, "-m", "appliance", *flags], stdout=subprocess.PIPE) as server:
            try:
                next(line for line in server.stdout or () if b"Open the" in line)
                take_pictures()
            finally:
                server.terminate()


if __name__ == "__main__":
    main()

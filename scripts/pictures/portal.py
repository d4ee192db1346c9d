"""docs/img/portal.png: the welcome pages as an iPhone, an Android phone and a laptop get them."""

import io
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from appliance.hotspot.lan import ADDRESS

PICTURE = Path(__file__).resolve().parents[2] / "docs/img/portal.png"
HEIGHT, GAP = 600, 16
WINDOWS = (  # the laptop first, while this client is still new
    ("Mozilla/5.0 (Windows NT 10.0) Chrome/138.0 Safari/537.36", 560, "/welcome"),
    ("Mozilla/5.0 (iPhone; CPU iPhone OS 18_5 like Mac OS X) Mobile/15E148", 360, "/welcome/join"),
    ("Mozilla/5.0 (Linux; Android 15; Pixel 8; wv) Chrome/138.0 Mobile Safari/537.36", 360, "/welcome/join"),
)


def photograph(origin: str) -> list[Image.Image]:
    shots: list[Image.Image] = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--no-proxy-server"]
        )
        for agent, width, path in WINDOWS:
            page = browser.new_page(user_agent=agent, viewport={"width": width, "height": HEIGHT})
            page.goto(origin + path)
            shots.append(Image.open(io.BytesIO(page.screenshot())))
    return shots


def main() -> None:
    if sys.argv[1:] != ["inside"]:  # a network namespace, so that the pages show the hotspot's address
        script = (
            f'ip link set lo up && ip address add {ADDRESS} dev lo && exec "$0" -m {__spec__.name} inside'
        )
        sys.exit(subprocess.call(["unshare", "--map-root-user", "--net", "sh", "-c", script, sys.executable]))
    with tempfile.TemporaryDirectory() as data:
        flags = ["--portal", "--port", "80", "--data", data]
        command = [sys.executable, "-m", "appliance", *flags]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                next(line for line in server.stdout or () if "Open the" in line)
                laptop, *phones = photograph(f"http://{ADDRESS}")
            finally:
                server.terminate()
    shots = [*phones, laptop]
    sheet = Image.new("RGB", (sum(shot.width + GAP for shot in shots) - GAP, HEIGHT), "white")
    left = 0
    for shot in shots:
        sheet.paste(shot, (left, 0))
        left += shot.width + GAP
    PICTURE.parent.mkdir(parents=True, exist_ok=True)
    sheet.quantize(96).save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()

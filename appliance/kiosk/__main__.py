"""Waits for a screen, then runs cage, which runs this again inside it. At any fault it exits, and
systemd starts all of it afresh; the launcher then returns to its party."""

import argparse
import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlencode

from appliance import changes, settings
from appliance.kiosk import screens
from appliance.kiosk.browser import Browser

LOOK_EVERY = 4
# A TV drops its signal while it switches inputs. One that stays away leaves the party to other screens.
UNPLUGGED_FOR = 60
FIRST_PAGE_WITHIN = 240  # a Pi 3 reads Chromium from a slow card
FROZEN_AFTER = 45  # a big game may keep the page busy for a while as it loads
SOUND = ["pulseaudio", "-n", "--file=/usr/share/joinstick/sound.pa", "--exit-idle-time=-1", "--disable-shm"]


def _watchdog(seconds: int) -> None:
    """systemd ends the kiosk unless this is called again within that time."""
    subprocess.run(["systemd-notify", f"WATCHDOG_USEC={seconds * 10**6}"], check=False)


def _show(url: str, profile: Path, resolution: str) -> None:
    ours = screens.plugged_in()
    screens.limit(resolution)
    # An HDMI port is a sound card only while a screen is on it, so this cannot start at boot.
    sound = subprocess.Popen(SOUND)
    os.environ["PULSE_SERVER"] = "unix:/run/joinstick-sound/native"

    browser = Browser(url, profile)
    while not browser.shows_page():
        time.sleep(1)

    seen = time.monotonic()
    while time.monotonic() - seen < UNPLUGGED_FOR:
        if ours & screens.plugged_in():
            seen = time.monotonic()
            screens.limit(resolution)
        if sound.poll() is not None:
            sound = subprocess.Popen(SOUND)
        if browser.shows_page():
            _watchdog(FROZEN_AFTER)
        time.sleep(LOOK_EVERY)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m appliance.kiosk", description=__doc__)
    parser.add_argument("--secret", type=Path, required=True, help="the server's --kiosk-secret")
    parser.add_argument("--profile", type=Path, required=True, help="where Chromium keeps games' saves")
    parser.add_argument("--settings", type=Path, default=changes.CARD_FILE)
    arguments = parser.parse_args()

    if "WAYLAND_DISPLAY" not in os.environ:
        while not screens.plugged_in():
            time.sleep(1)
        _watchdog(FIRST_PAGE_WITHIN)
        os.execvp("cage", ["cage", "-d", "-m", "last", "--", *sys.orig_argv])

    url = "http://localhost/?" + urlencode({"secret": arguments.secret.read_text().strip()})
    try:
        _show(url, arguments.profile, settings.load(arguments.settings)[0].hdmi_resolution)
    except (ConnectionError, subprocess.CalledProcessError) as error:
        print(f"Starting again: {error}.", file=sys.stderr)
    # cage would wait for ever for the children that it did not start.
    os.kill(os.getppid(), signal.SIGTERM)


if __name__ == "__main__":
    main()

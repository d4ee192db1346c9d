"""LÖVE's window and the launcher's under cage, the Pi's compositor."""

import json
import os
import subprocess
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import pytest

from appliance.kiosk.browser import FLAGS, Browser
from tests.support.needs import need
from tests.support.puppet import DOTS_GROUND, await_shelf, descendants, dots_state, install, need_sandbox
from tests.support.server import ROOT, wait_for
from tests.support.wire import http_json, pad
from tests.support.xvfb import colors_on, virtual_display

pytestmark = pytest.mark.slow


@pytest.fixture
def kiosk(serve, tmp_path, monkeypatch):
    """Starts Dots on a kiosk. With no X display to draw on, cage has no keyboard either, as on most Pis."""
    need_sandbox("love", "cage", "chromium", "unshare")
    with ExitStack() as stack:
        runtime = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        monkeypatch.setenv("XDG_RUNTIME_DIR", str(runtime))
        for name in ("DISPLAY", "WAYLAND_DISPLAY"):
            monkeypatch.delenv(name, raising=False)

        def start_cage(display):
            backend = {"WLR_BACKENDS": "x11", "DISPLAY": display} if display else {"WLR_BACKENDS": "headless"}
            env = os.environ | backend | {"WLR_RENDERER": "pixman"}
            command = [
                need("unshare"),
                "--map-user=1000",
                "--map-group=1000",
                "cage",
                "--",
                "cat",
            ]  # not root
            stack.enter_context(subprocess.Popen(command, env=env, stdin=subprocess.PIPE))
            wait_for((runtime / "wayland-0").exists, "cage")
            (runtime / "wayland-0").chmod(0o666)
            monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")

        def start(display=None, **env):
            start_cage(display)
            entry = {"id": "dots", "title": "Dots", "launch": {"command": "love", "args": ["."], "env": env}}
            (install(tmp_path / "games", "dots") / "shelf.json").write_text(json.dumps([entry]))
            (tmp_path / "secret").write_text("kiosk")
            flags = ("--games", tmp_path / "games", "--kiosk-secret", tmp_path / "secret")
            server = serve(*flags, env={"PYTHONPATH": str(ROOT)})
            url = f"{server.url}/?secret=kiosk"
            monkeypatch.setattr("appliance.kiosk.browser.FLAGS", (*FLAGS, "--no-sandbox", "--disable-gpu"))
            browser = Browser(url, tmp_path / "profile")
            stack.enter_context(browser.process)
            stack.callback(browser.process.terminate)
            wait_for(lambda: http_json(server, "/api/box")["parties"][0]["hasScreen"], "the launcher")
            phone = pad(server, http_json(server, "/api/box")["parties"][0]["code"], name="Ana", extras=True)
            await_shelf(server, "dots")

            def started():
                phone.send(t="party", do="start", game="dots")  # refused until the launcher has connected
                time.sleep(0.5)
                return http_json(server, "/api/box")["parties"][0]["game"]

            wait_for(started)
            wait_for(lambda: dots_state(server)[0] == "running", "the game to run")
            return server, phone

        yield start


@pytest.fixture
def display():
    with virtual_display(1024, 768) as name:
        yield name


def test_the_window_gives_way_to_the_menu_and_comes_back(display, kiosk):
    def on_top():
        colors = colors_on(display)
        if DOTS_GROUND in colors and colors[DOTS_GROUND] > 100_000:
            return "game"
        return "launcher" if len(colors) > 100 else None

    server, phone = kiosk(display)
    wait_for(lambda: on_top() == "game", "the game's window")
    phone.send(t="back", down=True)
    wait_for(lambda: on_top() == "launcher", "the menu")
    phone.send(t="party", do="resume")
    wait_for(lambda: on_top() == "game", "the game's return")
    phone.send(t="party", do="quit")
    wait_for(lambda: not descendants(server.pid) and on_top() == "launcher", "the shelf")


def test_a_game_that_hides_may_stay_paused(kiosk):
    server, phone = kiosk()
    phone.send(t="back", down=True)
    wait_for(lambda: dots_state(server)[0] == "paused")
    time.sleep(8)  # longer than a game may cover the menu
    phone.send(t="party", do="resume")
    wait_for(lambda: dots_state(server)[0] == "running")


def test_a_game_that_keeps_covering_the_menu_is_stopped(kiosk):
    server, phone = kiosk(DOTS_STAYS_ON_TOP="1")
    phone.send(t="back", down=True)
    phone.expect("party", game=None, notice="Dots kept covering the menu, so it was stopped.")
    wait_for(lambda: not descendants(server.pid), "the game to end")

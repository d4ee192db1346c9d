"""A USB gamepad plays games that know nothing of us, from the kernel's events to the game's own listeners."""

import asyncio
import threading

import pytest
from aiohttp.test_utils import TestServer

from appliance.server.app import make_app
from appliance.server.box import Box
from appliance.server.options import Options
from tests.support.pi import write_files
from tests.support.server import wait_for

e = pytest.importorskip("evdev.ecodes", reason="evdev exists only on Linux")

from tests.support.evdev_devices import Ports  # noqa: E402

# What each game says of its player: how many it sees, which way they push, and whether they fire.
GAMES = {
    "keyboard": """<script>
        const keys = {};
        onkeydown = onkeyup = (event) => (keys[event.code] = event.type === 'keydown');
        const sees = () => [1, Number(keys['ArrowRight']) - Number(!!keys['ArrowLeft']), keys['Space']];
      </script>""",
    "gamepad": """<script>
        const sees = (pads = navigator.getGamepads().filter(Boolean)) =>
          [pads.length, pads.length && pads[0].axes[0], pads.length && pads[0].buttons[0].pressed];
      </script>""",
    "joinstick": """<script type="module">
        import { host } from '/joinstick/host.js';
        const room = await host({ slots: 2, layout: { buttons: [{ id: 'fire' }] } });
        window.sees = () => [1, room.input(1).x, room.input(1).buttons.fire];
      </script>""",
}
# The browser on the box may list the same pad by itself.
OWN_PAD = "Navigator.prototype.getGamepads = () => [{ id: 'Xbox', index: 0, axes: [0, 0], buttons: [] }]"


@pytest.fixture
def console(tmp_path, monkeypatch):
    """The server runs in a thread of this process, since that is where the fake devices are."""
    for kind, script in GAMES.items():
        files = {"index.html": f"<!doctype html><title>{kind}</title>{script}", "game.ini": f"kind = {kind}"}
        write_files(tmp_path / "games" / kind, files)
    pad = Ports(monkeypatch, tmp_path / "input").plug()
    box = Box(Options(host="127.0.0.1", games=(tmp_path / "games",), usb_pads=True))
    server, loop = TestServer(make_app(box)), asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever)
    thread.start()
    asyncio.run_coroutine_threadsafe(server.start_server(), loop).result()
    yield server, box.parties.home, pad
    asyncio.run_coroutine_threadsafe(server.close(), loop).result()
    loop.call_soon_threadsafe(loop.stop)
    thread.join()


@pytest.mark.parametrize("kind", GAMES)
def test_a_usb_pad_plays_and_is_seen_once(console, new_tv, kind):
    server, party, pad = console
    wait_for(lambda: pad.is_grabbed)
    pad.tap()
    page = new_tv()
    page.add_init_script(OWN_PAD)
    page.goto(f"http://127.0.0.1:{server.port}/play/{kind}")
    game = page.wait_for_selector("iframe").content_frame()
    wait_for(lambda: party.game and party.game.slots[0].last_input)

    pad.set(e.ABS_X, 32767)
    pad.set(e.BTN_A, 1)
    game.wait_for_function("typeof sees === 'function' && String(sees()) === '1,1,true'")
    assert len(party.seats.line) == 1
    pad.tap(e.BTN_MODE)
    page.get_by_text("Resume").wait_for()

"""client.js, copied alone into a folder, and the pad's geometry, under Node."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.bad_link import BadLink
from tests.support.needs import need
from tests.support.server import PATIENCE, ROOT
from tests.support.wire import Wire

PADS = """
import { join } from './client.mjs';
const [server, room] = process.argv.slice(2);
const pad = await join({ server, room: room.toLowerCase(), slot: 2, name: 'Ana' });
const hello = new Promise((resolve) => pad.on('message', resolve));
const refusal = await join({ server, room, slot: 2 }).catch(({ code, free }) => ({ code, free }));
for (let n = 1; n <= 50; n++) {
  pad.setInput({ x: n / 100 });
  await new Promise((resolve) => setTimeout(resolve, n % 3));
}
pad.send(await hello);
pad.leave();
console.log(JSON.stringify({ transport: pad.transport, refusal }));
"""


def node(*args):
    return subprocess.Popen([need("node"), *args], stdout=subprocess.PIPE)


@pytest.mark.parametrize(("sockets", "transport"), [("pass", "websocket"), ("refuse", "http")])
def test_a_script_plays_in_order_and_then_exits(serve, tmp_path, sockets, transport):
    server = serve()
    shutil.copy(ROOT / "appliance/web/sdk/client.js", tmp_path / "client.mjs")
    (tmp_path / "pads.mjs").write_text(PADS)
    host = Wire(server)
    host.send(t="create", v=1)
    code = host.expect("created")["room"]
    with BadLink(server, sockets) as link, node(tmp_path / "pads.mjs", link.url, code) as script:
        try:
            link.replies_to_lose = 3
            host.expect("join", slot=2, name="Ana")
            host.send(t="send", slot=2, data={"hello": "é\n"})
            host.expect("message", data={"hello": "é\n"})
            host.expect("leave", reason="left")
            printed = json.loads(script.communicate(timeout=PATIENCE)[0])
        finally:
            script.kill()
    assert printed == {"transport": transport, "refusal": {"code": "slot-taken", "free": [1]}}
    # A starved script may miss its beats, and is then made neutral and restored; those carry no new value.
    moves = [m["x"] for m in host.seen if m["t"] == "input" and m["x"] and not m.get("held")]
    assert moves == [n / 100 for n in range(1, 51)]
    assert link.replies_to_lose == (0 if transport == "http" else 3)


def test_random_layouts_fit_every_screen(tmp_path):
    shutil.copy(ROOT / "appliance/web/pad/geometry.js", tmp_path / "geometry.mjs")
    script = shutil.copy(Path(__file__).with_name("random_layouts.mjs"), tmp_path)
    result = json.loads(node(script).communicate(timeout=PATIENCE)[0])
    assert result == {"tried": 3000, "faults": []}

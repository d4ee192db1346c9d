"""Pages as they come, loaded under the real launcher."""

import uuid

import brotli
import pytest

from tests.support.games import write, write_zip
from tests.support.wire import pad

EMPTY_WASM = b"\0asm\1\0\0\0"
AWKWARD = """<!DOCTYPE html><meta http-equiv="Content-Security-Policy" content="connect-src 'none'">
<title>Awkward</title><p>Café</p>
<script src="https://cdn.example.com/engine.min.js"></script>
<script type="module" src="/JS/Main.js"></script>"""
MAIN = """import { word } from './word.js';
window.results = Promise.all([
  word + engine,
  WebAssembly.instantiateStreaming(fetch('Build/g.wasm.br')).then(() => 'wasm'),
  fetch('http://elsewhere.test/score').then(() => 'reached', () => 'failed'),
]);
addEventListener('securitypolicyviolation', (event) => (window.refused = event.blockedURI));"""


def test_an_awkward_zip_loads(sofa):
    files = {
        "index.html": AWKWARD.encode("cp1252"),
        "engine.min.js": "var engine = 'engine';",
        "js/main.js": MAIN,
        "js/word.js": "export const word = 'local ';",
        "Build/g.wasm.br": brotli.compress(EMPTY_WASM),
    }
    write_zip(sofa.games / "Awkward.zip", {f"Jeu n°1/web/{name}": data for name, data in files.items()})

    def card():
        return {path: path.stat().st_mtime_ns for path in (sofa.games, *sofa.games.rglob("*"))}

    before = card()
    sofa.play("awkward")
    assert sofa.read("results") == ["local engine", "wasm", "failed"]
    sofa.until("window.refused === 'http://elsewhere.test/score'")
    assert sofa.read("[document.querySelector('p').textContent, document.compatMode]") == [
        "Café",
        "CSS1Compat",
    ]
    sofa.wire_pad()
    assert card() == before


def test_a_game_that_counts_on_https_and_its_own_site(sofa):
    script = """const ids = [crypto.randomUUID(), crypto.randomUUID()];
    location.href = 'http://elsewhere.test/';
    onkeydown = (e) => (window.heard = e.code === 'Space');"""
    write(sofa.games, {"homesick.html": f"<script>{script}</script>"})
    sofa.play("homesick")
    sofa.wire_pad().send(t="input", x=0, y=0, b={"a": True})
    sofa.until("window.heard && !isSecureContext")
    one, other = map(uuid.UUID, sofa.read("ids"))
    assert (one.version, one != other) == (4, True)


def test_saves_stay_with_their_game_and_the_hdmi_screen_is_isolated(sofa):
    local = f"http://localhost:{sofa.server.port}"
    saves = "[localStorage.score || null, document.cookie]"
    write(sofa.games, {"duel.js": "// a service worker"})
    sofa.play("duel", local)
    assert sofa.read("[crossOriginIsolated, typeof SharedArrayBuffer]") == [True, "function"]
    sofa.read(
        "localStorage.score = 7; document.cookie = 'best=9; path=/'; document.cookie = 'old=1; max-age=0'"
    )
    assert sofa.read("navigator.serviceWorker.register('duel.js').catch(() => 'refused')") == "refused"
    sofa.play("pads", local)
    assert sofa.read(saves) == [None, ""]
    assert sofa.tv.evaluate(saves) == [None, ""]
    sofa.play("duel", local)
    assert sofa.read(saves) == ["7", "best=9"]


@pytest.mark.parametrize(
    "opening",
    [
        "import { host } from 'http://localhost:3000/joinstick/host.js';\nconst server = undefined;",
        "import { host } from '/joinstick/host.js';\nconst server = 'http://' + 'elsewhere.test:' + 3000;",
    ],
)
def test_a_joinstick_game_that_names_another_server_joins_the_party(sofa, opening):
    script = f"""{opening}
    window.room = await host({{ slots: 3, server, layout: {{ buttons: [{{ id: 'own' }}] }} }});
    document.querySelector('img').src = room.qr(1);"""
    page = "<title>Own</title><img><script type=module src=own.js></script>"
    write(sofa.games / "own", {"index.html": page, "own.js": script})
    sofa.play("own")
    sofa.until("document.querySelector('img').naturalWidth > 0")
    assert sofa.read("room.code") == sofa.code
    assert pad(sofa.server, sofa.code).joined["layout"]["buttons"][0]["id"] == "own"

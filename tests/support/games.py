"""Games folders made for a test, and a party that plays from them."""

import http.client
import zipfile
from pathlib import Path

from appliance.library.reading import read

from .server import PATIENCE
from .wire import screen

KEYBOARD_PAGE = "<!doctype html><title>Probe</title><script>onkeydown = (e) => e.code == 'Space'</script>"


def write(root, files):
    """`files` maps names to text or bytes. Returns `root`."""
    for name, content in files.items():
        path = Path(root, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return Path(root)


def write_zip(path, files, compression=zipfile.ZIP_DEFLATED):
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def game_at(path):
    (game,) = read(path).games
    return game


def get(port, path, method="GET", body=None, **headers):
    """The response as it is on the wire, with its `body`."""
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
    try:
        connection.request(method, path, body, {k.replace("_", "-"): v for k, v in headers.items()})
        response = connection.getresponse()
        response.body = response.read()
        return response
    finally:
        connection.close()


def launch(tv, game_id):
    """Starts a game from a `screen`, and returns its launch once it can be loaded."""
    old = getattr(tv, "tag", None)
    tv.send(t="party", do="start", game=game_id)
    started = tv.expect("party", lambda party: party["launch"] and party["launch"]["tag"] != old)["launch"]
    tv.tag = started["tag"]
    return started


def serve_game(serve, games, game_id, *flags):
    server = serve("--games", games, *flags)
    tv = screen(server)
    return server, tv, launch(tv, game_id)

"""The server's start and size."""

import tempfile
from pathlib import Path

from tests.support import wire
from tests.support.server import wait_for

from ._contest import Contest, number, ours, row

GAMES = 500


def main() -> None:
    start = Contest(lambda server: {"ms": server.seconds_to_reply * 1000})
    start.row("Command to first reply", "ms", "ms", "under 300 ms")

    with tempfile.TemporaryDirectory() as games:
        for n in range(GAMES):
            page = Path(games, f"game {n}", "index.html")
            page.parent.mkdir()
            page.write_text(f"<title>Game {n}</title><script>onkeydown = e => e.key == 'ArrowLeft'</script>")
        with ours("--games", games) as server:
            wait_for(lambda: len(wire.http_json(server, "/api/games")) >= GAMES)
            screen = wire.screen(server)
            for _ in range(16):
                wire.pad(server, screen.code, extras=True).expect("profile")
            screen.send(t="party", do="start", game="game-1")
            screen.expect("party", where=lambda state: state["launch"])
            row(
                f"Server memory with 16 players and {GAMES} games",
                f"{number(server.megabytes())} MB resident, of which {number(server.megabytes('RssFile'))} "
                "are the shared files of Python and its libraries",
                "under 50 MB",
            )


if __name__ == "__main__":
    main()

"""Half an hour of comings and goings leaves the server no larger. SOAK_MINUTES changes the pace."""

import asyncio
import os
import random
import secrets
import time
import urllib.request
from pathlib import Path

import pytest

from tests.support import crowd, wire

EVENTS = 100_000
MINUTES = float(os.environ.get("SOAK_MINUTES", 30))
GAMES = 12
REGULARS = [secrets.token_hex(16) for _ in range(8)]


def size_of(server):
    """Megabytes and descriptors."""
    resident = Path(f"/proc/{server.pid}/status").read_text().partition("VmRSS:")[2].split()[0]
    return int(resident) / 1024, len(list(Path(f"/proc/{server.pid}/fd").iterdir()))


async def one_game(server, screen, dice, number):
    """Returns how many joins, leaves and switches that was."""
    name = f"game-{number % GAMES}"
    await screen.send(t="party", do="start", game=name)
    state = await screen.expect("party", lambda state: state["launch"] and state["game"]["id"] == name)
    launch = state["launch"]
    with urllib.request.urlopen(f"http://127.0.0.1:{launch['port']}{launch['path']}") as page:
        assert b"canvas" in page.read()
    game = await crowd.host(server, 16, tag=launch["tag"])
    # Regulars drop off and come back to their seats. Strangers leave for good, and each gets a profile.
    tokens = [*dice.sample(REGULARS, 4), None, None]
    pads = [await crowd.pad(server, screen.code, token, extras=True, beat=True) for token in tokens]
    for pad, token in zip(pads, tokens, strict=True):
        await pad.send(t="input", x=1, y=0)
        await game.expect("input", lambda message, pad=pad: message["slot"] == pad.slot and message["x"] == 1)
        await pad.leave(cleanly=token is None)
        await game.expect("leave")

    plain = await crowd.host(server, 2, address=f"127.3.{number % 200}.1")
    await (await crowd.pad(server, plain.code)).leave()
    await plain.leave(cleanly=dice.random() < 0.9)
    await game.leave()
    return 1 + 2 * len(pads) + 2


@pytest.mark.slow
@pytest.mark.timeout(MINUTES * 60 + 1800)
async def test_memory_and_descriptors_end_flat(serve, tmp_path):
    for number in range(GAMES):
        (tmp_path / f"game {number}.html").write_text("<canvas></canvas><script>onkeydown = f</script>")
    server = serve("--games", tmp_path)
    while len(wire.http_json(server, "/api/games")) < GAMES:
        await asyncio.sleep(0.1)
    screen = await crowd.host(server, 16, tag=wire.http_json(server, "/api/screen", {})["key"])

    dice, start, events, number, sizes = random.Random(1), time.monotonic(), 0, 0, []
    while events < EVENTS:
        events += await one_game(server, screen, dice, number)
        number += 1
        await asyncio.sleep(start + events / EVENTS * MINUTES * 60 - time.monotonic())
        sizes.append(size_of(server))

    # The first fifth fills what is bounded, such as the list of profiles.
    tenths = [tuple(map(min, zip(*sizes[number * n // 10 :][:50], strict=True))) for n in range(10)]
    megabytes, descriptors = zip(*tenths[2:], map(min, zip(*sizes[-50:], strict=True)), strict=True)
    print("MB:", *(f"{value:.1f}" for value in megabytes), "descriptors:", *descriptors)
    assert megabytes[-1] - megabytes[0] < 1
    assert descriptors[-1] - descriptors[0] < 2 * GAMES  # a game's port stays open for a moment after it

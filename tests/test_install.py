"""The package, as someone who has no checkout gets it."""

import subprocess
import sys
from types import SimpleNamespace

import pytest

from tests.support.http import request
from tests.support.needs import need
from tests.support.server import ROOT, wait_for
from tests.support.wire import screen


def sh(*command):
    subprocess.run(command, check=True, capture_output=True)


def wheel(folder):
    sh(sys.executable, "-m", "build", "--installer", "uv", "--outdir", folder, ROOT)  # by way of the sdist
    return next(folder.glob("*.whl"))


def git_url(folder):
    need("git")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_joinstick_serves_the_launcher_the_pad_and_a_game(source, serve, tmp_path):
    venv = tmp_path / "venv"
    uv = (sys.executable, "-m", "uv", "--no-config")
    sh(*uv, "venv", "--python", sys.executable, venv)
    sh(
        *uv,
        "pip",
        "install",
        "--python",
        venv,
        "--constraint",
        ROOT / "requirements/run.txt",
        source(tmp_path),
    )
    server = serve(command=[venv / "bin/joinstick"], env={"PYTHONPATH": ""})

    for path in ("/", "/j", "/llms.txt", "/joinstick/host.js", "/joinstick/client.d.ts"):
        assert request(server, path).status == 200, path
    games = wait_for(lambda: request(server, "/api/games").json(), "the bundled games")
    assert [game["problem"] for game in games] == [None] * len(games)
    tv = screen(server)
    tv.send(t="party", do="start", game=games[0]["id"])
    launch = tv.expect("party", where=lambda state: state["launch"])["launch"]
    game = SimpleNamespace(port=launch["port"])
    assert b"<script" in request(game, launch["path"]).body
    assert request(game, "/joinstick/host.js").status == 200

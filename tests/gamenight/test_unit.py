"""The server's side of the Pi's sandbox, and its polkit rule."""

import asyncio
import json
import os
import socket
import subprocess

import pytest
import uvloop

from appliance.gamenight import sandbox
from tests.support.needs import need
from tests.support.server import ROOT


@pytest.fixture
def systemctl(tmp_path_factory, monkeypatch):
    """Writes down what it is asked, and fails if there is a file named `denied`."""
    folder = tmp_path_factory.mktemp("u")
    script = f'cd {folder}; echo "$2 $3" >> asked; [ ! -e denied ] || {{ echo Access denied >&2; exit 1; }}'
    (folder / "systemctl").write_text(f"#!/bin/sh\n{script}\n")
    (folder / "systemctl").chmod(0o755)
    monkeypatch.setenv("PATH", f"{folder}:{os.environ['PATH']}")
    monkeypatch.setattr(sandbox, "UNIT_FOLDER", folder)
    return folder


def test_the_unit_is_started_with_the_games_files_and_stopped_after(systemctl, tmp_path):
    async def starter():
        while not (systemctl / "tag.socket").exists():
            await asyncio.sleep(0.01)
        control, ours = socket.socket(socket.AF_UNIX), socket.create_server(("127.0.0.1", 0))
        with control, ours:
            control.connect(str(systemctl / "tag.socket"))
            socket.send_fds(control, [b"\n"], [ours.fileno()] * 2)
            return ours.getsockname()

    async def run():
        started = asyncio.create_task(starter())
        async with sandbox.confine(sandbox.Cell("tag", tmp_path, tmp_path / "unused")) as opened:
            assert opened.listening.getsockname() == await started
            assert (systemctl / "tag.files").resolve() == tmp_path

    uvloop.run(run())
    asked = (systemctl / "asked").read_text().splitlines()
    assert asked == [f"{verb} joinstick-game@tag.service" for verb in ("stop", "start", "stop")]


async def test_a_unit_that_may_not_start_is_a_refusal(systemctl, tmp_path):
    (systemctl / "denied").touch()
    with pytest.raises(sandbox.NoSandbox, match="Access denied"):
        async with sandbox.confine(sandbox.Cell("tag", tmp_path, tmp_path)):
            pass


def test_polkit_lets_the_server_start_and_stop_games_and_nothing_else():
    game = "joinstick-game@moon-tag.service"
    allowed = [["joinstick", game, "start"], ["joinstick", game, "stop"]]
    others = [
        ["joinstick-kiosk", game, "start"],
        ["joinstick", game, "set-property"],
        ["joinstick", None, None],
    ]
    others += [
        ["joinstick", unit, "start"] for unit in ("ssh.service", f"x{game}", "joinstick-game@...service")
    ]
    script = f"""
        let rule;
        const polkit = {{ addRule: (given) => (rule = given), Result: {{ YES: true }} }};
        {(ROOT / "systemd/joinstick-game.polkit").read_text()}
        const id = 'org.freedesktop.systemd1.manage-units';
        const ask = ([user, unit, verb]) =>
          rule({{ id, lookup: (key) => ({{ unit, verb }})[key] }}, {{ user }});
        console.log(JSON.stringify({json.dumps(allowed + others)}.filter(ask)));
    """
    assert json.loads(subprocess.check_output([need("node"), "-e", script])) == allowed

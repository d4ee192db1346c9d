"""A native game in its real sandbox, whose strings a test pulls."""

import json
import os
import shutil
import socket
import subprocess
from collections import namedtuple
from contextlib import suppress
from pathlib import Path

from .needs import cannot_run, need
from .server import PATIENCE, ROOT, wait_for
from .wire import http_json

GAMES = ROOT / "tests/gamenight/games"
DOTS_GROUND = "#004040"
Dot = namedtuple("Dot", "color x score connected")


def need_sandbox(*programs):
    trial = [need("bwrap", "/usr/bin/python3", *programs), "--unshare-all", "--ro-bind", "/", "/", "true"]
    if subprocess.run(trial, check=False).returncode:
        cannot_run("needs namespaces for bubblewrap")


def install(games, name="puppet"):
    """As on a FAT card, no file has an execute bit."""
    return shutil.copytree(GAMES / name, games / name, copy_function=shutil.copyfile)


def await_shelf(server, game):
    wait_for(lambda: game in [each["id"] for each in http_json(server, "/api/games")], f"{game} on the shelf")


def descendants(pid):
    found = []
    with suppress(OSError):
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            for child in map(int, children.read_text().split()):
                found += [child, *descendants(child)]
    return found


def is_alive(pid):
    with suppress(OSError):
        return "State:\tZ" not in Path(f"/proc/{pid}/status").read_text()
    return False


class Puppet:
    def __init__(self, server, starter, game="puppet"):
        self.saves = server.data / "saves" / game
        (self.saves / "strings").unlink(missing_ok=True)
        await_shelf(server, game)
        starter.send(t="party", do="start", game=game)
        wait_for((self.saves / "strings").exists, "the game to start")

    def run(self, code):
        """The `result` that the code sets, or the name of its exception. None if the game died of it."""
        folder = os.open(self.saves, os.O_RDONLY)  # the full path may be too long for a socket
        with socket.socket(socket.AF_UNIX) as strings:
            strings.connect(f"/proc/self/fd/{folder}/strings")
            os.close(folder)
            strings.sendall(code.encode())
            answer, sockets, *_ = socket.recv_fds(strings, 65536, 1)
        return socket.socket(fileno=sockets[0]) if sockets else json.loads(answer or "null")

    def connect(self):
        """Says hello on a connection that the game has made, and from here on speaks for it."""
        self.env = self.run("result = dict(os.environ)")
        address = tuple(self.env["GAMENIGHT_ADDR"].split(":"))
        self.socket = self.run(f"result = socket.create_connection({address})")
        self.socket.settimeout(PATIENCE)
        self.lines = self.socket.makefile("rb")
        self.say("hello", role="game", game=self.env["GAMENIGHT_GAME_ID"], token=self.env["GAMENIGHT_TOKEN"])
        return self

    def say(self, kind, /, **fields):
        self.socket.sendall(json.dumps({"type": kind, **fields}).encode() + b"\n")

    def expect(self, kind, where=lambda message: True):
        for _, line in zip(range(PATIENCE * 60), self.lines, strict=False):
            message = json.loads(line)
            if message["type"] == kind and where(message):
                return message
        raise AssertionError(f"no {kind}")

    def play(self):
        self.prepare = self.expect("prepare")
        self.say("ready", session=self.prepare["session"])
        self.expect("start")
        return self


def pack_dots(games):
    """Our LÖVE game, as a .love file."""
    games.mkdir(exist_ok=True)
    Path(shutil.make_archive(games / "dots", "zip", GAMES / "dots")).rename(games / "dots.love")
    return games


def dots_state(server):
    """Its phase, and each player by name."""
    with suppress(FileNotFoundError):
        phase, *lines = (server.data / "saves/dots/.local/share/love/dots/state.txt").read_text().splitlines()
        rows = (line.split() for line in lines)
        return phase, {
            name: Dot(color, int(x), int(score), pad == "on") for name, color, x, score, pad in rows
        }
    return None, {}

"""What a game can reach under bubblewrap."""

import os
import shutil
import socket
import sys

import pytest

from tests.support.needs import need
from tests.support.puppet import Puppet, await_shelf, descendants, is_alive
from tests.support.server import ROOT, wait_for

SERVER = (sys.executable, "-m", "appliance")


def with_limit(name, megabytes):
    lower = f"from appliance.gamenight import run; run.{name} = {megabytes} << 20"
    return (sys.executable, "-c", f"{lower}; from appliance.cli import main; main()")


def notice(server):
    return server.tv.expect("party", lambda party: party["notice"], game=None)["notice"]


@pytest.mark.parametrize("user", ["ours", "an ordinary one"])
def test_a_game_has_its_files_its_saves_and_the_hosts_port_and_no_more(box, games, user):
    (games / "neighbour.txt").write_text("not for the game")
    as_user = () if user == "ours" else (need("unshare"), "--map-user=1000", "--map-group=1000")
    server = box(command=(*as_user, *SERVER), env={"PYTHONPATH": str(ROOT), "SERVERS_SECRET": "x"})
    game = Puppet(server, server.phone).connect().play()

    assert game.run("result = os.getuid()") != 0
    status = game.run("result = open('/proc/self/status').read()")
    assert "CapEff:\t0000000000000000" in status
    assert "NoNewPrivs:\t1" in status
    assert "SERVERS_SECRET" not in game.env

    assert game.run("result = open('/run/game/game.ini').read()").startswith("title")
    for path in (games / "neighbour.txt", server.data / "format.json", ROOT / "README.md", "/etc/passwd"):
        assert os.path.exists(path)  # noqa: PTH110
        assert game.run(f"open('{path}')") in ("FileNotFoundError", "PermissionError")
    for path in ("/run/game/game.ini", "/run/game/new", "/usr/new", "/new", "/dev/new"):
        assert game.run(f"open('{path}', 'w')") in ("OSError", "PermissionError")
    assert game.run("result = [os.path.exists(p) for p in ('/dev/input', '/dev/snd')]") == [False, False]
    game.run("open('score', 'w').write('12')")
    assert (game.saves / "score").read_text() == "12"

    assert game.run("result = [name for _, name in socket.if_nameindex()]") == ["lo"]
    assert game.run(f"socket.create_connection(('127.0.0.1', {server.port}))") == "ConnectionRefusedError"
    abstract = f"\0joinstick-test-{server.port}"
    with socket.create_server(abstract, family=socket.AF_UNIX):
        assert game.run(f"socket.socket(socket.AF_UNIX).connect({abstract!r})") == "ConnectionRefusedError"

    assert game.run("result = len([name for name in os.listdir('/proc') if name.isdigit()])") == 2
    assert game.run("os.readlink('/proc/1/fd/0')") == "PermissionError"


def test_a_link_among_the_saves_gives_the_game_nothing(box, tmp_path):
    (tmp_path / "ours").mkdir()
    (tmp_path / "ours/file").touch()
    server = box()
    (server.data / "saves/puppet").mkdir(parents=True)
    (server.data / "saves/puppet/link").symlink_to(tmp_path / "ours")
    Puppet(server, server.phone)
    assert {(tmp_path / name).stat().st_uid for name in ("ours", "ours/file")} == {os.getuid()}


def test_memory_is_capped_across_a_games_children(box):
    server = box(command=with_limit("MOST_MEMORY", 100))
    game = Puppet(server, server.phone)
    assert game.run("b'x' * (300 << 20)") == "MemoryError"
    hog = "import time; kept = b'x' * (40 << 20); time.sleep(600)"
    game.run(f"import subprocess\nfor _ in range(3): subprocess.Popen(['/usr/bin/python3', '-c', {hog!r}])")
    assert notice(server) == "Puppet used more than 100 MB of memory."
    wait_for(lambda: not descendants(server.pid))


def test_a_game_cannot_fill_the_card(box):
    server = box(command=with_limit("MOST_SAVES", 2))
    Puppet(server, server.phone).run("for name in 'abc': open(name, 'wb').write(bytes(1 << 20))")
    assert notice(server) == "Puppet saved more than 2 MB."


@pytest.mark.parametrize("ending", ["quit", "server stops", "server is killed"])
def test_no_child_outlives_its_game(box, ending):
    server = box()
    game = Puppet(server, server.phone).connect().play()
    game.run("os.system(\"(trap '' TERM HUP; setsid sleep 600 &)\")")
    family = descendants(server.pid)
    assert len(family) >= 4  # bubblewrap, the starter, the game, the orphan
    if ending == "quit":
        server.phone.send(t="party", do="quit")
        game.expect("dispose")
    else:
        server.stop() if ending == "server stops" else server.kill()
    wait_for(lambda: not any(map(is_alive, family)), "the game's processes to end")


@pytest.mark.parametrize(
    ("bwrap", "reason"),
    [
        (None, "Puppet needs a sandbox to run in: install bubblewrap."),
        (
            "#!/bin/sh\necho 'bwrap: no namespaces' >&2; exit 1",
            "Puppet cannot run: this computer does not allow a sandbox (bwrap: no namespaces).",
        ),
    ],
)
def test_with_no_sandbox_a_game_is_refused_and_never_run(box, tmp_path, bwrap, reason):
    if bwrap:
        (tmp_path / "bwrap").write_text(bwrap)
        (tmp_path / "bwrap").chmod(0o755)
    server = box(env={"PYTHONPATH": str(ROOT), "PATH": str(tmp_path), "HOME": str(tmp_path)})
    await_shelf(server, "puppet")
    server.phone.send(t="party", do="start", game="puppet")
    assert notice(server) == reason
    assert not list(tmp_path.rglob("strings"))


def test_programs_run_without_an_execute_bit_and_find_their_files(box, games):
    folder = games / "fat"
    (folder / "bin").mkdir(parents=True)
    shutil.copyfile(need("cat"), folder / "bin/cat")
    (folder / "level.txt").write_text("level one")
    (folder / "start.sh").write_text('#!/bin/sh\nbin/cat "$(dirname "$0")/level.txt" > "$HOME/read"\n')
    (folder / "game.ini").write_text("command = start.sh")
    server = box()
    await_shelf(server, "fat")
    server.phone.send(t="party", do="start", game="fat")
    assert notice(server) == "Fat has ended."
    assert (server.data / "saves/fat/read").read_text() == "level one"

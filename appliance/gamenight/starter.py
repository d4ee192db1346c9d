"""The first process inside a game's sandbox. It runs as a script, on the standard library alone.

Standard input is a Unix socket to the server. The sandbox has a network of its own with nothing on
it, so the starter opens the GameNight port there and hands the listening socket to the server: the
game reaches its host directly, and nothing else. Then it reads one line that says what to run, runs
and watches that, and writes one line that says how it ended. The sandbox ends with the starter.
"""

import json
import os
import resource
import select
import shutil
import signal
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

ADDRESS = ("127.0.0.1", 7912)
FILES = Path("/run/game")  # where both sandboxes show the game's own files
RUNNABLE_COPY = Path("/tmp/game")
NOBODY = 65534
MOST_TASKS = 512
LOOK_EVERY = 0.25
LAST_WORDS_WITHIN = 2.0  # for a game that is told to go to write its saves
PR_SET_DUMPABLE = 4
NETLINK_SOCK_DIAG = 4
MB = 1 << 20


def main() -> None:
    import ctypes  # not at the top, since the server imports this file for its constants

    ctypes.CDLL(None).prctl(PR_SET_DUMPABLE, 0)  # so that the game cannot reach into this process
    server = socket.socket(fileno=0)
    with (
        socket.create_server(ADDRESS) as listening,
        socket.socket(
            socket.AF_NETLINK, socket.SOCK_DGRAM, NETLINK_SOCK_DIAG
        ) as diagnostics,  # see unread.py
    ):
        socket.send_fds(server, [b"\n"], [listening.fileno(), diagnostics.fileno()])
    order = json.loads(server.makefile("rb").readline())
    output = bytearray()
    try:
        reason = watch(start(order), order, server, output)
    except OSError as error:
        reason = f"could not be started: {explain(error, order['command'][0])}"
    report = {"reason": reason, "output": output.decode(errors="replace")}
    with suppress(ConnectionError):
        server.sendall(json.dumps(report).encode() + b"\n")


def start(order: dict[str, Any]) -> subprocess.Popen[bytes]:
    command, cwd = order["command"], Path(os.path.normpath(FILES / order["cwd"]))
    if not FILES.is_dir():  # the game is one file, and needs its name back
        cwd = RUNNABLE_COPY
        cwd.mkdir()
        copy_if_program(str(FILES), str(cwd / order["name"]))
    if not command[0].startswith("/") and (cwd / command[0]).is_file():
        if not os.access(cwd / command[0], os.X_OK):
            shutil.copytree(FILES, RUNNABLE_COPY, symlinks=True, copy_function=copy_if_program)
            cwd = RUNNABLE_COPY / cwd.relative_to(FILES)
        command = [str(cwd / command[0]), *command[1:]]

    def limit() -> None:
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        # Each bounds what a game can take between two looks.
        resource.setrlimit(resource.RLIMIT_DATA, (2 * order["memory"],) * 2)
        resource.setrlimit(resource.RLIMIT_FSIZE, (2 * order["saves"],) * 2)
        resource.setrlimit(resource.RLIMIT_NPROC, (MOST_TASKS,) * 2)

    as_root = os.getuid() == 0
    return subprocess.Popen(
        command,
        cwd=cwd,
        env=os.environ | {"PWD": str(cwd)} | order["env"],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        preexec_fn=limit,
        user=NOBODY if as_root else None,
        group=NOBODY if as_root else None,
        extra_groups=[] if as_root else None,
    )


def copy_if_program(source: str, target: str) -> None:
    """FAT cards and zip files lose the execute bit. Programs are copied to get one; the rest is linked."""
    with Path(source).open("rb") as file:
        is_program = file.read(4).startswith((b"\x7fELF", b"#!"))
    if is_program:
        shutil.copyfile(source, target)
        Path(target).chmod(0o755)
    else:
        Path(target).symlink_to(source)


def explain(error: OSError, program: str) -> str:
    if isinstance(error, FileNotFoundError):
        return f"{program}, or something that it needs, is not installed"
    if error.strerror == "Exec format error":
        return f"{program} is not a Linux program for this processor ({os.uname().machine})"
    return f"{program}: {error.strerror or error}"


def watch(
    game: subprocess.Popen[bytes], order: dict[str, Any], server: socket.socket, output: bytearray
) -> str:
    assert game.stdout
    pipe = game.stdout.fileno()
    sources = [pipe, server.fileno()]
    # A game whose saves are too large already may still start, and so clear them out.
    saves_allowed = max(order["saves"], saves_size())
    look_at = 0.0
    while True:
        ended = reap(game)
        readable = select.select(sources, [], [], 0 if ended else LOOK_EVERY)[0]
        if pipe in readable:
            text = os.read(pipe, 1 << 16)
            output[:] = (output + text)[-2000:]
            if not text:
                sources.remove(pipe)
        if ended:
            return describe_exit(game.returncode)
        if server.fileno() in readable:
            with suppress(subprocess.TimeoutExpired):
                game.wait(LAST_WORDS_WITHIN)
            return "was stopped"
        if time.monotonic() >= look_at:
            look_at = time.monotonic() + LOOK_EVERY
            if memory_used() > order["memory"]:
                return f"used more than {order['memory'] // MB} MB of memory"
            if saves_size() > saves_allowed:
                return f"saved more than {order['saves'] // MB} MB"


def reap(game: subprocess.Popen[bytes]) -> bool:
    """True once the game has ended. Under bubblewrap this process also inherits the game's orphans."""
    while (child := os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)) is not None:
        if child.si_pid == game.pid:
            break
        os.waitpid(child.si_pid, 0)
    return game.poll() is not None


def describe_exit(code: int) -> str:
    if code < 0:
        return f"crashed ({signal.strsignal(-code)})"
    return f"ended with error code {code}" if code else "has ended"


def memory_used() -> int:
    """Of all other processes that can be seen from here, which are the game's."""
    kilobytes = 0
    for status in Path("/proc").glob("[0-9]*/status"):
        if status.parent.name != str(os.getpid()):
            with suppress(OSError):  # it has just ended
                lines = status.read_bytes().splitlines()
                kilobytes += sum(int(x.split()[1]) for x in lines if x.startswith((b"RssAnon", b"RssShmem")))
    return kilobytes * 1024


def saves_size() -> int:
    size = 0
    for folder, folders, files in os.walk(Path.home()):
        for name in folders + files:
            with suppress(OSError):
                size += max(4096, Path(folder, name).lstat().st_size)
    return size


if __name__ == "__main__":
    main()

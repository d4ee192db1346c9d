"""The two places where a game may run: a systemd unit on the Pi, and bubblewrap on a desktop.

Both run starter.py with a socket to the server as its standard input. There is no third way: a
game never runs bare.
"""

import asyncio
import os
import shutil
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from appliance.gamenight import starter

UNIT_FOLDER = Path("/run/joinstick-games")  # systemd makes it for the server; the unit names it too
STARTS_WITHIN = 30.0

_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64")
_CONFIGURATION = ("ld.so.cache", "alternatives", "fonts", "localtime", "glvnd", "vulkan", "openal", "drirc")
_GPU_FACTS = ("/sys/dev/char", "/sys/devices", "/sys/class/drm", "/sys/bus/pci")
_SCRATCH_BYTES = 1 << 30


class NoSandbox(Exception):
    """The message follows the game's title in a sentence."""


class Cell(NamedTuple):
    """What one game gets of the machine."""

    name: str
    files: Path
    saves: Path  # on a desktop; the unit has a state directory


class Opened(NamedTuple):
    control: socket.socket
    listening: socket.socket
    diagnostics: socket.socket


@asynccontextmanager
async def confine(cell: Cell) -> AsyncIterator[Opened]:
    """On leaving, every process of the game has ended."""
    sandbox = _unit if os.access(UNIT_FOLDER, os.W_OK) else _bubblewrap
    try:
        async with asyncio.timeout(STARTS_WITHIN) as deadline, sandbox(cell) as control:
            listening, diagnostics = await _receive_sockets(control)
            deadline.reschedule(None)
            with listening, diagnostics:
                yield Opened(control, listening, diagnostics)
    except TimeoutError:
        raise NoSandbox("cannot run: its sandbox did not start") from None


class _StarterMissing(Exception):
    pass


async def _receive_sockets(control: socket.socket) -> list[socket.socket]:
    loop, readable = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(control, readable.set)
    try:
        await readable.wait()
    finally:
        loop.remove_reader(control)
    descriptors = socket.recv_fds(control, 1, 2, socket.MSG_CMSG_CLOEXEC)[1]
    if not descriptors:
        raise _StarterMissing
    return [socket.socket(fileno=descriptor) for descriptor in descriptors]


@asynccontextmanager
async def _unit(cell: Cell) -> AsyncIterator[socket.socket]:
    unit = f"joinstick-game@{cell.name}.service"
    link, address = UNIT_FOLDER / f"{cell.name}.files", UNIT_FOLDER / f"{cell.name}.socket"
    await _systemctl("stop", unit)  # a server that crashed may have left it running
    link.unlink(missing_ok=True)
    address.unlink(missing_ok=True)
    link.symlink_to(cell.files)
    with socket.create_server(str(address), family=socket.AF_UNIX) as listening:
        listening.setblocking(False)
        try:
            if complaint := await _systemctl("start", unit):
                raise NoSandbox(f"cannot run: its sandbox did not start ({complaint})")
            with (await asyncio.get_running_loop().sock_accept(listening))[0] as control:
                yield control
        except _StarterMissing:
            raise NoSandbox(f"cannot run: its sandbox did not start (see the journal of {unit})") from None
        finally:
            await _systemctl("stop", unit)


async def _systemctl(verb: str, unit: str) -> str:
    """What went wrong, if anything."""
    process = await asyncio.create_subprocess_exec(
        "systemctl", "--no-ask-password", verb, unit, stderr=asyncio.subprocess.PIPE
    )
    complaint = (await process.communicate())[1]
    return (_first_line(complaint) or "systemctl failed") if process.returncode else ""


def _first_line(text: bytes) -> str:
    return text.decode(errors="replace").strip().partition("\n")[0]


@asynccontextmanager
async def _bubblewrap(cell: Cell) -> AsyncIterator[socket.socket]:
    if sys.platform != "linux":
        raise NoSandbox("can only run on Linux")
    if not shutil.which("bwrap"):
        raise NoSandbox("needs a sandbox to run in: install bubblewrap")
    arguments = await asyncio.to_thread(_arguments, cell)
    control, theirs = socket.socketpair()
    with control:
        with theirs:
            process = await asyncio.create_subprocess_exec(
                "bwrap", *arguments, stdin=theirs.fileno(), stderr=asyncio.subprocess.PIPE
            )
        try:
            yield control
        except _StarterMissing:
            complaint = _first_line((await process.communicate())[1])
            raise NoSandbox(f"cannot run: this computer does not allow a sandbox ({complaint})") from None
        finally:
            # This kills the starter too, and with that first process the kernel ends all the others.
            with suppress(ProcessLookupError):
                process.kill()
            await process.communicate()


def _arguments(cell: Cell) -> list[str]:
    cell.saves.mkdir(parents=True, exist_ok=True)
    # Not sys.base_prefix, which may be a folder of links into the real installation.
    python, libraries = Path(sys.executable).resolve(), Path(os.__file__).resolve().parents[1]
    arguments = ["--die-with-parent", "--new-session", "--as-pid-1", "--clearenv", "--cap-drop", "ALL"]
    arguments += [f"--unshare-{kind}" for kind in ("net", "pid", "ipc", "uts", "cgroup-try")]
    if os.getuid() == 0:  # the starter then runs the game as nobody
        for saved in (cell.saves, *cell.saves.rglob("*")):  # what a restore brought is still root's
            os.chown(saved, starter.NOBODY, starter.NOBODY, follow_symlinks=False)
        for capability in ("CAP_SETUID", "CAP_SETGID", "CAP_DAC_READ_SEARCH"):
            arguments += ["--cap-add", capability]
    else:
        arguments += ["--unshare-user"]
    arguments += ["--proc", "/proc", "--dev", "/dev"]
    for scratch in ("/tmp", "/dev/shm"):
        arguments += ["--perms", "1777", "--size", str(_SCRATCH_BYTES), "--tmpfs", scratch]
    for folder in ("/etc", "/run", "/sys", "/sys/dev", "/sys/class", "/sys/bus", "/tmp/.X11-unix"):
        arguments += ["--perms", "0755", "--dir", folder]
    for path in (*_SYSTEM, *_GPU_FACTS, *(f"/etc/{name}" for name in _CONFIGURATION), python, libraries):
        arguments += ["--ro-bind-try", str(path), str(path)]
    for device in (*Path("/dev/dri").glob("renderD*"), *Path("/dev").glob("nvidia*")):
        arguments += ["--perms", "0755", "--dir", str(device.parent), "--dev-bind", str(device), str(device)]
    shared, variables = _screen_and_sound()
    shared |= {str(starter.FILES): str(cell.files), "/run/starter.py": starter.__file__}
    for inside, outside in shared.items():
        arguments += ["--ro-bind", outside, inside]
    variables |= {"HOME": "/run/saves", "XDG_RUNTIME_DIR": "/tmp", "LANG": "C.UTF-8"}
    variables |= {"PATH": "/usr/local/bin:/usr/bin:/bin:/usr/games"}
    for name, value in variables.items():
        arguments += ["--setenv", name, value]
    arguments += ["--bind", str(cell.saves), "/run/saves", "--remount-ro", "/dev", "--remount-ro", "/"]
    return [*arguments, "--chdir", "/", str(python), "-I", "-S", "/run/starter.py"]


def _screen_and_sound() -> tuple[dict[str, str], dict[str, str]]:
    """The desktop's sockets by their paths in the sandbox, and the variables that name them."""
    shared: dict[str, str] = {}
    variables: dict[str, str] = {}
    runtime = Path(os.environ.get("XDG_RUNTIME_DIR", "/nonexistent"))
    wayland = runtime / os.environ.get("WAYLAND_DISPLAY", "wayland-0")
    display = os.environ.get("DISPLAY", "")
    x11 = f"/tmp/.X11-unix/X{display.removeprefix(':').partition('.')[0]}"
    if os.path.exists(wayland):  # noqa: PTH110 - Path.exists raises on another user's folder
        shared["/run/wayland"] = str(wayland)
        variables |= {"WAYLAND_DISPLAY": "/run/wayland", "SDL_VIDEODRIVER": "wayland"}
    elif os.path.exists(x11):  # noqa: PTH110
        shared[x11] = x11
        variables["DISPLAY"] = display
        cookie = os.environ.get("XAUTHORITY") or str(Path.home() / ".Xauthority")
        if os.path.exists(cookie):  # noqa: PTH110
            shared["/run/xauthority"] = cookie
            variables["XAUTHORITY"] = "/run/xauthority"
    if os.path.exists(runtime / "pulse/native"):  # noqa: PTH110
        shared["/run/pulse"] = str(runtime / "pulse/native")
        variables["PULSE_SERVER"] = "unix:/run/pulse"
    return shared, variables

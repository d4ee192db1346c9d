"""The real `joinstick` command, in a process of its own on loopback."""

import os
import re
import subprocess
import sys
import time
from pathlib import Path

PATIENCE = 60  # seconds; only a failing test ever waits this long
ROOT = Path(__file__).resolve().parents[2]


def wait_for(condition, what="the condition"):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return value


class Server:
    """Starts again on the same port and data, as after a crash."""

    def __init__(self, folder, *flags, command=(sys.executable, "-m", "appliance"), env=None):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.data = self.folder / "data"
        self.flags = [str(flag) for flag in flags]
        self.command = command
        self.env = {"PYTHONPATH": str(ROOT)} if env is None else env
        self.port = 0
        self.process = None

    @property
    def pid(self):
        return self.process.pid

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def lan_url(self):
        """The test browser maps this name to loopback. As on a real LAN, it is not a secure context."""
        return f"http://party.test:{self.port}"

    @property
    def output(self):
        return (self.folder / "server.log").read_text()

    def start(self):
        inherited = {
            k: v for k, v in os.environ.items() if k not in ("PORT", "PUBLIC_URL", "CLIENT_IP_HEADER")
        }
        with (self.folder / "server.log").open("w") as log:
            self.process = subprocess.Popen(
                [
                    *self.command,
                    "--host",
                    "127.0.0.1",
                    "--port",
                    str(self.port),
                    "--data",
                    self.data,
                    *self.flags,
                ],
                cwd=self.folder,
                env=inherited | self.env,
                stdout=log,
                stderr=subprocess.STDOUT,
            )

        def announced():
            assert self.process.poll() is None, self.output
            return re.search(r"Open the \w+ at +http://\S+:(\d+)/", self.output)

        self.port = int(wait_for(announced, "the server to start")[1])
        return self

    def stop(self):
        if self.process and self.process.poll() is None:
            self.process.terminate()
            try:
                self.process.wait(PATIENCE)
            finally:
                self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()

    __enter__ = start

    def __exit__(self, *_):
        self.stop()

"""Machines made of network namespaces. They have no link to this machine's own network."""

import ctypes
import shlex
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.support.needs import cannot_run

_CLONE_NEWNET = 0x40000000
# The namespaces last as long as `cat` does, and it ends with the test run, however that ends.
_HOLD = """
ip link set lo up && mount --bind "$0" /etc/resolv.conf && mount -t sysfs sysfs /sys && echo ready && exec cat
"""


class Host:
    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()
        self.resolv_conf = folder / "resolv.conf"
        self.resolv_conf.touch()
        self._holder = subprocess.Popen(
            ["unshare", "--net", "--mount", "sh", "-c", _HOLD, self.resolv_conf],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        if self._holder.stdout.readline() != b"ready\n":
            cannot_run("this machine does not let tests make network namespaces")
        self.pid = self._holder.pid
        self.enter = ["nsenter", f"--target={self.pid}", "--net", "--mount", f"--wdns={Path.cwd()}"]
        self._processes = []

    def run(self, *command, **options):
        done = subprocess.run([*self.enter, *command], capture_output=True, text=True, check=False, **options)
        assert done.returncode == 0, f"{command}: {done.stdout}{done.stderr}"
        return done.stdout

    def ip(self, *commands):
        self.run("ip", "-batch", "-", input="\n".join(commands))

    def start(self, *command, **options):
        with (self.folder / "log").open("ab") as log:
            options = {"stdout": log, "stderr": log, "stdin": subprocess.DEVNULL} | options
            self._processes.append(subprocess.Popen([*self.enter, *command], **options))
        return self._processes[-1]

    def script(self, name, text):
        path = self.folder / name
        path.write_text(f"#!/bin/sh\n{text}\n")
        path.chmod(0o755)
        return path

    def wrap(self, program):
        """A program that runs `program` on this host."""
        return self.script("wrapped", f'exec {shlex.join([*self.enter, program])} "$@"')

    def socket(self, kind=socket.SOCK_STREAM):
        """A socket stays in the namespace of the thread that made it."""

        def make():
            with Path(f"/proc/{self.pid}/ns/net").open() as namespace:
                assert ctypes.CDLL(None).setns(namespace.fileno(), _CLONE_NEWNET) == 0
            made = socket.socket(socket.AF_INET, kind)
            made.settimeout(30)
            return made

        with ThreadPoolExecutor(1) as thread:
            return thread.submit(make).result()

    def listens(self, address, port):
        with self.socket() as connection:
            return connection.connect_ex((address, port)) == 0

    def close(self):
        for process in self._processes:
            process.terminate()
        for process in self._processes:
            process.wait()
        self._holder.communicate()

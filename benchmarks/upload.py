"""A large game arrives from the admin page while a party plays."""

import itertools
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

from tests.support.admin import PAGE, Owner

from ._contest import number, ours, play, row

MEGABYTES = 2000
PASSWORD = "benchmark"


def upload(owner: Owner) -> None:
    page, megabyte = PAGE % b"Large", os.urandom(10**6)
    files = [["index.html", len(page)], ["game.pck", MEGABYTES * len(megabyte)]]
    head = json.dumps({"name": "large", "files": files}).encode()
    length = len(head) + len(page) + MEGABYTES * len(megabyte)
    headers = {"X-Announcement-Length": str(len(head)), "Content-Length": str(length)}
    body = itertools.chain([head, page], itertools.repeat(megabyte, MEGABYTES))
    if (response := owner.call("POST", "/api/uploads", body, **headers)).status != 200:
        raise RuntimeError(response.body)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        (card := Path(scratch) / "joinstick.ini").write_text(f"admin_password = {PASSWORD}")
        with ours("--settings", card) as server:
            play(server, 1, 8, 60)
            before = server.megabytes()  # with the admin page's code yet to be loaded
            port, start, delays = Owner(server, PASSWORD).port, perf_counter(), []
            command = ["chrt", "--idle", "0", sys.executable, "-m", __spec__.name, str(port)]
            with subprocess.Popen(command) as sender:
                while sender.poll() is None:
                    delays.append(play(server, 1, 8, 60)["p99_ms"])
            if sender.returncode:
                raise RuntimeError("the upload failed")
            speed, growth = MEGABYTES / (perf_counter() - start), server.megabytes("VmHWM") - before
    what = f"a {MEGABYTES // 1000} GB upload, at {number(speed)} MB/s"
    row(f"The server's growth during {what}", f"{number(growth)} MB", "under 30 MB")
    row("Input's p99 in the worst two seconds of that upload", f"{number(max(delays))} ms", "under 5 ms")


if __name__ == "__main__":
    if sys.argv[1:]:
        upload(Owner(password=PASSWORD, port=int(sys.argv[1])))
    else:
        main()

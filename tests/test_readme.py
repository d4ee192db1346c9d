"""Runs the README's commands in a fresh clone, and the manual's sample of `attach()`."""

import hashlib
import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

from tests.support.http import request
from tests.support.needs import need
from tests.support.server import ROOT, wait_for
from tests.support.wire import Wire, pad

README = (ROOT / "README.md").read_text()


@pytest.fixture
def clone(tmp_path):
    subprocess.run([need("git"), "clone", "--quiet", ROOT, tmp_path / "clone"], check=True)
    return tmp_path / "clone"


@contextmanager
def serving(command, folder, announcement, **env):
    """The server that a command starts, once it has printed its port."""
    log = folder / "output.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            command, cwd=folder, env=os.environ | env, stdout=output, stderr=output, start_new_session=True
        )
    try:
        while not (found := re.search(announcement, log.read_text())):
            with pytest.raises(subprocess.TimeoutExpired):  # it is still running
                process.wait(0.1)
        yield SimpleNamespace(port=int(found[1]))
    finally:
        print(log.read_text())
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGTERM)
            process.wait()


def test_each_command_has_a_test():
    blocks = re.findall(r"```\w+\n(.*?)```", README, re.DOTALL)
    commands = [line.partition("#")[0].strip() for block in blocks for line in block.splitlines()]
    assert commands == ["make run", "make image", "make test"]


def test_make_run(clone):
    command = ["make", "run", "ARGS=--host 127.0.0.1 --port 0 --data data"]
    with serving(command, clone, r"Open the shelf at http://\S+:(\d+)/") as server:
        (clone / "games/mine.html").write_text("<title>Mine</title><canvas></canvas><script>1</script>")
        assert request(server, "/").status == 200
        wait_for(lambda: "Mine" in [game["title"] for game in request(server, "/api/games").json()])


@pytest.mark.slow
def test_make_test(clone):
    done = subprocess.run(["make", "test", "ARGS=tests/relay"], cwd=clone, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert re.search(r"\d+ passed", done.stdout)


@pytest.mark.slow
@pytest.mark.timeout(3600)
def test_make_image(clone):
    subprocess.run(["make", "image", "FIRMWARE=debian"], cwd=clone, check=True)
    [image] = clone.glob("dist/joinstick-*.img.xz")
    with image.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    assert image.with_suffix(".xz.sha256").read_text().split() == [digest, image.name]
    assert image.stat().st_size < 600e6


def test_the_sample_of_attach(tmp_path):
    [sample] = re.findall(r"```python\n(.*?)```", (ROOT / "docs/server.md").read_text(), re.DOTALL)
    (tmp_path / "my-game").mkdir()
    (tmp_path / "my-game/index.html").write_text("my game")
    on_a_free_port = 'sock=__import__("socket").create_server(("127.0.0.1", 0))'
    command = [sys.executable, "-uc", sample.replace("port=3000", on_a_free_port)]
    with serving(command, tmp_path, r"127.0.0.1:(\d+)", PYTHONPATH=str(ROOT)) as server:
        assert request(server, "/").body == b"my game"
        host = Wire(server)
        host.send(t="create", v=1)
        assert pad(server, host.expect("created")["room"]).joined["slot"] == 1


def test_every_link_in_the_manual_leads_somewhere():
    def anchors(page):
        headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

    broken = []
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert broken == []

"""The Autobahn suite, against our transport with an echo in the relay's place."""

import asyncio
import json
import os
from pathlib import Path
from subprocess import DEVNULL, check_call

import pytest
from aiohttp import web
from picows import WSMsgType

from appliance.relay import limits
from appliance.server import websocket
from appliance.server.loop import Loop
from tests.support.needs import need

SUITE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "joinstick", "autobahn")


def install_suite():
    if not (SUITE / "bin/wstest").exists():
        check_call([need("micromamba"), "create", "-yqp", SUITE, "-c", "conda-forge", "python=2.7", "pip"])
        check_call([SUITE / "bin/pip", "install", "-q", "autobahntestsuite==25.10.1"])


class Echo:
    def __init__(self, link):
        self.link = link
        self.receive = link.send

    def receive_binary(self, data):
        self.link._flush()
        self.link._ws.send(WSMsgType.BINARY, data)  # the product itself sends only text

    def closed(self, clean):
        pass


async def face_the_suite(folder):
    runner = web.ServerRunner(web.Server(lambda request: websocket.serve(request, Echo)))
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    spec = {
        "outdir": str(folder),
        "servers": [{"agent": "ours", "url": f"ws://127.0.0.1:{runner.addresses[0][1]}"}],
        "cases": ["*"],
        "exclude-cases": ["12.*", "13.*"],  # compression, which we do not offer
    }
    (folder / "spec.json").write_text(json.dumps(spec))
    command = [SUITE / "bin/wstest", "-m", "fuzzingclient", "-s", folder / "spec.json"]
    await asyncio.to_thread(check_call, command, stdout=DEVNULL, env={})
    await runner.cleanup()


@pytest.mark.slow
@pytest.mark.timeout(1200)
def test_autobahn_finds_no_failure(tmp_path, monkeypatch):
    install_suite()
    monkeypatch.setattr(limits, "MESSAGE_BYTES", 1 << 25)  # its messages go up to 16 MB
    monkeypatch.setattr(websocket, "UNSENT_BYTES", 1 << 26)
    with asyncio.Runner(loop_factory=Loop) as runner:
        runner.run(face_the_suite(tmp_path))
    cases = json.loads((tmp_path / "index.json").read_text())["ours"]
    verdicts = {case: {result["behavior"], result["behaviorClose"]} for case, result in cases.items()}
    assert len(verdicts) > 300
    failed = {case for case, words in verdicts.items() if words - {"OK", "NON-STRICT", "INFORMATIONAL"}}
    # picows's own parser answers two close frames in one read with 1002, before we see either.
    assert failed <= {"7.1.2"}

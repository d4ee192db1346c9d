import asyncio
import resource

import pytest

from tests.support import crowd

ROOMS, PADS = 1000, 8


@pytest.mark.slow
async def test_a_thousand_full_rooms_hold_and_the_next_is_refused(serve, tmp_path):
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    server = serve("--static", tmp_path)  # with no home party, which would be one of the thousand
    rooms = []
    for number in range(ROOMS):
        host = await crowd.host(server, PADS, address=f"127.1.0.{1 + number // 20}")
        rooms.append((host, await asyncio.gather(*(crowd.pad(server, host.code) for _ in range(PADS)))))

    late = await crowd.Client.open(server, {"t": "create"}, address="127.2.0.1")
    assert (await late.expect("error"))["code"] == "server-full"
    assert (await late.expect("closed"))["code"] == 4000

    for number, (host, pads) in enumerate(rooms):
        for pad in pads:
            await pad.send(t="input", x=number / ROOMS, y=pad.slot / PADS)
        inputs = [await host.expect("input") for _ in pads]
        assert {(i["slot"], i["x"], i["y"]) for i in inputs} == {
            (slot, number / ROOMS, slot / PADS) for slot in range(1, PADS + 1)
        }
    await asyncio.gather(*(end.leave(cleanly=False) for host, pads in rooms for end in (host, *pads)))

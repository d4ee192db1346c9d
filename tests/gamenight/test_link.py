"""Both framings, on a real loopback socket."""

import asyncio
import json
import select
import socket

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from appliance.gamenight.link import Listener
from appliance.gamenight.starter import NETLINK_SOCK_DIAG
from tests.support.gamenight import GAME, TOKEN

HELLO = json.dumps({"type": "hello", "role": "game", "game": GAME, "token": TOKEN})
NAMES = ["Zoë", "李明", "نور", "🎉"]


@pytest.fixture
async def address(night):
    for name in NAMES:
        night.phone(name).say(t="profile", art={"palette": ["#112233"], "pixels": "1" * 2304})
    night.launch()
    listening = socket.create_server(("127.0.0.1", 0))
    diagnostics = socket.socket(socket.AF_NETLINK, socket.SOCK_DGRAM, NETLINK_SOCK_DIAG)
    listener = Listener(night.adapter.door, diagnostics)
    await listener.serve(listening)
    yield listening.getsockname()
    listener.close()
    await asyncio.sleep(0.01)
    diagnostics.close()


async def notice(night):
    while night.party.notice is None:
        await asyncio.sleep(0.01)
        night.settle()
    return night.party.notice


def check_prepare(text):
    assert len(text) > 65536
    assert [player["name"] for player in json.loads(text)["players"]] == NAMES
    assert "\\u" not in text


async def test_lines_may_be_split_joined_or_blank(address):
    reader, writer = await asyncio.open_connection(*address, limit=1 << 20)
    for piece in (HELLO[:1], HELLO[1:3], HELLO[3:], "\r", "\n"):
        writer.write(piece.encode())
        await asyncio.sleep(0.01)
    assert json.loads(await reader.readline())["type"] == "welcome"
    prepare = (await reader.readline()).decode()
    check_prepare(prepare)
    session = json.loads(prepare)["session"]
    both = [{"type": "participation", "instant_join": True}, {"type": "ready"}]
    writer.write("".join(f"\n{json.dumps(each | {'session': session})}\n" for each in both).encode())
    assert [json.loads(await reader.readline())["type"] for _ in both] == ["party_updated", "start"]
    writer.close()


async def test_a_websocket_carries_the_same_messages(address):
    async with connect("ws://{}:{}".format(*address), proxy=None) as game:
        await game.send(b"binary is ignored")
        await game.send(iter([HELLO[:9], HELLO[9:]]))
        await (await game.ping())
        assert json.loads(await game.recv())["type"] == "welcome"
        prepare = await game.recv()
        check_prepare(prepare)
        session = json.loads(prepare)["session"]
        await game.send(json.dumps({"type": "ready", "session": session, "unknown": "x" * 100_000}))
        assert json.loads(await game.recv()) == {"type": "start", "session": session}


async def test_a_websockets_opening_may_be_split(address):
    reader, writer = await asyncio.open_connection(*address)
    headers = "Host: h\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
    for piece in ("GE", "T", f" / HTTP/1.1\r\n{headers}Sec-WebSocket-Key: {'A' * 22}==\r\n\r\n"):
        writer.write(piece.encode())
        await asyncio.sleep(0.01)
    assert await reader.readline() == b"HTTP/1.1 101 Switching Protocols\r\n"
    writer.close()


async def test_a_refusal_is_an_error_and_then_a_close_in_both_framings(address):
    wrong = HELLO.replace(TOKEN, "guess")
    reader, writer = await asyncio.open_connection(*address)
    writer.write(f"{wrong}\n{HELLO}\n".encode())
    assert json.loads(await reader.read())["type"] == "error"
    writer.close()
    async with connect("ws://{}:{}".format(*address), proxy=None) as game:
        await game.send(wrong)
        assert json.loads(await game.recv())["type"] == "error"
        with pytest.raises(ConnectionClosed):
            await game.recv()


async def test_an_endless_line_stops_the_game(night, address):
    _, writer = await asyncio.open_connection(*address)
    writer.write(b"x" * (2 << 20))
    assert await notice(night) == "sent a message of more than 1 MB"
    writer.close()


async def test_a_huge_websocket_message_stops_the_game(night, address):
    async with connect("ws://{}:{}".format(*address), proxy=None) as game:
        await asyncio.gather(game.send("x" * (2 << 20)), return_exceptions=True)
        assert "larger than 1 MB" in await notice(night)


@pytest.mark.parametrize("framing", ["lines", "websocket"])
async def test_a_game_that_stops_reading_is_noticed_through_real_buffers(night, address, framing):
    if framing == "lines":
        reader, writer = await asyncio.open_connection(*address, limit=1 << 20)
        transport, receive = writer.transport, reader.readline

        async def send(text):
            writer.write(f"{text}\n".encode())
    else:
        game = await connect("ws://{}:{}".format(*address), proxy=None)
        transport, receive, send = game.transport, game.recv, game.send
    await send(HELLO)
    await receive()
    await send(json.dumps({"type": "ready", "session": json.loads(await receive())["session"]}))
    await receive()
    transport.pause_reading()
    night.wait(1)
    with transport.get_extra_info("socket").dup() as games_end:
        while (
            not select.select([games_end], [], [], 0)[0] or len(games_end.recv(8192, socket.MSG_PEEK)) <= 4096
        ):
            await asyncio.sleep(0.01)
    night.wait(15.2)
    assert night.party.notice == "stopped responding"
    transport.abort()

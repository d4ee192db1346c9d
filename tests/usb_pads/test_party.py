"""Gamepads in the real server's home party, with only the kernel's end faked."""

import asyncio
import os
import time
from contextlib import asynccontextmanager

import pytest
from aiohttp.test_utils import TestClient, TestServer

from appliance.party.launch import Card, Stage
from appliance.relay.local import LocalPeer
from appliance.server.app import make_app
from appliance.server.box import Box
from appliance.server.options import Options
from appliance.store import Store

e = pytest.importorskip("evdev.ecodes", reason="evdev exists only on Linux")

from appliance.usb_pads import hub, player  # noqa: E402


async def until(condition):
    deadline = time.monotonic() + 60
    while not (value := condition()):
        assert time.monotonic() < deadline
        await asyncio.sleep(0.005)
    return value


class Host:
    def __init__(self, box, tag, slots, layout):
        self.heard = []
        self.peer = LocalPeer(box.relay, self.heard.append, tag)
        self.peer.send({"t": "create", "v": 1, "slots": slots, "layout": layout, "extras": True})

    async def expect(self, kind, **fields):
        """Passes over what came before it."""
        wanted = {"t": kind, **fields}.items()
        found = await until(lambda: next((m for m in self.heard if wanted <= m.items()), None))
        del self.heard[: self.heard.index(found) + 1]
        return found


class AnyGame:
    async def start(self, party, launch):
        return Stage(None, "/")

    def stop(self, launch):
        pass


class Evening:
    def __init__(self, box, client, ports):
        self.box, self.client, self.ports, self.party = box, client, ports, box.parties.home
        self.party.give_screen(local=True)
        self.shelf = Host(box, self.party.key, 16, {"buttons": [{"id": "a"}]})

    async def plug(self, *args, **options):
        pad = self.ports.plug(*args, **options)
        await until(lambda: pad.is_grabbed)
        return pad

    async def seat_of(self, pad):
        pad.tap()
        return (await self.shelf.expect("join"))["slot"]

    async def unplug(self, *pads):
        for pad in pads:
            pad.unplug()
            await self.shelf.expect("leave", reason="disconnected")

    async def play(self, layout):
        self.box.shelf = AnyGame()
        self.party.start(Card("game", "Game", "joinstick"))
        game = Host(self.box, self.party.launch.tag, 2, layout)
        await game.expect("input")
        return game


@pytest.fixture
def power_on(ports, monkeypatch, tmp_path):
    monkeypatch.setattr(hub, "LOOK_EVERY", 0.005)

    @asynccontextmanager
    async def power_on(usb_pads=True):
        box = Box(Options(usb_pads=usb_pads), Store(tmp_path))
        async with TestClient(TestServer(make_app(box))) as client:
            yield Evening(box, client, ports)
        await box.store.close()

    return power_on


@pytest.fixture
async def evening(power_on):
    async with power_on() as evening:
        yield evening


async def test_a_pad_joins_with_a_press_that_chooses_nothing(evening):
    pad = await evening.plug()
    pad.set(e.ABS_X, 300)
    await asyncio.sleep(0.05)
    assert not evening.party.seats.line

    pad.set(e.BTN_A, 1)
    assert (await evening.shelf.expect("input"))["b"] == {"a": False}
    await until(lambda: pad.rumbles == [player.GREETING_MS])
    pad.set(e.BTN_A, 0)
    pad.set(e.BTN_A, 1)
    await evening.shelf.expect("input", slot=1, b={"a": True})


@pytest.mark.parametrize(
    ("serials", "ports_after"),
    [(("", ""), ("1.1", "1.2")), (("S1", "S2"), ("1.2", "1.1")), (("0000", "0000"), ("1.1", "1.2"))],
    ids=["by port", "by serial number", "with one serial number for both"],
)
async def test_two_of_one_model_come_back_in_the_other_order(evening, serials, ports_after):
    pads = [await evening.plug(port=f"1.{n + 1}", serial=serials[n]) for n in (0, 1)]
    assert [await evening.seat_of(pad) for pad in pads] == [1, 2]
    await evening.unplug(*pads)
    for n in (1, 0):
        assert await evening.seat_of(await evening.plug(port=ports_after[n], serial=serials[n])) == n + 1


async def test_seats_survive_a_restart_of_the_server(power_on):
    async with power_on() as evening:
        pads = [await evening.plug(port=port) for port in ("1.1", "1.2")]
        assert [await evening.seat_of(pad) for pad in pads] == [1, 2]
    await until(lambda: not any(pad.is_grabbed for pad in pads))
    async with power_on() as evening:
        await until(lambda: pads[1].is_grabbed)
        assert await evening.seat_of(pads[1]) == 2


async def test_the_secret_is_written_only_once(power_on, tmp_path):
    async def file_after_a_start():
        async with power_on():
            pass
        found = (tmp_path / "usb-pads.json").stat()
        return found.st_ino, found.st_mtime_ns

    assert await file_after_a_start() == await file_after_a_start()


async def test_a_game_with_its_own_buttons_rumble_and_back(evening):
    pad = await evening.plug()
    await evening.seat_of(pad)
    game = await evening.play({"stick": "analog", "buttons": [{"id": "jump"}, {"id": "fire"}]})
    pad.set(e.ABS_X, 32767)
    pad.set(e.BTN_B, 1)
    await game.expect("input", slot=1, x=1, b={"jump": False, "fire": True})

    game.peer.send({"t": "pad", "slot": 1, "patch": {"vibrate": 300, "disabled": ["fire"]}})
    await game.expect("input", x=1, b={"jump": False, "fire": False})
    await until(lambda: 300 in pad.rumbles)

    pad.tap(e.BTN_MODE)
    await until(lambda: evening.party.menu)
    await game.expect("input", x=0)
    pad.set(e.BTN_A, 1)
    await evening.shelf.expect("input", b={"a": True})
    evening.shelf.peer.send({"t": "party", "do": "resume"})
    assert (await game.expect("input", x=1))["b"]["jump"] is False

    pad.unplug()
    await game.expect("leave", slot=1, reason="disconnected")


async def test_the_stick_is_the_finger_on_a_touchpad(evening):
    pad = await evening.plug()
    await evening.seat_of(pad)
    game = await evening.play({"stick": "touchpad"})
    pad.set(e.ABS_Y, -32768)
    for _ in range(3):
        await game.expect("pointer", dy=-player.POINTER_SPEED, down=False)
    pad.set(e.ABS_Y, 0)
    pad.set(e.BTN_A, 1)
    await game.expect("pointer", dy=0, down=True)


async def test_mashing_at_a_locked_party_does_not_shut_the_pads_out(evening, monkeypatch):
    first, late = await evening.plug(port="1.1"), await evening.plug(port="1.2")
    await evening.seat_of(first)
    evening.party.locked = True
    joins, join = [], evening.party.join
    monkeypatch.setattr(evening.party, "join", lambda *args: (joins.append(args), join(*args)))
    monkeypatch.setattr(player, "RETRY", 3600)
    for _ in range(30):
        late.tap()
        await asyncio.sleep(0.002)
    await until(lambda: joins)
    assert len(joins) == 1 and len(evening.party.seats.line) == 1


async def test_a_pad_that_was_removed_can_come_back(evening, monkeypatch):
    monkeypatch.setattr(player, "RETRY", 0)
    pad = await evening.plug()
    await evening.seat_of(pad)
    evening.shelf.peer.send({"t": "party", "do": "remove", "seat": 1})
    await evening.shelf.expect("leave", reason="kicked")
    assert await evening.seat_of(pad) == 1


async def test_keyboards_are_left_alone_and_a_pad_is_opened_once_udev_allows(evening, caplog):
    keyboard, pad = evening.ports.plug("keyboard"), evening.ports.plug()
    pad.is_readable = False
    await until(lambda: "Permission denied" in caplog.text)
    await asyncio.sleep(0.02)  # the clock of file stamps is coarse
    pad.is_readable = True
    os.utime(pad.node)
    await until(lambda: pad.is_grabbed)
    assert (keyboard.times_opened, keyboard.is_grabbed) == (1, False)


@pytest.mark.parametrize("usb_pads", [True, False])
async def test_either_the_server_or_the_local_launcher_has_the_pads(power_on, ports, usb_pads):
    pad = ports.plug()
    async with power_on(usb_pads) as evening:
        assert await (await evening.client.get("/api/usb-pads")).json() is usb_pads
        await until(lambda: pad.is_grabbed is usb_pads)
    assert pad.times_opened == usb_pads

import asyncio
from types import SimpleNamespace

import pytest
from aiohttp.test_utils import TestClient, TestServer

from appliance import health
from appliance.server.app import make_app
from appliance.server.box import Box
from appliance.server.options import Options
from appliance.store import Store
from tests.support.pi import sensors, write_files


@pytest.fixture
def watch(tmp_path, monkeypatch):
    monkeypatch.setattr(health, "SYS", tmp_path)
    return health.Watch(tmp_path)


def test_a_short_dip_or_peak_stays_long_enough_to_be_read(watch, tmp_path):
    sensors(tmp_path)
    assert watch.look(0) == ()
    sensors(tmp_path, low_voltage=True, degrees=81)
    watch.look(2)
    sensors(tmp_path)
    assert watch.look(60) == (health.LOW_VOLTAGE, health.HEAT)
    assert watch.look(2 + health.REMEMBER) == ()


def test_a_laptop_may_run_hot(watch, tmp_path):
    write_files(tmp_path / "class/thermal/thermal_zone0", {"type": "x86_pkg_temp", "temp": 95000})
    assert watch.look(0) == ()


def test_a_full_card(watch, monkeypatch):
    monkeypatch.setattr(health.shutil, "disk_usage", lambda folder: SimpleNamespace(free=4096))
    assert watch.look(0) == (health.CARD_FULL,)


async def test_the_server_tells_its_screens(watch, tmp_path, monkeypatch):
    monkeypatch.setattr(health, "LOOK_EVERY", 0.005)
    monkeypatch.setattr(health, "REMEMBER", 0.001)
    async with TestClient(TestServer(make_app(Box(Options(), Store(tmp_path))))) as client:
        for is_hot in (True, False):
            sensors(tmp_path, degrees=85 if is_hot else 50)
            while (health.HEAT.text in await (await client.get("/api/box")).text()) is not is_hot:
                await asyncio.sleep(0.005)

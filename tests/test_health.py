from types import SimpleNamespace

import pytest

from appliance import health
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

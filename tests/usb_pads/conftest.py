import pytest


@pytest.fixture
def ports(monkeypatch, tmp_path):
    pytest.importorskip("evdev", reason="evdev exists only on Linux")
    from tests.support.evdev_devices import Ports

    return Ports(monkeypatch, tmp_path / "input")

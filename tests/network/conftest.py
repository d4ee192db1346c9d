import pytest

from tests.network.lab import Lab


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    """A running hotspot, shared by a module's tests."""
    with Lab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab.boot()


@pytest.fixture
def phone(lab):
    return lab.phone().take_lease()


@pytest.fixture
def own_lab(tmp_path_factory):
    """A box that has not booted yet."""
    with Lab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab

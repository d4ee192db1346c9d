import pytest

from appliance.store import Store
from tests.support.world import Evening


@pytest.fixture
def evening():
    return Evening(Store(None))

import pytest

from tests.support.image.bench import Bench


@pytest.fixture(scope="package")
def guest(tmp_path_factory):
    with Bench(tmp_path_factory) as bench:
        card = bench.flash()
        card.set_ssh_key()
        yield bench.boot(card=card, radios=6, unhurried=True)

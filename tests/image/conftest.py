from contextlib import ExitStack

import pytest

from tests.support.image.card import EXTRAS, Card
from tests.support.image.guest import virt

running = []


def _bench(tmp_path_factory):
    """Flashes cards and boots them, and afterwards stops the guests and frees the cards' gigabytes."""

    class Bench:
        def flash(self):
            card = Card(tmp_path_factory.mktemp("card"))
            stack.callback(card.path.unlink)
            card.copy_in(*EXTRAS.iterdir())
            return card

        def power_on(self, card, *devices, machine=virt, **options):
            guest = machine(card, *devices, **options)
            running.append(guest)
            stack.callback(running.remove, guest)
            stack.callback(guest.pull_the_plug)
            return guest

        def boot(self, *devices, card=None, **options):
            return self.power_on(card or self.flash(), *devices, **options).wait_for_boot()

    with ExitStack() as stack:
        yield Bench()


@pytest.fixture
def bench(tmp_path_factory):
    yield from _bench(tmp_path_factory)


@pytest.fixture(scope="module")
def shared_bench(tmp_path_factory):
    yield from _bench(tmp_path_factory)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.failed:
        for guest in running:
            if guest.process.poll() is None:
                report.sections.append(("the guest's journal", guest.journal()))
    return report

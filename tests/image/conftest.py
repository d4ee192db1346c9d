from contextlib import suppress

import pytest

from tests.support.image.bench import Bench, running


@pytest.fixture
def bench(tmp_path_factory):
    with Bench(tmp_path_factory) as bench:
        yield bench


@pytest.fixture(scope="module")
def shared_bench(tmp_path_factory):
    with Bench(tmp_path_factory) as bench:
        yield bench


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.failed:
        for guest in running:
            if guest.process.poll() is None:
                with suppress(OSError, AssertionError):  # it may be the guest's shell that failed
                    report.sections.append(("the guest's journal", guest.journal()))
    return report

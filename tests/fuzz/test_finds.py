"""What fuzzing starts from, and what it has found."""

import pytest

from tests.fuzz import targets

FINDS = []


@pytest.mark.parametrize("target", targets.SEEDS)
def test_the_seeds_break_nothing(target):
    for seed in targets.SEEDS[target]:
        target(seed)


@pytest.mark.parametrize(("target", "data"), FINDS)
def test_what_once_crashed_no_longer_does(target, data):
    target(data)

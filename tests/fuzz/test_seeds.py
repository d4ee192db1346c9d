"""Keeps the fuzzers' targets working. Add what `make fuzz` finds to a target's seeds."""

import pytest

from tests.fuzz import targets


@pytest.mark.parametrize("target", targets.SEEDS)
def test_the_seeds_break_nothing(target):
    for seed in targets.SEEDS[target]:
        target(seed)

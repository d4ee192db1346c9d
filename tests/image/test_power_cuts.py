"""The power goes, and the box comes back with all that it acknowledged."""

import os
import random

import pytest

from tests.support.image import chores
from tests.support.image.trial import Trial

pytestmark = [pytest.mark.image, pytest.mark.timeout(0)]  # each wait has a limit of its own

SEED = os.environ.get("POWER_CUTS_SEED", "1")


def test_three_cuts(bench):
    Trial(bench, SEED).run(["first boot", "upload", "restore"])


@pytest.mark.power_cuts
@pytest.mark.parametrize("card", range(1, 11))
def test_ten_cuts(bench, card):
    kinds = ["upload"] * 3 + ["restore"] * 3 + ["settings"] * 2
    random.Random(f"{SEED} {card}").shuffle(kinds)
    Trial(bench, f"{SEED} {card}").run(["first boot", "resumed boot", *kinds])


@pytest.mark.slow
def test_a_box_that_does_not_flush_the_card_is_caught(bench):
    trial = Trial(bench, SEED)
    trial.power_on()
    owner, held = trial.check()
    # Told that the card has no cache, Linux still hands it all that is synced, but sends no flush.
    trial.guest.run("sync; echo write through >/sys/block/vda/queue/write_cache")
    chore = chores.upload(trial.chance, held)
    chore.ask(owner)
    trial.allowed = [chore.after]
    trial.pull_the_plug(0)
    trial.power_on()
    with pytest.raises(AssertionError, match=r"lost, or there in part: .*games/"):
        trial.check()

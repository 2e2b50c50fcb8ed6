"""Seeded random evenings with a referee and two players. `EVENING_SEEDS=FIRST-LAST` plays other seeds.

`evenings/steps.py` has what the table may do, and `evenings/checks.py` what has to hold after each step.
"""

import os

import pytest

from tests.foundry.evenings.checks import Checks
from tests.foundry.evenings.steps import Evening, world

STEPS = 30


def seeds():
    first, _, last = os.environ.get("EVENING_SEEDS", "1-2").partition("-")
    return range(int(first), int(last or first) + 1)


@pytest.mark.parametrize("seed", seeds())
def test_a_random_evening_stays_right_after_every_step(new_table, seed):
    evening = Evening(new_table(world()), seed)
    checks = Checks(evening)
    for step in evening.play(STEPS):
        print(step)
        checks.after(step)

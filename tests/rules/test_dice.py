import os
import subprocess
import sys
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.seeded import seeded
from tussle.rules import Dice, DiceNeeded, InvalidInput, Roller, parse_dice, parse_hit_dice


@pytest.mark.parametrize(
    ("written", "dice"),
    [
        ("1d8+1", Dice((8,), 1)),
        (" D6 ", Dice((6,))),
        ("2d4 + 1d6 − 1", Dice((4, 4, 6), -1)),
        ("d%", Dice((100,))),
        (3, Dice((), 3)),
    ],
)
def test_dice_are_read_as_people_write_them(written, dice):
    assert parse_dice(written) == dice


@pytest.mark.parametrize(
    "written", ["", "d", "1d", "0d6", "1d0", "101d6", "1d1001", "1d6-1d4", "1d6+", "1 6", "٣d6", 1.5]
)
def test_anything_else_is_not_dice(written):
    with pytest.raises(InvalidInput):
        parse_dice(written)


@seeded(400)
@given(st.text("0123456789dD%+-− \t", max_size=12) | st.text(max_size=70))
def test_any_text_is_turned_away_or_gives_dice_that_roll_and_read_back(written):
    try:
        dice = parse_dice(written)
    except InvalidInput:
        return
    assert parse_dice(str(dice)) == dice
    assert len(dice.sides) <= dice.roll()[1] - dice.bonus <= sum(dice.sides)


@pytest.mark.parametrize(
    ("written", "number"),
    [("3+1", 3), ("1-1", 1), ("1/2", 0.5), ("½", 0.5), ("4d8+1", 4), ("9**", 9), ("d8", 1), ("HD 2", 2), (2.5, 2.5)],
)
def test_c3_hit_dice_are_the_leading_number(written, number):
    assert parse_hit_dice(written) == number


@pytest.mark.parametrize("written", ["", "many", "1/0", "-1", -1, 1001, True, float("nan"), float("inf"), None])
def test_anything_else_is_not_hit_dice(written):
    with pytest.raises(InvalidInput):
        parse_hit_dice(written)


@seeded(400)
@given(st.text("0123456789d/.,+-*½ ", max_size=10) | st.text(max_size=70) | st.floats())
def test_anything_is_turned_away_or_gives_hit_dice_in_range(written):
    try:
        number = parse_hit_dice(written)
    except InvalidInput:
        return
    assert 0 <= number <= 1000


def test_a_supplied_entry_serves_the_next_roll_of_that_combatant_and_purpose():
    entries = [("bo", "attack", 1), ("ada", "damage", 2), ("ada", "attack", 3), ("ada", "attack", 4)]
    roller = Roller([{"by": by, "for": purpose, "faces": [face]} for by, purpose, face in entries])
    first, second, third = (roller.faces("ada", "attack", (20,)) for _ in range(3))
    assert (first, second, third[1]) == (((3,), True), ((4,), True), False)


@pytest.mark.parametrize("faces", [[], [0], [7], [1, 1]])
def test_supplied_faces_have_to_fit_the_roll(faces):
    with pytest.raises(InvalidInput) as raised:
        Roller([{"by": "ada", "for": "effect", "faces": faces}]).faces("ada", "effect", (6,))
    assert raised.value.path == ("dice", 0, "faces")


def test_whoever_rolls_physical_dice_is_asked_for_them():
    roller = Roller(physical=["ada"])
    assert roller.faces("bo", "binding", (1,)) == ((1,), False)
    with pytest.raises(DiceNeeded) as raised:
        roller.faces("ada", "binding", (6, 6))
    assert (raised.value.by, raised.value.purpose, raised.value.sides) == ("ada", "binding", (6, 6))


def test_a_seed_repeats_the_rolls_and_the_faces_are_even():
    first, second = (Roller(seed=7).faces("ada", "attack", (20,) * 20_000)[0] for _ in range(2))
    counts = Counter(first)
    assert (first, sorted(counts)) == (second, list(range(1, 21)))
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 43.8  # Chi-squared at p = 0.001.


def test_the_systems_dice_are_even_too():
    counts = Counter(Dice((20,) * 20_000).roll()[0])
    assert sorted(counts) == list(range(1, 21))
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 90  # By chance, under once in 10^10 runs.


@pytest.mark.skipif(not hasattr(os, "fork"), reason="This system cannot fork.")
def test_a_forked_process_rolls_its_own_dice():
    program = """
import os
from tussle.rules import parse_dice
dice = parse_dice("30d20")
dice.roll()
if os.fork():
    os.wait()
print(dice.roll()[0])
"""
    output = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True).stdout
    child, parent = output.splitlines()
    assert child != parent

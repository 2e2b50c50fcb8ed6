"""Hit Dice on a sheet, where the field is often a formula for hit points."""

import re

from tussle.readers.systems.formula import evaluate
from tussle.readers.systems.number import Number, guess
from tussle.rules import notation
from tussle.rules.limits import NOTATION_LENGTH
from tussle.rules.notation import HALF

_AVERAGE_DIE = 4.5


def read_hit_dice(written: object, max_hit_points: Number | None = None) -> Number | None:
    """Read the field as notation, unless it holds hit points or a rolled number of dice. Those give a guess."""
    text = str(written)[:100].strip().lower() if isinstance(written, str | int | float) else ""
    if points := re.fullmatch(r"([0-9]{1,4}) ?hp", text):
        return hit_dice_for(int(points[1]))
    if max_hit_points and max_hit_points.value > 0 and text == f"{max_hit_points.value:g}":
        return hit_dice_for(max_hit_points.value)  # As a formula, `1` is one hit point and not one die.
    if rolled := re.match(r"\((.+)\) ?d[0-9]", text):
        count = evaluate(rolled[1])
        return count and guess(int(count.value))
    found = notation.read_hit_dice(text[:NOTATION_LENGTH])
    return found and Number(*found)


def hit_dice_for(hit_points: float) -> Number:
    return guess(max(HALF, round(hit_points / _AVERAGE_DIE)))

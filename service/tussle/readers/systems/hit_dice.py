"""Hit Dice from what sheets hold for them, which is mostly a formula for hit points."""

import re

from tussle.readers.systems.figure import Figure, guess
from tussle.readers.systems.formula import evaluate, plain_signs

HALF = 0.5
_AVERAGE_DIE = 4.5
_NUMBER = r"(\d{1,4})"
_PIPS = r"(?:[+-]\d+(?:d\d+)?(?:hp)?)"
_DICE = re.compile(rf"{_NUMBER}?d{_NUMBER}(?:hp)?(/2)?({_PIPS}*)")
_COUNT = re.compile(rf"{_NUMBER}(hd)?({_PIPS}*)")
_FRACTION = re.compile(r"1/([2-9])(?:hd)?|½")
_ROLLED_COUNT = re.compile(r"\((.+)\)d\d+")


def read_hit_dice(written: object, max_hit_points: Figure | None = None) -> Figure | None:
    """`4d8+1`, `4+1` and `4hd` are 4; one d4 and `1d8/2` are a half. Anything doubtful is a guess."""
    text = (
        re.sub(r"[\s*]", "", plain_signs(str(written)[:100]).lower()) if isinstance(written, str | int | float) else ""
    )
    if dice := _DICE.fullmatch(text):
        return _of_dice(int(dice[1] or 1), int(dice[2]), halved=bool(dice[3]), pips=dice[4])
    if count := _COUNT.fullmatch(text):
        return Figure(int(count[1])) if count[2] or count[3] else _of_bare_number(int(count[1]), max_hit_points)
    if fraction := _FRACTION.fullmatch(text):
        return Figure(1 / int(fraction[1] or 2))
    return _of_oddity(text)


def hit_dice_for(hit_points: float) -> Figure:
    return guess(max(HALF, round(hit_points / _AVERAGE_DIE)))


def _of_dice(count: int, sides: int, *, halved: bool, pips: str) -> Figure:
    if halved:
        return Figure(count / 2)
    if count != 1 or sides >= 8:
        return Figure(count)
    if sides == 4 and not pips:
        return Figure(HALF)
    average = evaluate(f"1d{sides}{pips}")
    return guess(HALF if average and average.value < 3.5 else 1)


def _of_bare_number(number: int, max_hit_points: Figure | None) -> Figure:
    """As a formula, `1` is one hit point; but some sheets mean so many dice. The hit points tell which."""
    is_hit_points = number > 0 and max_hit_points is not None and max_hit_points.value == number
    return hit_dice_for(number) if is_hit_points else Figure(number)


def _of_oddity(text: str) -> Figure | None:
    if re.fullmatch(r"\d?\.\d{1,3}|\d{1,3}\.0", text):
        return Figure(float(text))
    if points := re.fullmatch(rf"{_NUMBER}hp", text):
        return hit_dice_for(int(points[1]))
    rolled = _ROLLED_COUNT.match(text)
    leading = re.match(r"\d*", text)
    count = evaluate(rolled[1] if rolled else leading and leading[0])
    return count and guess(int(count.value))

"""Reading what most sheets have: ability scores and their modifiers, Hit Dice, armour class and attack bonus."""

import re
from bisect import bisect_right
from collections.abc import Callable

from tussle.readers.guesses.combat import hit_dice_for
from tussle.readers.systems.actor import Document
from tussle.readers.systems.number import Number, evaluate, guess
from tussle.rules import notation
from tussle.rules.limits import NOTATION_LENGTH
from tussle.rules.notation import DESCENDING_BASE

SCORES = ("strength", "dexterity", "constitution")
Lookup = Callable[[float], float]


def stepped(lowest: int, *steps: int) -> Lookup:
    """Make a lookup that starts at `lowest` and rises by one at each of the given scores."""
    return lambda score: lowest + bisect_right(steps, score)


classic_modifier = stepped(-3, 4, 6, 9, 13, 16, 18)


def d20_modifier(score: float) -> float:
    return (score - 10) // 2


def filled_in(score: Number | None) -> Number | None:
    """A new sheet has scores of 0, which mean that nobody has filled them in."""
    return score if score and score.value > 0 else None


def read_scores(
    actor: Document, pattern: str, keys: tuple[str, str, str] = ("str", "dex", "con")
) -> dict[str, Number | None]:
    return {name: filled_in(actor.number(pattern.format(key))) for name, key in zip(SCORES, keys, strict=True)}


def score_paths(*patterns: str, keys: tuple[str, ...] = ("str", "dex", "con")) -> list[str]:
    return [pattern.format(key) for pattern in patterns for key in keys]


def modifier(score: Number | None, lookup: Lookup) -> Number:
    return score.apply(lookup) if score else guess(0)


def read_hit_dice(written: object, max_hit_points: Number | None = None) -> Number | None:
    """Read the field as notation, unless it holds hit points or a rolled number of dice. Those give a guess."""
    text = str(written)[:100].strip().lower() if isinstance(written, str | int | float) else ""
    if points := re.fullmatch(r"([0-9]{1,4}) ?hp", text):
        return guess(hit_dice_for(int(points[1])))
    if max_hit_points and max_hit_points.value > 0 and text == f"{max_hit_points.value:g}":
        return guess(hit_dice_for(max_hit_points.value))  # As a formula, `1` is one hit point and not one die.
    if rolled := re.match(r"\((.+)\) ?d[0-9]", text):
        count = evaluate(rolled[1])
        return count and guess(int(count.value))
    found = notation.read_hit_dice(text[:NOTATION_LENGTH])
    return found and Number(*found)


def ascending_of(ascending: Number | None, descending: Number | None, world_ascends: object) -> Number | None:
    """The two forms can disagree. The world's setting says which is in use, but an exported file lacks it."""
    converted = descending and DESCENDING_BASE - descending
    if ascending is None or converted is None:
        only = ascending or converted
        return only and only.as_guess(world_ascends is (ascending is None))  # The world uses the missing form.
    if ascending.value == 0 and converted.value == DESCENDING_BASE:
        return None  # Both are 0, as on a new sheet.
    if isinstance(world_ascends, bool):
        return ascending if world_ascends else converted
    return (ascending if ascending.value else converted).as_guess(ascending.value != converted.value)

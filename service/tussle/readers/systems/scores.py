"""Ability scores and the tables that turn them into modifiers."""

from bisect import bisect_right
from collections.abc import Callable

from tussle.readers.systems.actor import Document
from tussle.readers.systems.number import Number, guess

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

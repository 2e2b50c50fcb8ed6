"""Counting the ways in which dice can fall."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from tussle.odds import limits
from tussle.rules import Dice

Faces = tuple[int, ...]


class Total(NamedTuple):
    """One total of some dice: an example of faces that make it, and the number of ways to roll it."""

    faces: Faces
    ways: int


@lru_cache(maxsize=64)
def totals_of(sides: tuple[int, ...]) -> tuple[Total, ...]:
    """Every total that these dice can make, lowest first."""
    if (totals := sum(sides) - len(sides) + 1) > limits.TOTALS:
        raise limits.TooLarge(f"{Dice(sides)} has {totals:,} totals. The limit for odds is {limits.TOTALS}.")
    ways = Counter({0: 1})
    for die in sides:
        before, ways = ways, Counter()
        for total, count in before.items():
            for face in range(1, die + 1):
                ways[total + face] += count
    return tuple(Total(_faces_for(sides, total), ways[total]) for total in sorted(ways))


def _faces_for(sides: tuple[int, ...], total: int) -> Faces:
    spare, faces = total - len(sides), []
    for die in sides:
        faces.append(min(die, 1 + spare))
        spare -= faces[-1] - 1
    return tuple(faces)

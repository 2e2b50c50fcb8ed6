"""One wrestler's Binding against his Strength, and where a round's dice can move it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from tussle.odds.counting import Faces, Fall, falls
from tussle.odds.scenario import Strengths
from tussle.rules.modifiers import AmountRoll

_NO_ROLL = ((0, Fall((), 1)),)


class Mark(NamedTuple):
    """His Binding, and the least and the most that his Strength can be, given all that has happened so far.

    For a known Strength the two are equal. For an unrolled one they close in, so that one pass covers every roll.
    """

    binding: int
    least: int
    most: int


class Sight(NamedTuple):
    """All that the rules ask about a wrestler's Binding at the end of a round."""

    overwhelmed: bool
    gained_any: bool
    shed_all: bool


class Example(NamedTuple):
    """One way to come to a sight, for the engine to play out."""

    before: int
    after: Mark
    added: Faces
    shed: Faces


@dataclass(slots=True)
class Move:
    """From one mark to all those with the same sight. `weight` sums their ways, with those of their Strengths."""

    example: Example
    ways: dict[int, int]
    weight: int = 0


class Gauge:
    """Marks go by number, since they are the keys of every inner loop."""

    def __init__(self, strengths: Strengths) -> None:
        self._strengths = strengths
        self._numbers: dict[Mark, int] = {}
        self._moves: dict[tuple[AmountRoll | None, AmountRoll | None], dict[int, dict[Sight, Move]]] = {}
        self.marks: list[Mark] = []
        self.weights: list[int] = []  # The ways to roll a Strength that fits each mark.
        self.all_ways = sum(strengths.values())

    def starts(self, binding: int) -> list[int]:
        return [self._number(mark) for mark in _split(binding, min(self._strengths), max(self._strengths))]

    def moves(
        self, numbers: Iterable[int], added: AmountRoll | None, shed: AmountRoll | None
    ) -> dict[Sight, dict[int, Move]]:
        """For each sight, the moves to it from these marks, when one roll is added and then another is shed."""
        known = self._moves.setdefault((added, shed), {})
        by_sight: dict[Sight, dict[int, Move]] = {}
        for number in numbers:
            if number not in known:
                known[number] = self._moves_from(self.marks[number], added, shed)
            for sight, move in known[number].items():
                by_sight.setdefault(sight, {})[number] = move
        return by_sight

    def _moves_from(self, mark: Mark, added: AmountRoll | None, shed: AmountRoll | None) -> dict[Sight, Move]:
        moves: dict[Sight, Move] = {}
        losses = _amounts(shed)
        for gain, adding in _amounts(added):
            for loss, shedding in losses:
                binding, ways = max(0, mark.binding + gain - loss), adding.ways * shedding.ways
                for after in _split(binding, mark.least, mark.most):
                    sight = Sight(binding > after.most, gain > 0, shed is not None and not binding)
                    if sight not in moves:
                        moves[sight] = Move(Example(mark.binding, after, adding.faces, shedding.faces), {})
                    self._extend(moves[sight], self._number(after), ways)
        return moves

    def _extend(self, move: Move, number: int, ways: int) -> None:
        move.ways[number] = move.ways.get(number, 0) + ways
        move.weight += ways * self.weights[number]

    def _number(self, mark: Mark) -> int:
        if mark not in self._numbers:
            self._numbers[mark] = len(self.marks)
            self.marks.append(mark)
            self.weights.append(sum(self._strengths[score] for score in range(mark.least, mark.most + 1)))
        return self._numbers[mark]


def _split(binding: int, least: int, most: int) -> tuple[Mark, ...]:
    if least < binding <= most:
        return Mark(binding, binding, most), Mark(binding, least, binding - 1)
    return (Mark(binding, least, most),)


def _amounts(roll: AmountRoll | None) -> Iterable[tuple[int, Fall]]:
    return _NO_ROLL if roll is None else [(roll.total(sum(fall.faces)), fall) for fall in falls(roll.dice.sides)]

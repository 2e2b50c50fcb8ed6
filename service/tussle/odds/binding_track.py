"""One wrestler's Binding against their Strength, and where a round's dice can move it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from tussle.odds.counting import Faces, Total, totals_of
from tussle.odds.scenario import Strengths
from tussle.rules.modifiers import AmountRoll

_NO_ROLL = ((0, Total((), 1)),)


class State(NamedTuple):
    """A wrestler's Binding, and the least and the most that their Strength can be, given the rounds so far.

    For a known Strength the two are equal. For an unrolled one the range narrows, so one pass covers every roll.
    """

    binding: int
    least: int
    most: int


class Effect(NamedTuple):
    """All that the rules ask about a wrestler's Binding at the end of a round."""

    overwhelmed: bool
    gained_any: bool
    shed_all: bool


class Example(NamedTuple):
    """One set of dice that has a given effect, for the engine to play out."""

    before: int
    after: State
    added: Faces
    shed: Faces


@dataclass(slots=True)
class Move:
    """The ways from one state to each next state with the same effect. `weight` also counts the Strength rolls."""

    example: Example
    ways: dict[int, int]
    weight: int = 0


class BindingTrack:
    """States are numbered, because integers are the fastest keys for the inner loops."""

    def __init__(self, strengths: Strengths) -> None:
        self._strengths = strengths
        self._numbers: dict[State, int] = {}
        self._moves: dict[tuple[AmountRoll | None, AmountRoll | None], dict[int, dict[Effect, Move]]] = {}
        self.states: list[State] = []
        self.weights: list[int] = []  # The ways to roll a Strength that fits each state.
        self.all_ways = sum(strengths.values())

    def starts(self, binding: int) -> list[int]:
        return [self._number(state) for state in _split(binding, min(self._strengths), max(self._strengths))]

    def moves(
        self, numbers: Iterable[int], added: AmountRoll | None, shed: AmountRoll | None
    ) -> dict[Effect, dict[int, Move]]:
        """For each effect, the moves to it from these states, when one roll is added and then another is shed."""
        known = self._moves.setdefault((added, shed), {})
        by_effect: dict[Effect, dict[int, Move]] = {}
        for number in numbers:
            if number not in known:
                known[number] = self._moves_from(self.states[number], added, shed)
            for effect, move in known[number].items():
                by_effect.setdefault(effect, {})[number] = move
        return by_effect

    def _moves_from(self, state: State, added: AmountRoll | None, shed: AmountRoll | None) -> dict[Effect, Move]:
        moves: dict[Effect, Move] = {}
        losses = _amounts(shed)
        for gain, adding in _amounts(added):
            for loss, shedding in losses:
                binding, ways = max(0, state.binding + gain - loss), adding.ways * shedding.ways
                for after in _split(binding, state.least, state.most):
                    effect = Effect(binding > after.most, gain > 0, shed is not None and not binding)
                    if effect not in moves:
                        moves[effect] = Move(Example(state.binding, after, adding.faces, shedding.faces), {})
                    self._extend(moves[effect], self._number(after), ways)
        return moves

    def _extend(self, move: Move, number: int, ways: int) -> None:
        move.ways[number] = move.ways.get(number, 0) + ways
        move.weight += ways * self.weights[number]

    def _number(self, state: State) -> int:
        if state not in self._numbers:
            self._numbers[state] = len(self.states)
            self.states.append(state)
            self.weights.append(sum(self._strengths[score] for score in range(state.least, state.most + 1)))
        return self._numbers[state]


def _split(binding: int, least: int, most: int) -> tuple[State, ...]:
    if least < binding <= most:
        return State(binding, binding, most), State(binding, least, binding - 1)
    return (State(binding, least, most),)


def _amounts(roll: AmountRoll | None) -> Iterable[tuple[int, Total]]:
    return _NO_ROLL if roll is None else [(roll.total(sum(total.faces)), total) for total in totals_of(roll.dice.sides)]

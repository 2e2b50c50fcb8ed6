"""A number that remembers whether it was read or guessed, through every sum that it enters."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    value: float
    sure: bool = True

    def __add__(self, other: "Figure | int") -> "Figure":
        other = _figure(other)
        return Figure(self.value + other.value, self.sure and other.sure)

    def __neg__(self) -> "Figure":
        return Figure(-self.value, self.sure)

    def __sub__(self, other: "Figure | int") -> "Figure":
        return self + -_figure(other)

    def __rsub__(self, other: int) -> "Figure":
        return -self + other

    def through(self, table: Callable[[float], float]) -> "Figure":
        return Figure(table(self.value), self.sure)

    def doubted(self, when: bool = True) -> "Figure":
        return Figure(self.value, self.sure and not when)


ZERO = Figure(0)


def guess(value: float) -> Figure:
    return Figure(value, sure=False)


def total(figures: Iterable[Figure]) -> Figure:
    return sum(figures, ZERO)


def highest(*figures: Figure) -> Figure:
    return Figure(max(figure.value for figure in figures), all(figure.sure for figure in figures))


def lowest(*figures: Figure) -> Figure:
    return -highest(*(-figure for figure in figures))


def _figure(term: Figure | int) -> Figure:
    return term if isinstance(term, Figure) else Figure(term)

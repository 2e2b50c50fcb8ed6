"""A number that was either read or guessed. Any result calculated from a guess is a guess."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Number:
    value: float
    sure: bool = True

    def __add__(self, other: "Number | int") -> "Number":
        other = _number(other)
        return Number(self.value + other.value, self.sure and other.sure)

    def __neg__(self) -> "Number":
        return Number(-self.value, self.sure)

    def __sub__(self, other: "Number | int") -> "Number":
        return self + -_number(other)

    def __rsub__(self, other: int) -> "Number":
        return -self + other

    def apply(self, lookup: Callable[[float], float]) -> "Number":
        return Number(lookup(self.value), self.sure)

    def as_guess(self, when: bool = True) -> "Number":
        return Number(self.value, self.sure and not when)


ZERO = Number(0)


def guess(value: float) -> Number:
    return Number(value, sure=False)


def total(numbers: Iterable[Number]) -> Number:
    return sum(numbers, ZERO)


def highest(*numbers: Number) -> Number:
    return Number(max(number.value for number in numbers), all(number.sure for number in numbers))


def lowest(*numbers: Number) -> Number:
    return -highest(*(-number for number in numbers))


def _number(term: Number | int) -> Number:
    return term if isinstance(term, Number) else Number(term)

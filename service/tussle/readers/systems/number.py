"""A number that was read or guessed from a sheet's field, which may be 3, "+3", "13 + @abilities.dex.mod" or "+d7+1".

Any result calculated from a guess is a guess.
"""

import ast
import math
import operator
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from types import MappingProxyType

from tussle.rules.notation import plain_signs

References = Mapping[str, "Number"]
NO_REFERENCES: References = MappingProxyType({})

_LONGEST = 200
_LARGEST = 1e6
_REFERENCE = re.compile(r"@([\w.]+)")
_DICE = re.compile(r"(?<![a-z])(\d*)d(\d+)")
_ARITHMETIC = re.compile(r"(?:[0-9.+\-*/(), ]|(?<![0-9.])(?:min|max|floor|ceil)\()+")
_LEADING = re.compile(r"[+-]?\d{1,6}")
_OPERATORS: dict[type[ast.AST], Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
}
_FUNCTIONS: dict[str, Callable[..., float]] = {"min": min, "max": max, "floor": math.floor, "ceil": math.ceil}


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


def evaluate(field: object, references: References = NO_REFERENCES) -> Number | None:
    """Dice count as their average and an unknown reference as 0; either makes the result a guess."""
    if isinstance(field, str):
        text = plain_signs(field).strip()[:_LONGEST]
        return _formula(text, references) or _leading_number(text)
    if isinstance(field, int | float) and not isinstance(field, bool) and abs(field) <= _LARGEST:
        return Number(field)
    return None


def _formula(text: str, references: References) -> Number | None:
    named = {name: references.get(name, guess(0)) for name in _REFERENCE.findall(text)}
    filled = _REFERENCE.sub(lambda match: f"({named[match[1]].value})", text).lower()
    arithmetic, dice = _DICE.subn(_average, filled)
    result = evaluate(_calculate(arithmetic))
    return result and result.as_guess(dice > 0 or not all(number.sure for number in named.values()))


def _average(dice: re.Match[str]) -> str:
    return f"({int(dice[1] or 1)} * {int(dice[2]) + 1} / 2)"


def _calculate(arithmetic: str) -> float | None:
    if not _ARITHMETIC.fullmatch(arithmetic):
        return None
    try:
        return _walk(ast.parse(arithmetic, mode="eval").body)
    except (SyntaxError, ValueError, TypeError, LookupError, ArithmeticError, RecursionError):
        return None


def _walk(node: ast.expr) -> float:
    match node:
        case ast.Constant(value=int() | float() as number):
            return number
        case ast.UnaryOp(op=sign, operand=operand):
            return _OPERATORS[type(sign)](_walk(operand))
        case ast.BinOp(left=left, op=sign, right=right):
            return _OPERATORS[type(sign)](_walk(left), _walk(right))
        case ast.Call(func=ast.Name(id=name), args=arguments):
            return _FUNCTIONS[name](*map(_walk, arguments))
    raise ValueError("not arithmetic")


def _leading_number(text: str) -> Number | None:
    """A note after the number, as in "15 (13 without a shield)", may change its meaning."""
    number = _LEADING.match(text)
    return guess(int(number[0])) if number else None

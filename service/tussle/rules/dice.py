"""Dice notation, and where the faces come from."""

import os
import random
import re
from collections import deque
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import Any, Protocol

from tussle.rules import limits
from tussle.rules.errors import DiceNeeded, InvalidInput, require_choice, require_type

PURPOSES = ("attack", "damage", "binding", "effect", "stray", "touch", "strength", "psionic")

_TERM = re.compile(r" *([+-]) *(?:([0-9]*) *d *([0-9]+|%)|([0-9]+)) *")
_DASHES = str.maketrans("−–—", "---")


class _SystemRandom(random.SystemRandom):
    """The system's randomness, fetched a block at a time: a call for each die is most of a roll's cost."""

    def __init__(self) -> None:
        super().__init__()
        self._block: list[int] = []
        if hasattr(os, "register_at_fork"):  # Or two processes would roll the same dice.
            os.register_at_fork(after_in_child=self._block.clear)

    def random(self) -> float:
        while True:
            try:
                return (self._block.pop() >> 11) * 2.0**-53  # `pop` is atomic, so no two threads share a number.
            except IndexError:
                self._block.extend(memoryview(self.randbytes(4096)).cast("Q"))


_SYSTEM_RANDOM = _SystemRandom()


@dataclass(frozen=True, slots=True)
class Dice:
    """The sum of one die for each entry of `sides`, plus `bonus`."""

    sides: tuple[int, ...]
    bonus: int = 0

    def roll(self, generator: random.Random = _SYSTEM_RANDOM) -> tuple[tuple[int, ...], int]:
        """Return the faces and their total."""
        faces = _throw(self.sides, generator)
        return faces, sum(faces) + self.bonus

    def __str__(self) -> str:
        dice = "+".join(f"{len(list(run))}d{sides}" for sides, run in groupby(self.sides))
        if not dice:
            return str(self.bonus)
        return f"{dice}{self.bonus:+d}" if self.bonus else dice


def parse_dice(notation: str | int) -> Dice:
    """Read dice as people write them: `1d8+1`, `D6`, `2d4 + 1d6 - 1`, `d%` or a bare number."""
    if isinstance(notation, bool) or not isinstance(notation, str | int):
        raise InvalidInput('Give dice as text, such as "1d8+1".')
    if len(text := str(notation)) > limits.NOTATION_LENGTH:
        raise InvalidInput(f"Dice can be at most {limits.NOTATION_LENGTH} characters long.")
    return _parse(text)


@lru_cache(maxsize=512)
def _parse(notation: str) -> Dice:
    text = " ".join(notation.lower().translate(_DASHES).split())
    text = text if text.startswith(("+", "-")) else f"+{text}"
    sides: list[int] = []
    bonus = place = 0
    while place < len(text):
        term = _TERM.match(text, place)
        if term is None or (term[1] == "-" and term[3]):
            raise InvalidInput(f'"{notation}" is not a sum of dice and numbers, such as "1d8+1".')
        if term[3]:
            sides += _dice_of_term(int(term[2] or 1), 100 if term[3] == "%" else int(term[3]), len(sides))
        else:
            bonus += int(term[1] + term[4])
        place = term.end()
    if abs(bonus) > limits.SCORE:
        raise InvalidInput(f"The number added to dice can be at most {limits.SCORE}.")
    return Dice(tuple(sides), bonus)


def _dice_of_term(count: int, sides: int, so_far: int) -> list[int]:
    if not 1 <= count <= limits.DICE - so_far:
        raise InvalidInput(f"Roll from 1 to {limits.DICE} dice.")
    if not 1 <= sides <= limits.DIE_SIDES:
        raise InvalidInput(f"A die has from 1 to {limits.DIE_SIDES} sides.")
    return [sides] * count


def _throw(sides: tuple[int, ...], generator: random.Random) -> tuple[int, ...]:
    draw = generator.random  # Twice as quick as randint, and biased by less than one part in 10^12.
    return tuple([int(draw() * each) + 1 for each in sides])


class DiceSource(Protocol):
    def faces(self, by: str, purpose: str, sides: tuple[int, ...]) -> tuple[tuple[int, ...], bool]:
        """Return one face for each die, and whether the caller supplied them."""


def _check_supplied(entry: Mapping[str, Any], *path: str | int) -> None:
    require_type(entry, Mapping, *path)
    require_type(entry.get("by"), str, *path, "by")
    require_choice(entry.get("for"), PURPOSES, "a purpose of a roll", *path, "for")
    require_type(entry.get("faces"), list, *path, "faces")
    if not all(type(face) is int for face in entry["faces"]):
        raise InvalidInput("Give each face as a whole number.", *path, "faces")


class Roller:
    """Rolls every die, except those supplied as `{"by": …, "for": …, "faces": […]}`.

    A `seed` makes the rolls repeatable. The combatants in `physical` have to supply all of theirs.
    """

    def __init__(
        self, supplied: Iterable[Mapping[str, Any]] = (), *, seed: int | None = None, physical: Collection[str] = ()
    ) -> None:
        self._generator = _SYSTEM_RANDOM if seed is None else random.Random(seed)
        self._physical = physical
        self._waiting: dict[tuple[str, str], deque[tuple[int, tuple[int, ...]]]] = {}
        require_type(supplied, Iterable, "dice")
        for index, entry in enumerate(supplied):
            _check_supplied(entry, "dice", index)
            self._waiting.setdefault((entry["by"], entry["for"]), deque()).append((index, tuple(entry["faces"])))

    def faces(self, by: str, purpose: str, sides: tuple[int, ...]) -> tuple[tuple[int, ...], bool]:
        if waiting := self._waiting.get((by, purpose)):
            index, faces = waiting.popleft()
            if len(faces) != len(sides) or not all(1 <= face <= most for face, most in zip(faces, sides, strict=True)):
                message = f"The {purpose} roll is {Dice(sides)}, and the faces {list(faces)} do not fit it."
                raise InvalidInput(message, "dice", index, "faces")
            return faces, True
        if by in self._physical:
            raise DiceNeeded(by, purpose, sides)
        return _throw(sides, self._generator), False

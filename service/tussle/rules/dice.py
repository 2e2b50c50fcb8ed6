"""Where the faces of dice come from."""

import random
from collections import deque
from collections.abc import Collection, Iterable, Mapping
from typing import Any, Protocol

from tussle.rules.errors import DiceNeeded, InvalidInput, require_choice, require_type
from tussle.rules.notation import SYSTEM_RANDOM, Dice

PURPOSES = ("attack", "damage", "binding", "effect", "stray", "touch", "strength", "psionic")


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
        self._generator = SYSTEM_RANDOM if seed is None else random.Random(seed)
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
        return Dice(sides).roll(self._generator)[0], False

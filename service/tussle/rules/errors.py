"""The ways in which an action can fail to happen. None of them changes the encounter."""

from collections.abc import Callable, Collection, Iterable, Mapping
from difflib import get_close_matches

_TYPE_WORDS = {str: "text", bool: "true or false", int: "a whole number", Mapping: "an object"}


class RulesError(Exception):
    """The base of every error that the rules raise. `code` is stable; the message is for people."""

    code: str


class InvalidInput(RulesError, ValueError):
    """The input is malformed. `path` leads to the field at fault."""

    def __init__(self, message: str, *path: str | int, code: str = "invalid_request") -> None:
        super().__init__(message)
        self.code = code
        self.path = path

    def within(self, *outer: str | int) -> "InvalidInput":
        return InvalidInput(str(self), *outer, *self.path, code=self.code)


class Refusal(RulesError):
    """The input is well formed, and the rules forbid it."""

    def __init__(self, code: str, actor: str = "", target: str = "", wording: str = "") -> None:
        super().__init__(code, actor, target, wording)
        self.code = code
        self.actor = actor
        self.target = target
        self.wording = wording or "The rules forbid that."

    def describe(self, name_of: Callable[[str], str]) -> str:
        """Word the refusal with whichever names its reader may know."""
        return self.wording.format(actor=name_of(self.actor), target=name_of(self.target))

    def __str__(self) -> str:
        return self.describe(str)


class DiceNeeded(RulesError):
    """A combatant who rolls physical dice has to supply this roll."""

    code = "dice_needed"

    def __init__(self, by: str, purpose: str, sides: tuple[int, ...]) -> None:
        super().__init__(f"{by} has to roll for {purpose}.")
        self.by = by
        self.purpose = purpose
        self.sides = sides


def unknown_name(name: object, known: Iterable[str], noun: str) -> str:
    """A message for a name that is not among those known, with the nearest right one."""
    names = sorted(known)
    shown = str(name)[:60]
    nearest = get_close_matches(shown.lower(), names, n=1)
    advice = f'Did you mean "{nearest[0]}"?' if nearest else f"Use one of: {', '.join(names)}."
    return f'"{shown}" is not {noun}. {advice}'


def require_choice(value: object, choices: Collection[str], noun: str, *path: str | int) -> str:
    if not isinstance(value, str) or value not in choices:
        raise InvalidInput(unknown_name(value, choices, noun), *path)
    return value


def require_known_fields(given: Iterable[str], known: Collection[str]) -> None:
    for name in given:
        require_choice(name, known, "a field here", name)


def require_type(value: object, kind: type, *path: str | int) -> None:
    """`kind` is one of JSON's, or `Iterable`. A tuple serves for a list."""
    if not isinstance(value, (list, tuple) if kind is list else kind):
        raise InvalidInput(f"Give {_TYPE_WORDS.get(kind, 'a list')}.", *path)


def require_whole(value: object, least: int, most: int, *path: str | int) -> int:
    if not isinstance(value, int) or isinstance(value, bool) or not least <= value <= most:
        raise InvalidInput(f"Give a whole number from {least} to {most}.", *path)
    return value

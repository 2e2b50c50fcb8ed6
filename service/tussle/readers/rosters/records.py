"""The rows and actors of a file before their values are read, and what has been read from them."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from tussle.rules import InvalidInput

MOST_CHARACTERS = 200_000  # Of stat blocks.

Row = dict[str, Any]


class RosterError(ValueError):
    """`reason` says what is wrong and how to fix it. `needs` names a setting that would settle it, such as "ac"."""

    def __init__(self, reason: str, place: str = "", needs: str | None = None) -> None:
        super().__init__(f"{place}: {reason}" if place else reason)
        self.reason, self.place, self.needs = reason, place, needs

    def at(self, place: str) -> "RosterError":
        return RosterError(self.reason, ": ".join(filter(None, (place, self.place))), self.needs)


class Record(NamedTuple):
    """A row or an entry: its values by heading, and its `place` in words, such as "row 3"."""

    place: str
    cells: Sequence[tuple[str, Any]]


class FoundryActor(NamedTuple):
    place: str
    data: dict[str, Any]


class Entry(NamedTuple):
    """One kind of creature, before its copies are numbered. `hit_points` are those of each copy, if they differ.

    `plural` is the name as it was written beside a column of counts, if `fields` has its singular.
    """

    place: str
    fields: Row
    copies: int = 1
    hit_points: Sequence[int] = ()
    plural: str = ""

    @classmethod
    def from_dict(cls, creature: Mapping[str, Any], place: str = "") -> Self:
        return cls(place, dict(creature["combatant"]), creature.get("count", 1), creature.get("hit_points", ()))

    def to_dict(self) -> Row:
        """The form in which the API and the bestiary have it."""
        each = {"hit_points": list(self.hit_points)} if self.hit_points else {}
        return {"combatant": self.fields, "count": self.copies, **each}


@dataclass
class Findings:
    """What was read, `notes` on what was ignored or inferred, and everything that could not be read."""

    entries: list[Entry] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    unread: list[RosterError] = field(default_factory=list)

    @contextmanager
    def attempt(self, place: str = "") -> Iterator[None]:
        """Record an error, and carry on after the block."""
        try:
            with errors_at(place):
                yield
        except RosterError as error:
            self.unread.append(error)

    def include(self, other: "Findings", place: str) -> None:
        self.entries += [each._replace(place=f"{place}: {each.place}") for each in other.entries]
        self.notes += [f"{place}: {note}" for note in other.notes]
        self.unread += [error.at(place) for error in other.unread]


@contextmanager
def errors_at(place: str) -> Iterator[None]:
    """Put the place in front of any error's own."""
    try:
        yield
    except RosterError as error:
        raise error.at(place) from None
    except InvalidInput as error:
        raise RosterError(": ".join([*map(str, error.path), str(error)]), place) from None

"""The rows and actors of a file, before their values are read."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from tussle.rules import InvalidInput


class RosterError(ValueError):
    """The message says where the fault is, what is wrong, and how to fix it."""


class Record(NamedTuple):
    """A row or an entry: its values by heading, and its `place` in words, such as "row 3"."""

    place: str
    cells: Sequence[tuple[str, Any]]


class FoundryActor(NamedTuple):
    place: str
    data: dict[str, Any]


@contextmanager
def errors_at(place: str) -> Iterator[None]:
    """Put the place in front of any error's message."""
    try:
        yield
    except RosterError as error:
        raise RosterError(f"{place}: {error}") from None
    except InvalidInput as error:
        raise RosterError(": ".join([place, *map(str, error.path), str(error)])) from None

"""Reading a line such as `add 6 goblins and an ogre`, which names entries of the bestiary."""

import re
from collections.abc import Mapping

from tussle.problems import Problem
from tussle.readers.lines.names import Names
from tussle.readers.lines.words import as_typed, split_words
from tussle.readers.rosters.counts import counted_name
from tussle.readers.saved_names import find_exactly

_BETWEEN = re.compile(r",? and |, ", re.IGNORECASE)
_FILLER = re.compile(r"^another |(?:^|(?<=\S) )more(?= )", re.IGNORECASE)


def what_to_add(line: str, names: Names) -> str | None:
    """Return the words after "add", or None if it is another kind of line. A combatant may be called Add."""
    words = split_words(line)
    if not words or words[0].keyword != "add" or names.match(words[0].text).ids:
        return None
    if len(words) == 1:
        raise Problem("invalid_request", 'Say what to add from the bestiary, as in "add 6 goblins".')
    return as_typed(words[1:]) + ")" * line.rstrip(" .").endswith(")")


def read_additions(typed: str, saved: Mapping[str, str]) -> list[tuple[str, int]]:
    """Return each name with its count. `saved` has the bestiary's names, which may contain numbers, commas or "and"."""
    whole = _counted(typed, saved)
    return [whole] if find_exactly(saved, whole[0]) else [_counted(piece, saved) for piece in _BETWEEN.split(typed)]


def _counted(typed: str, saved: Mapping[str, str]) -> tuple[str, int]:
    if find_exactly(saved, typed):
        return typed, 1
    name, count, random = counted_name(_FILLER.sub("", typed).strip(), singular=False)
    if random or count == 0:
        raise Problem("invalid_request", f'Give a number from 1 up in place of {random or 0}, as in "add 6 goblins".')
    return name, count or 1

"""Finding a bestiary's entries by name, whatever the capitals, plurals and order of the words."""

from collections.abc import Mapping
from difflib import get_close_matches
from functools import lru_cache

from tussle.problems import Problem
from tussle.readers.plurals import singular
from tussle.readers.text import parts_of, quoted, spelling

_MOST_OFFERED = 8
_ID_LENGTH = 180


def id_of(name: str) -> str:
    """Two names with the same id are the same entry."""
    return ("-".join(parts_of(name)) or spelling(name).encode("utf-8").hex() or "unnamed")[:_ID_LENGTH]


def search(names: Mapping[str, str], typed: str) -> list[str]:
    """Return the ids, in order of name, of the entries in which each typed word begins a word."""
    beginnings = [(part, singular(part)) for part in parts_of(typed)]
    return sorted(
        each
        for each, name in names.items()
        if all(any(word.startswith(forms) for word in (*parts_of(name), *_words(name))) for forms in beginnings)
    )


def find_exactly(names: Mapping[str, str], typed: str) -> list[str]:
    if id_of(typed) in names:
        return [id_of(typed)]
    words = _words(typed)
    return [each for each, name in names.items() if words and _words(name) == words]


def find(names: Mapping[str, str], typed: str, *, whole_name: bool = False) -> str:
    """Return the id of the one entry that is meant. Some of a name's words are enough if they fit no other."""
    words = _words(typed)
    partly = [each for each, name in names.items() if words and words <= _words(name)]
    found = find_exactly(names, typed) or ([] if whole_name else partly)
    if len(found) == 1:
        return found[0]
    if found:
        raise Problem("ambiguous_name", f"{quoted(typed)} could be {_listed(names, found)}. Say which one.")
    near = partly or get_close_matches(id_of(singular(typed))[:60], names, cutoff=0.7)
    advice = f"Did you mean {_listed(names, near)}?" if near else "Paste its stat block, and save it first."
    raise Problem("not_found", f"The bestiary has nothing called {quoted(typed)}. {advice}")


@lru_cache(maxsize=4096)
def _words(name: str) -> frozenset[str]:
    return frozenset(singular(part) for part in parts_of(name)) - {"a", "an", "the"}


def _listed(names: Mapping[str, str], ids: list[str]) -> str:
    return " or ".join(quoted(names[each]) for each in sorted(ids)[:_MOST_OFFERED])

"""Finding the combatant whom a typed name means."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from difflib import get_close_matches
from typing import Any, NamedTuple, Self

from tussle.problems import Problem
from tussle.readers.plurals import singular
from tussle.readers.text import parts_of, quoted, spelling

_SELF = ("i", "me", "my", "myself")
_ARTICLES = ("the", "a", "an")
_EVERY = ("all", "every", "each", "both")
_SIGNED = re.compile(r"(?:\+|(?:^|\s)-)\s*[0-9]")
_MOST_OFFERED = 12
_LIKENESS = 0.7


class Match(NamedTuple):
    """The combatants whom a name fits. `partial` is true if it matched only some of the words in their names."""

    ids: Sequence[str]
    partial: bool = False


def _without_numbers(name: str, filler: Sequence[str]) -> tuple[str, ...]:
    return tuple(part for part in parts_of(name) if part not in filler and not part.isdigit())


class Names:
    """The combatants' names, as far as the sender may know them. `mine` lists a player's own combatants.

    If `met` is given, an error names anyone else only when the sender has all but typed their name.
    `seizers` are those who have a seizing attack.
    """

    def __init__(
        self, names: Mapping[str, Sequence[str]], mine: Iterable[str] = (), met: Container[str] | None = None
    ) -> None:
        self._names, self._met = names, names if met is None else met
        self.seizers: Container[str] = ()
        self.mine = [who for who in mine if who in names]
        self._by_spelling: dict[str, dict[str, None]] = defaultdict(dict)
        self._by_parts: dict[tuple[str, ...], dict[str, None]] = defaultdict(dict)
        self._by_word: dict[str, dict[tuple[str, str], None]] = defaultdict(dict)
        self._by_kind: dict[tuple[str, ...], dict[str, None]] = defaultdict(dict)
        self._plurals: dict[str, list[str]] = {}
        self._matches: dict[str, Match] = {}
        for who, known_as in names.items():
            self._index(who, known_as)

    @classmethod
    def of_tokens(
        cls, tokens: Mapping[str, Mapping[str, Any]], mine: Iterable[str] = (), met: Container[str] | None = None
    ) -> Self:
        """Use the `tokens` of a reply, from which secret names have already been removed."""
        return cls({who: (token["name"], token["public_name"]) for who, token in tokens.items()}, mine, met)

    def __contains__(self, who: str) -> bool:
        return who in self._names

    def _index(self, who: str, known_as: Sequence[str]) -> None:
        for name in (who, *known_as):
            self._by_spelling[spelling(name)][who] = None
            self._by_parts[parts_of(name)][who] = None
        for name in known_as:
            self._by_kind[_without_numbers(name, _ARTICLES)][who] = None
            for word in parts_of(name):
                self._by_word[word][who, name] = None

    def find(self, name: str) -> str:
        """Return the id of the only combatant whom the name fits, or raise a `Problem` with the `candidates`."""
        ids = self.match(name).ids
        if len(ids) != 1:
            raise self.problem(name)
        return ids[0]

    def match(self, name: str) -> Match:
        if name not in self._matches:
            self._matches[name] = self._look_up(name)
        return self._matches[name]

    def _look_up(self, name: str) -> Match:
        if name[:3].lower() == "id:":
            return Match(self._with_id(name[3:].strip(' "')))
        if found := self._by_spelling.get(spelling(name)):
            return Match(list(found))
        parts = parts_of(name)
        if not parts or _SIGNED.search(name):  # "Bandit +2" is not Bandit 2.
            return Match([])
        bare = tuple(part for part in parts if part not in _ARTICLES)
        if found := self._by_parts.get(parts) or (self._by_parts.get(bare) if bare else None):
            return Match(list(found))
        return Match(self.mine) if " ".join(parts) in _SELF else Match(self._with_words(bare), partial=True)

    def all_called(self, plural: str) -> list[str]:
        """Everyone whom a plural means: "the kobolds" are Kobold 1 and Kobold 2, but not the Kobold chief."""
        if plural not in self._plurals:
            words = _without_numbers(plural, _ARTICLES)
            one = _without_numbers(singular(plural.strip()), _ARTICLES + _EVERY)
            is_plural = one != words and not re.search("[0-9]", plural)
            self._plurals[plural] = list(self._by_kind.get(one, ())) if one and is_plural else []
        return self._plurals[plural]

    def _with_id(self, typed: str) -> list[str]:
        if typed in self._names:
            return [typed]
        return [who for who in self._names if typed.casefold() in (who.casefold(), who.casefold().rpartition(".")[2])]

    def _with_words(self, words: Sequence[str]) -> list[str]:
        """A number by itself matches nobody, because it is more likely to be a modifier without its sign."""
        if all(word.isdigit() for word in words):
            return []
        first, *rest = sorted((self._by_word.get(word, {}) for word in dict.fromkeys(words)), key=len)
        return list(dict.fromkeys(entry[0] for entry in first if all(entry in other for other in rest)))

    def problem(self, name: str) -> Problem:
        """Explain why a name fits nobody, or fits several combatants."""
        shown = quoted(name)
        if ids := self.match(name).ids:
            return self._with_candidates(
                "ambiguous_name", f"{shown} could be {self._listed(ids, 'or')}. Say which one.", ids
            )
        if near := self._nearest(name):
            detail = f"Nobody here is called {shown}. Did you mean {self._listed(near, 'or')}?"
            return self._with_candidates("unknown_combatant", detail, near)
        everyone = [who for who in self._names if who in self._met]
        if len(everyone) < len(self._names):
            present = "Type the name that the referee has told you."
        else:
            present = f"The encounter has {self._listed(everyone, 'and')}." if everyone else "The encounter is empty."
        return self._with_candidates("unknown_combatant", f"Nobody here is called {shown}. {present}", everyone)

    def _nearest(self, name: str) -> list[str]:
        typed = spelling(name)[:60]
        words = get_close_matches(typed, self._by_word, cutoff=_LIKENESS)
        begun = [word for word in self._by_word if typed and word.startswith(typed)]
        names = get_close_matches(typed, self._by_spelling, cutoff=_LIKENESS)
        near = [who for name in names for who in self._by_spelling[name]]
        near += [who for word in words for who, _ in self._by_word[word]]
        near += [who for word in begun for who, _ in self._by_word[word] if who in self._met]
        return list(dict.fromkeys(near))

    def _with_candidates(self, code: str, detail: str, ids: Sequence[str]) -> Problem:
        return Problem(code, detail, candidates=[{"id": who, "name": self._names[who][0]} for who in ids])

    def _listed(self, ids: Sequence[str], conjunction: str) -> str:
        labels = [self._label(who) for who in ids[:_MOST_OFFERED]]
        *others, last = labels + [f"{len(ids) - len(labels)} more"] * (len(ids) > len(labels))
        return f"{', '.join(others)} {conjunction} {last}" if others else last

    def _label(self, who: str) -> str:
        """Return the combatant's name, followed by an id to type if the name is ambiguous."""
        name, tail = self._names[who][0], who.rpartition(".")[2]
        if self.match(name).ids == [who]:
            return name
        return f"{name} (id:{tail if self._with_id(tail) == [who] else who})"

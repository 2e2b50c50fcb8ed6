"""From a line to an action request.

Names can hold any word, verbs included, so every way in which the line fits a form is tried. The reading with the
most exact names wins; where there is none, the one that came nearest words the error.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cache
from typing import Any

from tussle.problems import Problem
from tussle.readers.lines.cast import Cast
from tussle.readers.lines.grammar import Form, endings, forms
from tussle.readers.lines.modifiers import Aside, add_aside, with_and_without_asides
from tussle.readers.lines.slots import DESCRIPTIONS, FREE_TEXT, LIST_JOINT, SLOTS
from tussle.readers.lines.words import Word, as_typed, split_words
from tussle.rules import InvalidInput

MOST_CHARACTERS = 1000
MOST_WORDS = 30

_MOST_READINGS = 2000
_LONGEST_PHRASE = 6
_SLIP, _AMBIGUOUS, _NEARLY, _MISSING_PART = 0.25, 0.5, 0.9, 1.5  # How much each fault weighs; a wrong word is 1.
_EXAMPLES = 'Write such as "Brom grabs Ogre", "Brom chokes Bandit 2" or "end round".'
_MISSING = {"actor": 'Say who does it, as in "Brom grabs Ogre".', "target": 'Say to whom, as in "Brom grabs Ogre".'}

_Slots = tuple[tuple[str, tuple[Word, ...]], ...]


def read_line(line: str, cast: Cast, tables: Mapping[str, str] | None = None) -> dict[str, Any]:
    """The body of an action request, still to be validated. `tables` are the labels of maneuver tables, by name."""
    try:
        words = _words_of(line)
        return _best(_readings(words, forms(tuple((tables or {}).items())), cast), words, cast)
    except InvalidInput as error:
        raise Problem("invalid_request", str(error)) from None


def _words_of(line: str) -> tuple[Word, ...]:
    if len(line) > MOST_CHARACTERS or len(words := split_words(line)) > MOST_WORDS:
        raise InvalidInput(f"A line has at most {MOST_WORDS} words and {MOST_CHARACTERS} characters.")
    if len(line.strip().splitlines()) > 1:
        raise InvalidInput("That is more than one line. Send each action by itself.")
    if not words:
        raise InvalidInput(f"The line is empty. {_EXAMPLES}")
    return words


@dataclass
class _Reading:
    """Each of its `faults` is an error, or a name that does not pick one combatant out."""

    action: dict[str, Any]
    asides: int
    beside: dict[str, Any] = field(default_factory=dict)
    faults: list[InvalidInput | str] = field(default_factory=list)
    weight: float = 0
    partial_names: int = 0
    free_words: int = 0
    slot_words: int = 0

    @property
    def rank(self) -> tuple[float, ...]:
        return self.weight, self.partial_names, self.free_words, self.asides, self.slot_words

    def fill(self, slot: str, words: Sequence[Word], cast: Cast) -> None:
        self.slot_words += len(words)
        self.free_words += len(words) * (slot in FREE_TEXT)
        if slot == "keep" and words:
            self.action[slot] = [self._name(each, 1, cast) for each in _names_in(as_typed(words), cast)]
        elif slot in _MISSING and words:
            self.action[slot] = self._name(as_typed(words), len(words), cast)
        elif slot == "actor" and len(cast.mine) == 1:
            self.action[slot] = cast.mine[0]
        else:
            self._read(slot, words)

    def _name(self, name: str, length: int, cast: Cast) -> str | None:
        ids, partial = cast.match(name)
        self.partial_names += partial
        if len(ids) == 1:
            return ids[0]
        self._fault(name, _AMBIGUOUS if ids else length)
        return None

    def _read(self, slot: str, words: Sequence[Word]) -> None:
        try:
            if slot in _MISSING or not (words or slot == "no_snare"):
                raise InvalidInput(_MISSING.get(slot, f"The line stops short. {_EXAMPLES}"))
            self.action |= SLOTS[slot](as_typed(words))
        except InvalidInput as error:
            self._fault(error, _MISSING_PART if not words else _NEARLY if slot in DESCRIPTIONS else len(words) + _SLIP)

    def _fault(self, fault: InvalidInput | str, weight: float) -> None:
        self.faults.append(fault)
        self.weight += weight

    def take(self, aside: Aside) -> None:
        try:
            add_aside(aside, self.action, self.beside)
        except InvalidInput as error:
            self._fault(error, _SLIP)

    def request(self) -> dict[str, Any]:
        action = {name: value for name, value in self.action.items() if value is not None}
        request = {"action": action, **self.beside}
        if "stat" in action:
            request["combatants"] = [{"id": action.pop("target"), **action.pop("stat")}]
        return request


def _names_in(listed: str, cast: Cast) -> list[str]:
    whole = cast.match(listed)
    return [listed] if whole.ids and not whole.partial else [name.strip('"') for name in LIST_JOINT.split(listed)]


def _readings(words: Sequence[Word], known: Sequence[Form], cast: Cast) -> list[_Reading]:
    readings = []
    for rest, asides in with_and_without_asides(words):
        for form, slots in _fits(rest, known):
            readings.append(reading := _Reading(dict(form.fields), len(asides)))
            for slot, filling in slots:
                reading.fill(slot, filling, cast)
            for aside in asides:
                reading.take(aside)
            if len(readings) > _MOST_READINGS:
                raise InvalidInput("That line can be read in too many ways. Put the names in quotes.")
    return readings


def _fits(words: tuple[Word, ...], known: Sequence[Form]) -> Iterator[tuple[Form, _Slots]]:
    keywords = [word.keyword for word in words]
    phrases = [
        {"".join(keywords[start:end]): end for end in range(start + 1, min(start + _LONGEST_PHRASE, len(words)) + 1)}
        for start in range(len(words) + 1)
    ]
    present = {phrase for each in phrases for phrase in each}

    @cache
    def rest_fits(parts: tuple[str | frozenset[str], ...], start: int) -> list[_Slots]:
        if not parts:
            return [()] if start == len(words) else []
        if not isinstance(part := parts[0], str):
            ends = [end for phrase, end in phrases[start].items() if phrase in part]
            return [slots for end in ends for slots in rest_fits(parts[1:], end)]
        ends = list(range(start, len(words) + 1))
        return [((part, words[start:end]), *slots) for end in ends for slots in rest_fits(parts[1:], end)]

    for form in known:
        if all(isinstance(part, str) or not part.isdisjoint(present) for part in form.parts):
            yield from ((form, slots) for slots in rest_fits(form.parts, 0))


def _best(readings: list[_Reading], words: Sequence[Word], cast: Cast) -> dict[str, Any]:
    if not readings:
        raise _no_verb(words)
    best = min(readings, key=lambda reading: reading.rank)
    for fault in best.faults:
        raise cast.problem(fault) if isinstance(fault, str) else fault
    if any(each.rank == best.rank and each.action != best.action for each in readings):
        raise InvalidInput("That line can be read in two ways. Put the names in quotes.")
    return best.request()


def _no_verb(words: Sequence[Word]) -> InvalidInput:
    verbs = {verb for form in forms(()) for verb in endings(form.verb)[:2]}
    for word in words:
        for near in get_close_matches(word.keyword[:30], verbs, n=1, cutoff=0.75):
            if word.keyword != near:
                return InvalidInput(f'"{word.text[:60]}" is not an action. Did you mean "{near}"?')
    return InvalidInput(f"Tussle finds no action in that line. {_EXAMPLES}")

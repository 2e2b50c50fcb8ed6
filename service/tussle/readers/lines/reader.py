"""Reading a typed line as an action request.

A name can contain any word, even a verb, so every way in which the line fits a form is a candidate. The candidate with
the most exact names is chosen. If every candidate has a fault, the one with the lightest faults supplies the error.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cache
from itertools import product
from typing import Any

from tussle.problems import Problem
from tussle.readers.lines.grammar import Form, endings, forms
from tussle.readers.lines.modifiers import Modifier, add_modifier, modifier_choices, refuse_dice_as_modifier
from tussle.readers.lines.names import Names
from tussle.readers.lines.slots import DESCRIPTIONS, FREE_TEXT, LIST_SEPARATOR, SLOTS, SNARE_SLOTS
from tussle.readers.lines.words import Word, as_typed, split_words
from tussle.rules import InvalidInput
from tussle.rules.actions import ACTIONS

MOST_CHARACTERS = 1000
MOST_WORDS = 30

_MOST_CANDIDATES = 2000
_LONGEST_PHRASE = 6
# The weight of each kind of fault. One wrong word weighs 1.
_SLIP, _AMBIGUOUS, _BAD_DESCRIPTION, _MISSING_PART = 0.25, 0.5, 0.9, 1.5
_ADVICE = 'Type an action, for example "Brom grabs Ogre", "Brom chokes Bandit 2" or "end round".'
_MISSING = {
    "actor": 'Say who does it, as in "Brom grabs Ogre".',
    "target": 'Say who the target is, as in "Brom grabs Ogre".',
}

_Slots = tuple[tuple[str, tuple[Word, ...]], ...]


def read_line(
    line: str, names: Names, tables: Mapping[str, str] | None = None, snares: Mapping[str, str] | None = None
) -> dict[str, Any]:
    """Return the body of an action request, not yet validated. `tables` and `snares` map names to labels."""
    try:
        words = _words_of(line)
        return _best(_candidates(words, forms(tuple((tables or {}).items())), names, snares or {}), words, names)
    except InvalidInput as error:
        raise Problem("invalid_request", str(error)) from None


def _words_of(line: str) -> tuple[Word, ...]:
    if len(line) > MOST_CHARACTERS or len(words := split_words(line)) > MOST_WORDS:
        raise InvalidInput(f"A line can have at most {MOST_WORDS} words and {MOST_CHARACTERS} characters.")
    if len(line.strip().splitlines()) > 1:
        raise InvalidInput("That is more than one line. Send each action by itself.")
    if not words:
        raise InvalidInput(f"The line is empty. {_ADVICE}")
    return words


@dataclass
class _Candidate:
    """One way to read a line. Each of its `faults` is an error, or a name that fits nobody or several combatants."""

    action: dict[str, Any]
    modifiers: int
    yields: bool
    snares: Mapping[str, str]
    several: dict[str, list[str]] = field(default_factory=dict)  # The actors or targets of a group.
    beside: dict[str, Any] = field(default_factory=dict)
    faults: list[InvalidInput | str] = field(default_factory=list)
    weight: float = 0
    partial_names: int = 0
    free_words: int = 0
    slot_words: int = 0

    @property
    def rank(self) -> tuple[float, ...]:
        return (
            self.weight,
            self.yields,
            len(self.several),
            self.partial_names,
            self.free_words,
            self.modifiers,
            self.slot_words,
        )

    def fill(self, slot: str, words: Sequence[Word], names: Names) -> None:
        self.slot_words += len(words)
        self.free_words += len(words) * (slot in FREE_TEXT)
        if slot == "keep" and words:
            self.action[slot] = [self._name(each, 1, names) for each in _names_in(as_typed(words), names)]
        elif slot in _MISSING and words and (ids := self._several(as_typed(words), names)):
            self.several[slot], self.action[slot] = ids, ids[0]
        elif slot in _MISSING and words:
            self.action[slot] = self._name(as_typed(words), len(words), names)
        elif slot == "actor" and len(names.mine) == 1:
            self.action[slot] = names.mine[0]
        else:
            self._read(slot, words)

    def _several(self, listed: str, names: Names) -> list[str]:
        """The combatants in a list or a plural, for an action that a group can have. A single name gives none."""
        if "actor" not in ACTIONS[self.action["type"]].record().fields or len(names.match(listed).ids) == 1:
            return []
        found: list[str] = []
        for name in _names_in(listed, names):
            matched = names.match(name).ids
            if not (ids := matched if len(matched) == 1 else names.all_called(name)):
                return []
            found += ids
        return list(dict.fromkeys(found))

    def _name(self, name: str, length: int, names: Names) -> str | None:
        ids, partial = names.match(name)
        self.partial_names += partial
        if len(ids) == 1:
            return ids[0]
        self._fault(name, _AMBIGUOUS if ids else length)
        return None

    def _read(self, slot: str, words: Sequence[Word]) -> None:
        try:
            if slot in _MISSING or not (words or slot == "no_snare"):
                raise InvalidInput(_MISSING.get(slot, f"The line is incomplete. {_ADVICE}"))
            text = as_typed(words)
            self.action |= SNARE_SLOTS[slot](text, self.snares) if slot in SNARE_SLOTS else SLOTS[slot](text)
        except InvalidInput as error:
            weight = _BAD_DESCRIPTION if slot in DESCRIPTIONS else len(words) + _SLIP
            self._fault(error, weight if words else _MISSING_PART)

    def _fault(self, fault: InvalidInput | str, weight: float) -> None:
        self.faults.append(fault)
        self.weight += weight

    def apply(self, modifier: Modifier, rolls_to_hit: bool) -> None:
        try:
            add_modifier(modifier, self.action, self.beside, rolls_to_hit)
        except InvalidInput as error:
            self._fault(error, _SLIP)

    def request(self, names: Names) -> dict[str, Any]:
        action = {name: value for name, value in self.action.items() if value is not None}
        pairs = product(*(self.several.get(party, [action.get(party)]) for party in _MISSING))
        members = [_between(action, actor, target, names) for actor, target in pairs]
        members = [each for each in members if each.get("actor") != each.get("target") or each.get("cut")] or members
        if len(members) > 1 and "dice" in self.beside:
            raise InvalidInput('"rolled" is for one action. Type a line for each combatant who rolls a real die.')
        if len(members) > 1 and "actor" not in action:
            raise InvalidInput("A trap catches one target. Type a line for each.")
        action = members[0] if len(members) == 1 else {"type": "group", "actions": members}
        request = {"action": action, **self.beside}
        if "stat" in action:
            request["combatants"] = [{"id": action.pop("target"), **action.pop("stat")}]
        return request


def _between(typed: Mapping[str, Any], actor: str | None, target: str | None, names: Names) -> dict[str, Any]:
    """The typed action for one actor and one target. To seize with no seizing attack is to grab."""
    action = {**typed, "actor": actor, "target": target}
    if action.pop("on_self", False):
        action["target"] = actor
    if action.pop("seizes_if_able", False) and actor in names.seizers:
        action["type"] = "seize"
    return {name: value for name, value in action.items() if value is not None}


def _names_in(listed: str, names: Names) -> list[str]:
    whole = names.match(listed)
    return [listed] if whole.ids and not whole.partial else [name.strip('"') for name in LIST_SEPARATOR.split(listed)]


def _candidates(
    words: Sequence[Word], known: Sequence[Form], names: Names, snares: Mapping[str, str]
) -> list[_Candidate]:
    candidates = []
    for rest, modifiers in modifier_choices(words):
        for form, slots in _fits(rest, known):
            candidates.append(candidate := _Candidate(dict(form.fields), len(modifiers), form.yields, snares))
            for slot, filling in slots:
                candidate.fill(slot, filling, names)
            for modifier in modifiers:
                candidate.apply(modifier, form.rolls_to_hit)
            if len(candidates) > _MOST_CANDIDATES:
                raise InvalidInput("That line can be read in too many ways. Put the names in quotes.")
    return candidates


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


def _best(candidates: list[_Candidate], words: Sequence[Word], names: Names) -> dict[str, Any]:
    if all(candidate.faults for candidate in candidates):
        refuse_dice_as_modifier(words)
    if not candidates:
        raise _no_verb(words)
    best = min(candidates, key=lambda candidate: candidate.rank)
    for fault in best.faults:
        raise names.problem(fault) if isinstance(fault, str) else fault
    if any(
        each.rank == best.rank and (each.action, each.several) != (best.action, best.several) for each in candidates
    ):
        raise InvalidInput("That line can be read in two ways. Put the names in quotes.")
    return best.request(names)


def _no_verb(words: Sequence[Word]) -> InvalidInput:
    verbs = {verb for form in forms(()) for verb in endings(form.verb)[:2]}
    for word in words:
        for near in get_close_matches(word.keyword[:30], verbs, n=1, cutoff=0.75):
            if word.keyword != near:
                return InvalidInput(f'"{word.text[:60]}" is not an action. Did you mean "{near}"?')
    return InvalidInput(f"That line does not contain an action. {_ADVICE}")

"""Finding where each stat block starts and ends, and the value of each of its labels.

A value runs to the next label, or to the end of its sentence or line. Labels belong to one block until something that
looks like a name comes between them, or one of them is repeated. Each value is looked at once, to a bounded length.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from tussle.readers.rosters.stat_blocks.labels import Label, find_labels

ARMOUR = frozenset({"ac", "aac", "dac"})
TOUGHNESS = frozenset({"hd", "hp", "level", "class"})

_LONGEST_VALUE = 600
_LONGEST_GAP = 200
_A_FEW_WORDS = 30
_ONCE_IN_A_BLOCK = frozenset({"ac", "aac", "hd", "hp", "attacks", "thac0", "name"})
_PUNCTUATION = re.compile(
    r"""(?P<remark>\((?:[^()]{1,200}+|\([^()]{0,100}+\)){0,8}+\))
    | (?P<close>\))
    | (?P<stop>(?<!\bvs)(?<!\bft)[.!?](?=\s[^a-z0-9(+]|\s[0-9]+\.?\s[^\W\d]|\Z))
    | \n""",
    re.VERBOSE,
)
_LEADS_ON = re.compile(r"(?:[,+/(&×\[-]|\b(?:or|and|x|by|plus))\Z")
_NAMES_A_BLOCK = re.compile(r"[^\W\d][^\n]{0,30}(?:[:(\[]|\s-)\s?\Z")
_A_SCORE = re.compile(r"(?:[3-9]|[12][0-9])(?:[,;]| [A-Z]|$)")
_LETTER = re.compile(r"[^\W\d]")


class _Link(Enum):
    """How a field is joined to the one after it."""

    JOINED = auto()
    WRAPPED = auto()  # There is a line break in the value, and the words after it may be the next block's name.
    DOUBTFUL = auto()  # There are a few other words between them.
    BROKEN = auto()


class _Field(NamedTuple):
    label: Label
    end: int
    link: _Link


@dataclass(frozen=True)
class Block:
    """`values` has the text after each label, by the label's field."""

    start: int
    end: int
    values: dict[str, str]
    labels: int
    text: str

    def has(self, fields: frozenset[str]) -> bool:
        return not fields.isdisjoint(self.values)


def find_blocks(text: str) -> Iterator[Block]:
    run: list[_Field] = []
    seen: set[str] = set()
    for field in _fields(text, list(find_labels(text))):
        if run and (cut := _where_to_cut(run, seen, field.label, text)) is not None:
            yield _block(text, run[:cut], (run[cut] if cut < len(run) else field).label.start)
            run = run[cut:]
            seen = {each.label.field for each in run}
        run.append(field)
        seen.add(field.label.field)
    if run:
        yield _block(text, run, len(text) + _LONGEST_GAP)


def _fields(text: str, labels: Sequence[Label]) -> Iterator[_Field]:
    index = 0
    while index < len(labels):
        label = labels[index]
        end, index, closed = _end_of_value(text, labels, index)
        following = labels[index].start if index < len(labels) else len(text)
        yield _Field(label, end, _Link.BROKEN if closed else _link(text, label.end, end, following))


def _end_of_value(text: str, labels: Sequence[Label], index: int) -> tuple[int, int, bool]:
    """Return the end of a label's value, the index of the label after it, and whether the block ends there."""
    place, limit = labels[index].end, min(len(text), labels[index].end + _LONGEST_VALUE)
    field, index = labels[index].field, index + 1
    if index < len(labels) and labels[index].start == place and not _can_follow_a_blank(labels[index], text):
        index += 1  # It is the value, as in "Save: F2".
    while True:
        following = min(limit, labels[index].start) if index < len(labels) else limit
        mark = _PUNCTUATION.search(text, place, limit)
        if mark is None or mark.start() >= following:
            return max(place, following), index, False
        if mark["remark"]:
            inside = index
            while inside < len(labels) and labels[inside].start < mark.end():
                inside += 1
            if _starts_a_block(field, {label.field for label in labels[index:inside]}, text, mark.start()):
                return mark.start(), index, True
            index = inside
        elif mark["close"] or mark["stop"] or not _wraps(text, mark.start(), following):
            return mark.start(), index, bool(mark["close"])
        place = mark.end()


def _can_follow_a_blank(label: Label, text: str) -> bool:
    return label.has_colon or (text[label.start - 1] == "\n" and label.field in _ONCE_IN_A_BLOCK)


def _starts_a_block(field: str, inside: set[str], text: str, bracket: int) -> bool:
    """Brackets in a value hold a remark, unless they have the labels of a block, or hit points after a name."""
    follows_a_name = field not in TOUGHNESS and text[max(0, bracket - 2) : bracket].rstrip().isalpha()
    return _is_a_block(inside) or (follows_a_name and "hp" in inside and text[bracket + 1] in "hH")


def _is_a_block(fields: set[str]) -> bool:
    return bool(fields & ARMOUR and fields & TOUGHNESS)


def _wraps(text: str, newline: int, next_label: int) -> bool:
    rest = text[newline + 1 : next_label]
    if not rest.strip() or rest.startswith(("\n\n", "#")):
        return False
    goes_on = not rest.lstrip()[0].isupper() and not re.match(r"\n|[0-9]{1,3}[.)] [A-Z]", rest)
    ends_a_field = rest.rstrip().endswith((",", ";")) and rest.strip().count("\n") < 2
    return goes_on or ends_a_field or bool(_LEADS_ON.search(text[max(0, newline - 6) : newline]))


def _link(text: str, start: int, end: int, following: int) -> _Link:
    between = text[end:following]
    if len(between) > _LONGEST_GAP or _NAMES_A_BLOCK.search(text[max(start, following - 40) : following]):
        return _Link.BROKEN
    if _LETTER.search(between):
        return _Link.BROKEN if "\n#" in between else _Link.DOUBTFUL
    return _Link.WRAPPED if "\n" in text[start:end].strip() else _Link.JOINED


def _where_to_cut(run: Sequence[_Field], seen: set[str], label: Label, text: str) -> int | None:
    """Return how many fields of the run are a block without this label, or None if the label carries the run on."""
    link = run[-1].link
    if link is _Link.BROKEN or (label.field == "name" and _is_a_block(seen)):
        return len(run)
    if label.field in _ONCE_IN_A_BLOCK and label.field in seen:
        return _last_weak_link(run, label.field)
    if link is _Link.DOUBTFUL:
        has_own_line = label.has_colon and text[label.start - 1] == "\n"
        if not seen & (ARMOUR | TOUGHNESS - {"level"} | {"opening", "name"}):
            return len(run)
        if _is_a_block(seen) and (label.field == "opening" or not has_own_line):
            return len(run)
        if seen == {"hp"} and "\n" in text[run[-1].end : label.start]:
            return len(run)
        if len(seen) == 1 and label.field not in ARMOUR | TOUGHNESS and label.start - run[-1].label.end > _A_FEW_WORDS:
            return len(run)
    return None


def _last_weak_link(run: Sequence[_Field], repeated: str) -> int:
    for index in reversed(range(len(run))):
        if run[index].link is not _Link.JOINED:
            return index + 1
        if run[index].label.field == repeated:
            break
    return len(run)


def _block(text: str, run: Sequence[_Field], next_start: int) -> Block:
    end = _end_of_last_value(text, run[-1], next_start)
    values: dict[str, str] = {}
    for field in run:
        name, start = field.label.field, field.label.start if field.label.field == "class" else field.label.end
        value = text[start : end if field is run[-1] else field.end].replace("\n", " ").strip(" \t,;")
        if name == "damage" and "strength" in values and _A_SCORE.match(value):
            name = "dexterity"  # The D of "S 16, I 9, W 8, D 12".
        values[name] = f"{values[name]}; {value}" if name == "special" and name in values else values.get(name, value)
    return Block(run[0].label.start, end, values, len(run), text[run[0].label.start : end])


def _end_of_last_value(text: str, field: _Field, next_start: int) -> int:
    """If the value runs up to the next block, give back the words that are that block's name."""
    start, value = field.label.end, text[field.label.end : field.end].rstrip()
    if next_start - field.end > 2:
        return field.end
    for separator in ("\n", ";", ", and ", ","):
        if (place := value.rfind(separator)) > 0 and _LETTER.search(value, place):
            return start + place
    return start + len(value.partition(" ")[0]) if field.link is _Link.BROKEN else field.end

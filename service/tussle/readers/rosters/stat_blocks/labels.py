"""The labels of a stat block, such as AC and Hit Dice, and how to tell one from the same word in prose."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_NUMBER = r"[-+]? ?[0-9]"
_DICE = r"[0-9]{0,3}d[0-9]|[0-9]{1,3} ?- ?[0-9]"
_ANYTHING = r"[^\s,;.)]"
_CLASSES = "F|Ftr|C|Cl|MU|M-U|M|T|Th|D|E|H|R|P|Fighter|Cleric|Magic-[Uu]ser|Thief|Dwarf|Elf|Halfling|Ranger|Paladin"


class _Meaning(NamedTuple):
    """Without a colon, a label must be followed by its `value`. Only one that is `unmistakable` may be mid-sentence."""

    field: str
    spellings: str
    value: str
    unmistakable: bool = False


# Where one spelling begins with another, the longer comes first.
_MEANINGS = (
    _Meaning("aac", "aac|ascending (?:ac|armou?r class)", _NUMBER, True),
    _Meaning("dac", "dac|descending (?:ac|armou?r class)", _NUMBER, True),
    _Meaning("thac0", "thac[0oø∅]|to hit (?:ac|armou?r class) ?0", _NUMBER, True),
    _Meaning("ac", r"armou?r class(?: ?\[aac\])?|ac(?: ?\[aac\])?|a\.c", rf"\[?{_NUMBER}", True),
    _Meaning("hd", r"hit di[c]?e|hd|h\.d", "[<0-9]|d[0-9]", True),
    _Meaning("hp", r"hit points?|hps?|h\.p", r"\(?[0-9]|each:? [0-9]", True),
    _Meaning("bonus", "attack bonus|atk bonus|to[ -]hit(?: bonus)?|b?ab|bhb", _NUMBER),
    _Meaning("attacks", r"(?:#|no\.?|number) ?(?:of )?at(?:tack|t?k|t)?s?|att?ks?|att", _ANYTHING, True),
    _Meaning("attacks", "attacks(?:/round)?|(?-i:AT)", r"[-+\[0-9]|(?-i:[A-Z])|[a-z ]{1,30}[(+]"),
    _Meaning("attacks", "attack", r"[-+\[0-9]|[a-z ]{1,30}(?:\+|\(?[0-9]+[d-][0-9])"),
    _Meaning("damage", "dmg|dg|damage ?(?:/|per) ?attack", _ANYTHING, True),
    _Meaning("damage", "damage|dam|dm", r"[0-9(]|d[0-9]|by |as |weapon|special|(?-i:[A-Z])"),
    _Meaning("damage", "dam", _ANYTHING),
    _Meaning("other", r"special defen[cs]es?|magic resistance|psionic ability|attack/defen[cs]e modes", _ANYTHING),
    _Meaning("special", "special (?:attacks?|abilit(?:y|ies))|(?-i:Special|SPECIAL|SA|SP|SQ)", _ANYTHING),
    _Meaning("special", "special|sa|sp", "(?!)"),
    _Meaning("size", "size|sz", r"(?:[tsmlhg]|tiny|small|medium|large|huge|g[a-z]{7,9})\b"),
    _Meaning("other", "level ?/ ?x\\.?p\\.?(?: value)?|challenge level(?: ?/ ?xp)?|(?:cl|hde) ?/ ?xp", _ANYTHING, True),
    _Meaning("level", "level|lvl?", "[0-9]"),
    _Meaning("strength", "strength|str", _NUMBER),
    _Meaning("strength", "s", r"[-+]?[0-9/]{1,6}[,;]?\s(?:i|d)\s?[-+]?[0-9]"),
    _Meaning("dexterity", "dexterity|dex", _NUMBER),
    _Meaning("constitution", "constitution|con", _NUMBER),
    _Meaning("name", "name|monster", r"(?<=\t)\w"),
    _Meaning(
        "opening", r"init(?:iative)?|no\.? enc(?:ountered)?|frequency|climate ?/ ?terrain", rf"{_NUMBER}|always", True
    ),
    _Meaning("other", r"(?:no\.?|number|#) ?app(?:earing)?|saving throws?|save as|% in lair", _ANYTHING, True),
    _Meaning("other", "mv|ml|sv|xp(?: value)?|treasure type|hoard class", _ANYTHING, True),
    _Meaning("other", "move(?:ment)?|morale|act|na|speed|crit|cl", "[0-9]|near|fly|swim"),
    _Meaning("other", "saves?", r"[0-9]|(?-i:[A-Z])|[a-z]{1,2} ?[0-9]"),
    _Meaning("other", "al(?:ign(?:ment)?)?|(?-i:SD|MR|TT|Int|INT|Wis|WIS|Cha|CHA|HC)", _ANYTHING),
    _Meaning("other", "intelligence|treasure|organi[sz]ation|activity cycle|diet|lair probability", "(?!)"),
    _Meaning("class", f"(?-i:(?=(?:{_CLASSES})[0-9]{{1,2}}[,;]|(?:NM|Normal Man)[,;]))[a-z-]+", "[0-9,;]|Man"),
    _Meaning("class", "(?-i:F|Ftr|MU|M-U|Th|Cl|Fighter|Cleric|Magic-[Uu]ser|Thief|Ranger|Paladin)", "[0-9]{1,2}[,;]"),
    _Meaning("damage", "d", rf"{_DICE}|by |as |weapon|special|(?<=\s)[0-9a-z]"),
)


def _pattern(meaning: _Meaning) -> re.Pattern[str]:
    spellings = meaning.spellings.replace("[ -]", r"[\s-]").replace(" ", r"\s")
    ending = rf"(?![a-z]|-[a-z])\.?(?:\s?(?P<colon>[:=])\s{{0,3}}|\s{{0,3}}+(?={meaning.value}))"
    return re.compile(f"(?:{spellings}){ending}", re.IGNORECASE)


_PATTERNS = [(meaning, _pattern(meaning)) for meaning in _MEANINGS]
_ANY_LABEL = re.compile(
    r"(?<![\w'#-])(?={})".format("|".join(each.pattern.replace("?P<colon>", "?:") for _, each in _PATTERNS)),
    re.IGNORECASE,
)
_STARTS_A_FIELD = re.compile(r"(?:\A|[\n\t(\[]|[,;:.)] ?| - )\Z")
_AFTER_A_NUMBER = re.compile(r"[0-9][ /]?\Z")


class Label(NamedTuple):
    """`end` is where its value starts."""

    field: str
    start: int
    end: int
    has_colon: bool


def find_labels(text: str) -> Iterator[Label]:
    end = 0
    for candidate in _ANY_LABEL.finditer(text):
        if candidate.start() >= end and (label := _label_at(text, candidate.start())):
            end = label.end
            yield label


def _label_at(text: str, start: int) -> Label | None:
    before = text[max(0, start - 3) : start]
    for meaning, pattern in _PATTERNS:
        if found := pattern.match(text, start):
            if not _STARTS_A_FIELD.search(before) and not _fits_mid_line(meaning, found, before):
                return None
            return Label(meaning.field, start, found.end(), bool(found["colon"]))
    return None


def _fits_mid_line(meaning: _Meaning, found: re.Match[str], before: str) -> bool:
    """Some books put only a space between one value and the next label."""
    value = found.string[found.end() : found.end() + 1]
    if meaning.field in ("hd", "hp") and _AFTER_A_NUMBER.search(before):  # It may be a unit, as in "Hydra, 5 HD:".
        return value.isdigit() and "\n" not in found[0]
    if meaning.unmistakable:
        return True
    follows_a_value = bool(re.search(r"[0-9\]'\"] \Z", before)) or bool(found["colon"])
    is_a_word = len(found[0].strip()) > 1 or bool(re.match(_DICE, found.string[found.end() : found.end() + 8]))
    return found[0][0].isupper() and follows_a_value and is_a_word and meaning.field not in ("class", "name")

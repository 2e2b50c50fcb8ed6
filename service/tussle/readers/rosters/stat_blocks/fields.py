"""A combatant's fields, from the values in one stat block."""

import re
from collections.abc import Sequence

from tussle.readers.guesses.creature import Trait
from tussle.readers.rosters.attacks import read_attacks
from tussle.readers.rosters.guessing import mark_guess, put, put_attacks, put_guesses
from tussle.readers.rosters.printed import (
    ONLY_DESCENDING,
    UNARMOURED,
    hit_points_within,
    read_armour,
    read_hit_points,
    read_printed_hit_dice,
    read_thac0,
)
from tussle.readers.rosters.records import RosterError, Row
from tussle.readers.synonyms import find_choice
from tussle.readers.text import quoted
from tussle.rules import SIZES
from tussle.rules.combatant import WIELDED_KINDS
from tussle.rules.notation import DESCENDING_BASE, HALF

Values = dict[str, str]

# Dungeon Crawl Classics and Shadowdark have ascending armour classes below 10.
_ASCENDING_GAMES = re.compile(
    r"\b(?:act:?\s[0-9]*d[0-9]|(?:fort|init|cha?):?\s[-+]|mv:?\s(?:double\s)?(?:near|close|far))", re.IGNORECASE
)
_ROLL_OF_HIT_DICE = re.compile(r"[0-9/]{0,3}d[0-9]{1,2}(?: ?[-+] ?[0-9]+)?(?: ?hp)?", re.IGNORECASE)
_UNLABELLED_ATTACK = re.compile(r"[,;] ((?:[0-9] )?[a-z][a-z ]{2,30}\(?[0-9]*d[0-9][^,;]*)", re.IGNORECASE)
_DESCENDING_GAMES = re.compile(
    r"thac[0o]|#\s?at|\b(?:ml|morale|save|frequency|no\.\sof\sattacks|mv:?\s[0-9]+\")", re.IGNORECASE
)
# "Sir Aldous, hm F5", "Hesk (Thf4)" or "Marla, 3rd level fighter".
_CLASS_IN_A_NAME = re.compile(
    r"([^,(]+?)(?:,| \().*?(?:[A-Za-z] ?([0-9]{1,2})\)?|\b([0-9]{1,2})(?:st|nd|rd|th)[ -](?:level|lvl).*)"
)


def hit_points_in(values: Values) -> list[int]:
    if "hp" in values:
        return read_hit_points(values["hp"])
    return next(filter(None, (hit_points_within(values.get(name, "")) for name in ("hd", "level", "class", "ac"))), [])


def read_fields(
    fields: Row, values: Values, printed: str, traits: Sequence[Trait], description: str, ac: str | None
) -> None:
    """Add to `fields`, which has the name and any hit points. `printed` is the block's whole text."""
    _put_hit_dice(fields, values)
    _put_armour_class(fields, values, printed, ac)
    _put_scores(fields, values)
    _put_attack_bonus(fields, values)
    unlabelled = [each for name in ("ac", "hd", "hp") for each in _UNLABELLED_ATTACK.findall(values.get(name, ""))]
    attacks = read_attacks(values.get("attacks", ", ".join(unlabelled)), values.get("damage", ""))
    put_attacks(fields, attacks)
    if "weapon" in fields and fields.keys() & {"strength", "strength_modifier"}:
        fields["damage_bonus"] = 0  # The printed damage has it already.
    if fields.get("weapon", {}).get("kind") in WIELDED_KINDS:
        fields["fighter"] = True
    special = [Trait("", values["special"])] if "special" in values else []
    put_guesses(fields, attacks, [*special, *traits], f"{values.get('size', '')} {description}".strip())
    put(fields, "hit_dice", 1, sure=False)
    put(fields, "attack_bonus", 0, sure=False)
    _put_size(fields, values.get("size", ""))


def _put_hit_dice(fields: Row, values: Values) -> None:
    printed = values.get("hd") or re.sub(r"(?<=[0-9]) [^\W\d].*", "", values.get("level", ""))
    if found := read_printed_hit_dice(printed):
        put(fields, "hit_dice", found[0], sure=found[1] or bool(_ROLL_OF_HIT_DICE.fullmatch(printed)))
    elif "class" in values:
        level = re.search("[0-9]+", values["class"][:15])
        put(fields, "hit_dice", int(level[0]) if level else HALF, sure=True)
    elif named := _CLASS_IN_A_NAME.fullmatch(fields["name"]):
        fields["name"] = named[1]
        put(fields, "hit_dice", int(named[2] or named[3]), sure=True)


def _put_armour_class(fields: Row, values: Values, printed: str, given: str | None) -> None:
    label = next((name for name in ("aac", "dac", "ac") if name in values), None)
    if label is None or (armour := read_armour(values[label])) is None:
        if label and "hit_dice" not in fields and "hit_points" not in fields:
            raise RosterError(f"Its armour class is {quoted(values[label])}. Put a number there.")
        return put(fields, "armor_class", UNARMOURED, sure=False)
    if armour.ascending is not None:
        return put(fields, "armor_class", armour.ascending, sure=armour.sure)
    direction = {"aac": "ascending", "dac": "descending"}.get(label, given)
    ascending, sure = (direction == "ascending", True) if direction else _is_ascending(armour.first, values, printed)
    number = armour.first if ascending else DESCENDING_BASE - armour.first
    return put(fields, "armor_class", number, sure=sure and armour.sure)


def _is_ascending(number: int, values: Values, printed: str) -> tuple[bool, bool]:
    """Also return whether that is sure. A 10 is no armour whichever way it runs."""
    if number >= UNARMOURED:
        return True, number == UNARMOURED or "thac0" not in values
    if _ASCENDING_GAMES.search(printed) and "thac0" not in values:
        return True, True
    if number <= ONLY_DESCENDING or _DESCENDING_GAMES.search(printed):
        return False, True
    return bool(re.search(r"[a-z] [-+][0-9]", values.get("attacks", ""))), False


def _put_scores(fields: Row, values: Values) -> None:
    for name in ("strength", "dexterity", "constitution"):
        if found := re.match(r"([-+]?) ?([0-9]{1,2})(?![0-9])", values.get(name, "")):
            if not found[1]:
                fields[name] = int(found[2])
            elif name == "strength":
                fields["strength_modifier"] = int(found[1] + found[2])


def _put_attack_bonus(fields: Row, values: Values) -> None:
    if (bonus := read_thac0(values.get("thac0", ""))) is not None:
        has_several = re.match(r"[^(]*(?:\bto\b|\bor\b|[0-9\]] ?[-/:] ?[0-9]|hd)", values["thac0"], re.IGNORECASE)
        put(fields, "attack_bonus", bonus, sure=not has_several)
    elif found := re.match("([-+]?[0-9]{1,2})(?![0-9])", values.get("bonus", "")):
        put(fields, "attack_bonus", int(found[1]), sure=found[1][0] in "+-0" or int(found[1]) < UNARMOURED)
    elif found := re.search(r"\((?:ab )?(\+[0-9]{1,2})\)", values.get("hd", ""), re.IGNORECASE):
        put(fields, "attack_bonus", int(found[1]), sure="hit_dice" not in fields.get("assumed", ()))  # "9** (+8)".


def _put_size(fields: Row, printed: str) -> None:
    """The first edition of AD&D has no size above L, so a larger guess is kept."""
    word = re.match("[A-Za-z]*", printed)
    if word is None or (size := find_choice(word[0], SIZES)) is None:
        return
    if size != "large" or SIZES.index(fields["size"]) <= SIZES.index(size):
        fields["size"] = size
        fields["assumed"].remove("size")
        if re.match(r"\w+ ?(?:-|to|/) ?[A-Z]\b", printed):
            mark_guess(fields, "size")

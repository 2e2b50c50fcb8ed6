"""Reading the slots of a form, other than names. Each reader returns fields of the action, or raises InvalidInput."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import Any, NoReturn

from tussle.readers.synonyms import FIELD_NAMED, read_choice
from tussle.readers.text import quoted, squash
from tussle.rules import InvalidInput
from tussle.rules.actions import ABILITIES
from tussle.rules.actions.recover import RECOVERABLE
from tussle.rules.binding.presets import SNARE_PRESETS
from tussle.rules.binding.seizing import SEIZING_PRESETS
from tussle.rules.combatant import WEAPON_KINDS
from tussle.rules.encounter import LIMBS
from tussle.rules.errors import unknown_name
from tussle.rules.notation import DICE_PATTERN, parse_armor_class
from tussle.rules.statuses import LASTING_CONDITIONS, STATUSES

Fields = dict[str, Any]

LIST_SEPARATOR = re.compile(r"\s*(?:,\s*and\b|,|\band\b|&)\s*", re.IGNORECASE)

_ARTICLE = re.compile(r"^(?:an?|the|his|her|its|their|my|being)\s+", re.IGNORECASE)
_DICE = re.compile(rf"(?<![^\s(,]){DICE_PATTERN}\b", re.IGNORECASE)
_WEAPON_KIND = re.compile(rf"\b({'|'.join(WEAPON_KINDS)})\b(?: weapon\b)?", re.IGNORECASE)
_SNARE_CLASS = re.compile(r"\b(?:a?ac|armou?r class) ?([0-9]{1,4})\b", re.IGNORECASE)
_NO_ROLL = re.compile(r"\b(?:no|without an?|without) (?:attack )?roll\b", re.IGNORECASE)
_SET_BY_NAME = (
    *("strength", "dexterity", "constitution", "hit_dice", "thac0", "attack_bonus", "damage_bonus", "size", "side"),
    *("kind", "strength_modifier", "can_punch", "fighter", "counters", "breathes", "incorporeal", "defeated"),
    *("hit_points", "seizing_attack"),
)
_STATS = {name.replace("_", " "): name for name in _SET_BY_NAME} | {"hp": "hit_points"} | FIELD_NAMED
_STAT = re.compile(
    rf"({'|'.join(sorted(_STATS, key=len, reverse=True)).replace(' ', '[ _]')})\b\s*(?:to\b|=|:)?(.*)",
    re.IGNORECASE | re.ASCII,
)


def _choice(text: str, choices: Collection[str], noun: str) -> str:
    return read_choice(_ARTICLE.sub("", text), choices, noun)


def _one_of(field: str, choices: Collection[str], noun: str) -> Callable[[str], Fields]:
    return lambda text: {field: _choice(text, choices, noun)}


def _conditions(field: str) -> Callable[[str], Fields]:
    return lambda text: {
        field: [_choice(each, LASTING_CONDITIONS, "a lasting condition") for each in LIST_SEPARATOR.split(text)]
    }


def _number(field: str, unit: str = "", example: str = "3") -> Callable[[str], Fields]:
    def read(text: str) -> Fields:
        if (found := re.fullmatch(rf"([0-9]{{1,9}}){unit}", text, re.IGNORECASE)) is None:
            raise InvalidInput(f'{quoted(text)} is not a {field}. Write it like "{example}".')
        return {field: int(found[1])}

    return read


def _take(pattern: re.Pattern[str], text: str) -> tuple[re.Match[str] | None, str]:
    """Return the pattern's last match, and the text with that match removed."""
    *_, found = None, *pattern.finditer(text)
    return found, f"{text[: found.start()]} {text[found.end() :]}" if found else text


def _label(rest: str) -> str:
    return _ARTICLE.sub("", " ".join(re.sub(r'[(),"]', " ", rest).split()) + " ").strip()


def _weapon(text: str) -> Fields:
    dice, rest = _take(_DICE, text)
    kind, rest = _take(_WEAPON_KIND, rest)
    if kind is None:
        raise InvalidInput(
            f'Say what kind of weapon that is ({", ".join(WEAPON_KINDS)}), as in "with dagger, small, 1d4". '
            'Leave out "with" to attack with their own weapon.'
        )
    weapon = {"kind": kind[1].casefold(), "name": _label(rest), "damage": dice and dice[0]}
    return {"weapon": {name: value for name, value in weapon.items() if value}}


def _preset(text: str, own: Mapping[str, str]) -> str:
    """`own` maps the names of the campaign's snares to their labels, and either may be typed."""
    typed = squash(_ARTICLE.sub("", text))
    named = (name for name, label in own.items() if typed in (squash(name), squash(label)))
    return next(named, None) or _choice(text, [*SNARE_PRESETS, *own], "a ready-made snare")


def _snare(text: str, own: Mapping[str, str]) -> Fields:
    dice, rest = _take(_DICE, text)
    armor_class, rest = _take(_SNARE_CLASS, rest)
    no_roll, rest = _take(_NO_ROLL, rest)
    fields: Fields = {"binding": dice[0]} if dice else {}
    try:
        fields["preset"] = _preset(_label(rest), own)
    except InvalidInput:
        fields |= {"name": _label(rest) or None} if dice else _no_snare(text)
    return fields | {"armor_class": armor_class and int(armor_class[1]), "attack_roll": False if no_roll else None}


def _no_snare(_: str) -> NoReturn:
    raise InvalidInput(
        f"Say what the snare is. Name a ready-made one ({', '.join(SNARE_PRESETS)}), "
        'or give its Binding dice, as in "with vines 2d6".'
    )


def _spell(text: str) -> Fields:
    """The spell's name is ignored, but "casts web on" with a misspelt target must not be read as a plain spell."""
    if re.match(r"(?:a )?(?:web|net|lasso)(?: spell)? (?:at|on|over)\b", text, re.IGNORECASE):
        _no_snare(text)
    return {}


def _seizing_attack(text: str) -> Fields | None:
    """A preset, the dice of the hit, and those of each later round: "constrict 1d4 then 2d4"."""
    if text.lower() in ("no", "none"):
        return None
    hit, *later = re.split(r"\bthen\b", text, maxsplit=1, flags=re.IGNORECASE)
    damage, rest = _take(_DICE, hit)
    if _DICE.search(rest):
        raise InvalidInput('Put "then" before the damage of each later round, as in "constrict 1d4 then 2d4".')
    attack = {"damage": damage and damage[0], "each_round": later[0].strip() if later else None}
    attack["preset"] = _label(rest) and _choice(_label(rest), SEIZING_PRESETS, "a kind of seizing attack")
    return {name: value for name, value in attack.items() if value}


def _stat(text: str) -> Fields:
    if (found := _STAT.match(text)) is None:
        raise InvalidInput(unknown_name(text.partition(" ")[0], [*_STATS, "binding"], "something that a line can set"))
    field, value = _STATS[found[1].lower().replace("_", " ")], found[2].strip(' "')
    if field == "ac":
        return {"stat": dict([parse_armor_class(value)])}
    if field == "seizing_attack":
        return {"stat": {field: _seizing_attack(value)}}
    return {"stat": {field: value or ("" if field == "side" else "yes")}}


SLOTS: Mapping[str, Callable[[str], Fields]] = {
    "item": lambda text: {"item": _ARTICLE.sub("", text)},
    "spell": _spell,
    "weapon": _weapon,
    "no_snare": _no_snare,
    "stat": _stat,
    "limb": _one_of("limb", LIMBS, "a limb"),
    "ability": _one_of("ability", ABILITIES, "a kind of ability"),
    "condition": _one_of("condition", RECOVERABLE, "a condition to recover from"),
    "status": _one_of("status", STATUSES, "a status"),
    "add": _conditions("add"),
    "remove": _conditions("remove"),
    "distance": _number("distance", r" ?(?:feet|foot|ft|')", "10 feet"),
    "round": _number("round"),
    "binding": _number("binding"),
}
SNARE_SLOTS: Mapping[str, Callable[[str, Mapping[str, str]], Fields]] = {
    "snare": _snare,
    "preset": lambda text, own: {"preset": _preset(text, own)},
}
DESCRIPTIONS = ("weapon", "snare", "stat")
FREE_TEXT = ("item", "spell", *DESCRIPTIONS)

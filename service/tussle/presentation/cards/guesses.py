"""What was guessed about a combatant, with the buttons that correct it."""

from functools import lru_cache
from itertools import islice
from typing import Any

from tussle.presentation.cards.parts import Button, Excerpt, Guess, Guesses, compact_json
from tussle.presentation.escaping import marked, plain
from tussle.presentation.wording import WORDINGS
from tussle.presentation.words import listed, signed, title
from tussle.rules import SIZES
from tussle.rules.binding.seizing import DEFAULT_PRESET, SEIZING_PRESETS
from tussle.rules.combatant import KINDS

_MOST_COMBATANTS = 6
_FLAGS = {  # The words when the flag is true, and when it is false.
    "breathes": ("breathes", "does not breathe"),
    "incorporeal": ("incorporeal", "solid"),
    "fighter": ("fighter", "not a fighter"),
    "counters": ("counter-attacks", "does not counter"),
    "can_punch": ("can punch in a grip", "cannot punch in a grip"),
    "defeated": ("defeated", "not defeated"),
}
_CHOICES = {"size": SIZES, "kind": KINDS}
_LABELS = {"armor_class": "Armour class", "hit_dice": "Hit Dice"}
_BONUSES = ("attack_bonus", "damage_bonus", "strength_modifier")
_SEIZING_DICE = {"damage": "on the hit", "each_round": "each round"}
_WEAPON_KINDS = ("natural", "small", "large", "missile")


def guesses(excerpt: Excerpt) -> list[Guesses]:
    """Each guess is on one card. Those about a monster who has just been targeted are unfolded."""
    targeted = excerpt.reply["action"]["target"] if WORDINGS[excerpt.action_type].unfolds_guesses else None
    guessed = ((who, excerpt.reply["tokens"][who]) for who in excerpt.reply.get("guessed", ()))
    return [
        Guesses(
            marked(token["name"]),
            tuple(_guess(who, field, value) for field, value in token["assumed"].items()),
            unfolded=who == targeted and token["secret"],
        )
        for who, token in islice(guessed, _MOST_COMBATANTS)
    ]


def _guess(who: str, field: str, value: Any) -> Guess:
    if field == "seizing_attack":
        return _seizing_guess(who, value)
    if field == "snares":
        return Guess(f"Snares: {listed([plain(title(name)) for name in value or ()]) or 'none'}", ())
    if field not in ("weapon", "touch_attack"):
        return _simple_guess(who, field, value)
    if not value:
        return Guess(f"No {title(field).lower()}", (_new_weapon(who, field),))
    described = ", ".join(plain(str(value[part])) for part in ("name", "damage", "kind") if part in value)
    kinds = [kind for kind in _WEAPON_KINDS if field == "weapon" and kind != value["kind"]]
    corrections = [_correction(kind, who, field, value={**value, "kind": kind}) for kind in kinds]
    return Guess(f"{title(field)}: {described}", tuple(corrections))


def _seizing_guess(who: str, attack: Any) -> Guess:
    preset = None if attack is None else attack.get("preset", DEFAULT_PRESET)
    others = [name for name in SEIZING_PRESETS if name != preset]
    corrections = [
        _correction(name, who, "seizing_attack", value={**(attack or {}), "preset": name}) for name in others
    ]
    if attack is None:
        return Guess("No seizing attack", tuple(corrections))
    dice = [f"{attack[part]} {when}" for part, when in _SEIZING_DICE.items() if part in attack]
    none = _correction("none", who, "seizing_attack", value=None)
    return Guess(plain(f"Seizing attack: {', '.join([str(preset), *dice])}"), (*corrections, none))


def _new_weapon(who: str, field: str) -> Button:
    if field == "weapon":
        return _correction("natural weapons", who, field, value={"kind": "natural"})
    return _correction("has one", who, field, value={"name": "touch"})


@lru_cache(maxsize=1024)
def _simple_guess(who: str, field: str, value: Any) -> Guess:
    if field in _FLAGS:
        now, otherwise = _FLAGS[field] if value else reversed(_FLAGS[field])
        return Guess(now.capitalize(), (_correction(otherwise, who, field, value=not value),))
    if field in _CHOICES:
        others = [choice for choice in _CHOICES[field] if choice != value]
        return Guess(title(value), tuple(_correction(choice, who, field, value=choice) for choice in others))
    if value is None:
        return Guess(f"No {title(field).lower()}", (_correction("change…", who, field),))
    shown = signed(value) if field in _BONUSES else f"{value:g}" if isinstance(value, float) else plain(str(value))
    return Guess(f"{_LABELS.get(field) or title(field)} {shown}", (_correction("change…", who, field),))


def _correction(label: str, who: str, field: str, **value: Any) -> Button:
    return Button(label, (("correct", compact_json({"id": who, "field": field, **value})),))

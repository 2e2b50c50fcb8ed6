"""Malformed actions, which are turned away before any rule is asked."""

from collections.abc import Callable, Collection

from tussle.rules import limits
from tussle.rules.actions import ABILITIES, MAX_THROW, Action, Adjust, Attack, EndFight, Maneuver, Snare
from tussle.rules.binding.presets import SNARE_PRESETS
from tussle.rules.combatant import read_weapon
from tussle.rules.dice import parse_dice
from tussle.rules.encounter import INTENTS, LIMBS, ON_PIN
from tussle.rules.errors import InvalidInput, require_choice, require_type, require_whole, unknown_name
from tussle.rules.maneuvers.built_in import TABLE_ALIASES
from tussle.rules.position import Position
from tussle.rules.statuses import LASTING_CONDITIONS, STATUSES

RECOVERABLE = tuple(condition for condition in LASTING_CONDITIONS if condition != "dead")

_CHOICES: dict[str, tuple[Collection[str], str]] = {
    "intent": (INTENTS, "an intent"),
    "on_pin": (ON_PIN, "a choice against a really large foe"),
    "limb": (LIMBS, "a limb"),
    "ability": (ABILITIES, "a kind of ability"),
    "condition": (RECOVERABLE, "a condition to recover from"),
    "status": (STATUSES, "a status"),
    "preset": (SNARE_PRESETS, "a ready-made snare"),
}
_RANGES = {
    "distance": (0, MAX_THROW),
    **dict.fromkeys(("modifier", "effect_modifier", "armor_class"), (-limits.SCORE, limits.SCORE)),
}
_TYPES: dict[str, type] = {
    "round": int,
    **dict.fromkeys(("actor", "target", "item", "maneuver", "name"), str),
    **dict.fromkeys(("pause", "fragile", "gentle", "attack_roll"), bool),
    **dict.fromkeys(("add", "remove", "keep"), list),
}


def validate(position: Position, action: Action) -> None:
    if not isinstance(action, Action):
        raise InvalidInput("Give an action, such as Grab(…). read_action makes one from its JSON form.", "action")
    try:
        _check_values(action)
        _check_particulars(position, action)
        _check_parties(position, action)
    except InvalidInput as error:
        raise error.within("action") from None


def require_table(position: Position, name: str | None, *path: str) -> None:
    if name is not None and position.table(name) is None:
        raise InvalidInput(unknown_name(name, [*position.tables, *TABLE_ALIASES], "a maneuver table"), *path)


def require_combatant(position: Position, who: str, *path: str | int) -> None:
    require_type(who, str, *path)
    if who not in position.stances:
        message = f'Nobody in this encounter has the id "{who}". Send him in "combatants" first.'
        raise InvalidInput(message, *path, code="unknown_combatant")


def _check_values(action: Action) -> None:
    for name, value in action.to_dict().items():
        if name in _CHOICES:
            require_choice(value, *_CHOICES[name], name)
        elif name in _RANGES:
            require_whole(value, *_RANGES[name], name)
        elif name in _TYPES:
            require_type(value, _TYPES[name], name)


def _check_particulars(position: Position, action: Action) -> None:
    match action:
        case Attack(weapon=weapon) if weapon is not None:
            _check_part("weapon", lambda: require_table(position, read_weapon(weapon).table, "table"))
        case Maneuver():
            require_table(position, action.maneuver, "maneuver")
        case Snare():
            _check_snare(position, action)
        case Adjust():
            for name, conditions in (("add", action.add), ("remove", action.remove)):
                for index, condition in enumerate(conditions):
                    require_choice(condition, LASTING_CONDITIONS, "a lasting condition", name, index)
            require_whole(0 if action.binding is None else action.binding, 0, limits.BINDING, "binding")


def _check_snare(position: Position, action: Snare) -> None:
    if (binding := action.binding) is not None:
        _check_part("binding", lambda: parse_dice(binding))
    elif action.preset is None:
        raise InvalidInput(
            f'A snare needs binding dice, such as "2d6", or a preset: {", ".join(SNARE_PRESETS)}.', "binding"
        )
    if action.target in position.stances and len(position.stances[action.target].snares) >= limits.SNARES_ON_ONE:
        raise InvalidInput(f"One combatant can be in at most {limits.SNARES_ON_ONE} snares.", "target")


def _check_part(name: str, check: Callable[[], object]) -> None:
    try:
        check()
    except InvalidInput as error:
        raise error.within(name) from None


def _check_parties(position: Position, action: Action) -> None:
    for name, who in zip(("actor", "target"), action.parties, strict=True):
        if who is not None:
            require_combatant(position, who, name)
    for index, who in enumerate(action.keep if isinstance(action, EndFight) else ()):
        require_combatant(position, who, "keep", index)

"""What to tell somebody who is about to roll real dice: who rolls, what for, and at whom."""

from collections.abc import Mapping, Sequence
from typing import Any

from tussle.presentation.escaping import plain
from tussle.presentation.wording import label_of
from tussle.presentation.wording.wrestling import CHOICES
from tussle.rules import Action, EndRound, Position
from tussle.rules.records import Roll
from tussle.rules.strikes import stray_candidates

_ALONE = {
    "attack": "to struggle free",
    "binding": "to shed Binding",
    "damage": "for damage",
    "psionic": "for the psionic power",
    "strength": "for Strength",
}
_AT_A_TARGET = {
    "attack": "to hit {target}",
    "binding": "for Binding on {target}",
    "damage": "for damage to {target}",
    "effect": "for the effect on {target}",
    "touch": "for the touch on {target}",
}


def describe_roll(before: Position, action: Action, rolls: Sequence[Roll], names: Mapping[str, str]) -> dict[str, Any]:
    """The `prompt` for the last of the action's `rolls`. A stray blow also gets its `face_meanings`."""
    roll = rolls[-1]
    start = f"{plain(names[roll.by])} rolls {roll.dice}"
    if roll.purpose != "stray":
        return {"prompt": f"{start} {_reason(before, action, roll, names)}"}
    missed = rolls[-2].target or ""
    words: dict[str, Any] = {"prompt": f"{start} for where the blow at {plain(names[missed])} goes"}
    victims = stray_candidates(before, missed) if missed in before.stances else []
    if len(victims) + 1 == roll.dice.sides[0]:  # An earlier member of a group may have changed the clinch.
        words["face_meanings"] = [*(f"It hits {plain(names[who])}" for who in victims), "It hits nobody"]
    return words


def _reason(before: Position, action: Action, roll: Roll, names: Mapping[str, str]) -> str:
    target = plain(names[roll.target]) if roll.target and roll.target != roll.by else ""
    if not target:
        reason = "for the Binding of the trap" if roll.target else _ALONE.get(roll.purpose, f"for {roll.purpose}")
    elif isinstance(action, EndRound) and roll.purpose == "attack":
        reason = f"to {CHOICES[before.intent(roll.by, roll.target or '')].phrase} {target}"
    else:
        reason = _AT_A_TARGET[roll.purpose].format(target=target)
    if roll.purpose not in ("attack", "effect") or isinstance(action, EndRound):
        return reason
    own = next((each for each in action.members if each.parties[0] == roll.by), None)
    labels = {name: table.label for name, table in before.tables.items()}
    return f"{reason} ({label_of(own.to_dict(), labels).short if own else 'striking back'})"

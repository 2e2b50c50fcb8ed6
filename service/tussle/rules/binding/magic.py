"""Spells, devices and powers while wrestling (B17)."""

from tussle.rules.actions import UseAbility
from tussle.rules.dice import parse_dice
from tussle.rules.modifiers import AmountRoll
from tussle.rules.play import Play

_PERCENTILE = AmountRoll(parse_dice("1d100"))
_PSIONICS_FAIL_UP_TO = 50
_SAVE_BONUS = 4
_WHILE_WRESTLING = {"spell": "blocked", "device": "blocked", "at_will": "hindered"}


def use_ability(play: Play, action: UseAbility) -> str:
    outcome = _outcome(play, action)
    hindrance = {"hit_modifier": play.options.at_will_penalty, "save_bonus": _SAVE_BONUS}
    details = hindrance if outcome == "hindered" else {}
    play.tell("ability.used", action.actor, None, (), ability=action.ability, outcome=outcome, **details)
    return outcome


def _outcome(play: Play, action: UseAbility) -> str:
    if not {"grappling", "held"} & play.causes()[action.actor].keys():
        return "allowed"
    if action.ability == "psionic":
        return "failed" if play.amount(action.actor, "psionic", _PERCENTILE) <= _PSIONICS_FAIL_UP_TO else "allowed"
    return _WHILE_WRESTLING.get(action.ability, "allowed")

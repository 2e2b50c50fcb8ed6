"""Preparing a scenario for the first round of a duel or a pile, by landing grabs and declaring intents."""

from collections.abc import Mapping
from typing import NamedTuple

from tussle.odds.branches import ScriptedDice, Supplied
from tussle.odds.scenario import Scenario
from tussle.rules import Declare, Grab, InvalidInput, Position
from tussle.rules.encounter import INTENTS, ON_PIN
from tussle.rules.errors import require_choice
from tussle.rules.validation import require_combatant


class Wrestler(NamedTuple):
    """A wrestler at the start of the first round. `wins_by` is `pin`, or `trip` or `cling` (B16)."""

    id: str
    foe: str
    intent: str
    wins_by: str


def with_grab_landed(scenario: Scenario, grab: Grab, dice: Supplied = ()) -> Scenario:
    """Raises what the real grab would. Of the `dice`, only a stand-in's Quick Strength can matter."""
    strengths = [entry for entry in dice if entry["for"] == "strength"]
    script = ScriptedDice([*strengths, {"by": grab.actor, "for": "attack", "faces": [20]}])
    sure = {"counter_attacks": "off", "natural_rolls": True}
    resolution = scenario.take(grab, script, rulings=sure)
    resolution.encounter.rulings = scenario.encounter.rulings
    return scenario.after(resolution)


def with_intents(scenario: Scenario, intents: Mapping[str, str], on_pin: Mapping[str, str]) -> Scenario:
    """Declare each intent against that wrestler's current foe."""
    for field, given, choices, noun in (
        ("intents", intents, INTENTS, "an intent"),
        ("on_pin", on_pin, ON_PIN, "a choice against a really large foe"),
    ):
        for who, choice in given.items():
            require_choice(choice, choices, noun, field, who)
            if who not in scenario.encounter.stances:
                raise InvalidInput(f'"{who}" is not one of these wrestlers.', field, who)
    for who in sorted({*intents, *on_pin}):
        scenario = scenario.after(
            scenario.take(Declare(who, intent=intents.get(who), on_pin=on_pin.get(who)), ScriptedDice())
        )
    return scenario


def require_present(position: Position, **named: str) -> None:
    for field, who in named.items():
        require_combatant(position, who, field)


def wrestler(position: Position, who: str) -> Wrestler:
    foe = position.foe_of(who)
    assert foe is not None
    return Wrestler(who, foe, position.intent(who, foe), _wins_by(position, who, foe))


def _wins_by(position: Position, who: str, foe: str) -> str:
    if not position.is_really_large(foe, who) or position.stances[foe].snares:
        return "pin"
    return "cling" if position.clings(who, foe) else position.declaration(who, foe).on_pin

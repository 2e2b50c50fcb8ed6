"""Actions as a client offers them, with all the words that its buttons need."""

from typing import Any

from tussle.presentation.notes import is_hidden, public_name
from tussle.presentation.wording import WORDINGS, has_odds, label_of, offer_label, with_target
from tussle.presentation.wording.help import help_for
from tussle.rules import Action, Declare, Position, legal_actions


def describe_offers(
    position: Position, actor: str, targets: list[str] | None, for_referee: bool
) -> list[dict[str, Any]]:
    """What the actor may do now, to these targets or else to anyone."""
    names = {
        who: position.combatant(who).name if for_referee else public_name(position, who) for who in position.stances
    }
    labels = {name: table.label for name, table in position.tables.items()}
    labels |= {f"snare:{name}": snare.name for name, snare in position.snares.items()}

    def is_wanted(legal: Action) -> bool:
        sheets = position.encounter.sheets
        if not for_referee and any(who in sheets and is_hidden(position, sheets[who]) for who in legal.parties):
            return False
        suits = WORDINGS[legal.type].suits
        return not suits or suits(position.combatant(actor), legal.to_dict())

    def offer(legal: Action) -> dict[str, Any]:
        action, wording = legal.to_dict(), WORDINGS[legal.type]
        label = label_of(action, labels)
        return {
            "label": offer_label(action, names.__getitem__, labels),
            "action": action,
            "short_label": label.short,
            "help": label.help or help_for(action),
            "group": wording.group,
            "tone": wording.tone,
            "has_odds": has_odds(action),
            "confirm": with_target(wording.confirm, names[action["target"]]) if wording.confirm else None,
            "standing": _is_standing(position, legal) if isinstance(legal, Declare) else None,
        }

    return [offer(legal) for legal in legal_actions(position, actor, targets) if is_wanted(legal)]


def describe_choice(position: Position, declare: Declare) -> dict[str, Any]:
    """One entry in a wrestler's list of intents."""
    action = declare.to_dict()
    label = label_of(action, {})
    return {"action": action, "label": label.short, "help": label.help, "standing": _is_standing(position, declare)}


def on_pin(position: Position, who: str, foe: str) -> str:
    return "cling" if position.clings(who, foe) else position.declaration(who, foe).on_pin


def _is_standing(position: Position, declare: Declare) -> bool:
    """Whether the wrestler has already made this choice. A throw of any distance matches the offer to throw away."""
    who, foe = declare.actor, position.foe_of(declare.actor)
    if foe is None or foe != declare.target:
        return False
    if declare.on_pin:
        return declare.on_pin == on_pin(position, who, foe)
    same_reach = declare.distance is None or bool(declare.distance) == bool(position.declaration(who, foe).distance)
    return declare.intent == position.intent(who, foe) and same_reach

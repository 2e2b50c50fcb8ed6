"""What the referee is told of an action and of an encounter, as JSON data. `audience.py` cuts it down for others."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from tussle.presentation.cards import render_cards, status_notes, why_stuck
from tussle.rules import Action, EndRound, Position, Resolution
from tussle.rules.conditions import rounds_to_live
from tussle.rules.encounter import INTENTS, INTENTS_NEEDING_A_PIN, Stance
from tussle.rules.legal import legal_actions_of_each
from tussle.rules.records import Impact
from tussle.rules.sheet import Sheet

Data = dict[str, Any]
Causes = dict[str, list[str]]

METER_WORDS = ("free", "loose", "strained", "failing", "overwhelmed")

_UNTOUCHED = Impact()


def describe_action(action: Action, resolution: Resolution, heading: Mapping[str, Any]) -> Data:
    """The whole reply. `heading` has its `id`, `encounter`, `revision` and the like, which the rules do not know."""
    position = resolution.position
    causes = position.causes()
    tokens = _tokens(position, causes, resolution.impacts)
    for who, sheet in resolution.left.items():
        tokens[who] = _token(position, sheet, Stance(), resolution.impacts.get(who, _UNTOUCHED)) | {"left": True}
    legal = legal_actions_of_each(position, _partners(action, resolution, causes))
    reply = {
        **heading,
        **_clock(position),
        "public_odds": position.options.public_odds,
        "action": action.to_dict(),
        "outcome": resolution.outcome,
        "rolls": [roll.to_dict() for roll in resolution.rolls],
        "tokens": tokens,
        "events": [event.to_dict() for event in resolution.events],
        "legal": {who: [each.to_dict() for each in actions] for who, actions in legal.items()},
    }
    return reply | {"cards": render_cards(reply, {name: table.label for name, table in position.tables.items()})}


def describe_encounter(position: Position) -> Data:
    causes = position.causes()
    return {
        **_clock(position),
        "tokens": _tokens(position, causes, {}),
        "clinches": position.clinches(),
        "links": [link for who in position.stances for link in _links_to(position, who)],
        "wrestlers": {who: _wrestler(position, who, foe) for who in position.stances if (foe := position.foe_of(who))},
        "options": asdict(position.options),
        "combatants": [_entry(sheet) for sheet in position.encounter.sheets.values()],
    }


def meter(binding: int, strength: int) -> str:
    """Binding in a word: none, each third of Strength, and past it."""
    if binding > strength:
        return METER_WORDS[-1]
    return METER_WORDS[-(-3 * binding // strength) if binding else 0]


def _clock(position: Position) -> Data:
    return {"round": position.encounter.round, "paused": position.encounter.paused is not None}


def _tokens(position: Position, causes: dict[str, Causes], impacts: Mapping[str, Impact]) -> Data:
    tokens = {}
    for who, sheet in position.encounter.sheets.items():
        token = _token(position, sheet, position.stances[who], impacts.get(who, _UNTOUCHED))
        tokens[who] = token | _plight(position, who, causes[who]) if causes[who] or position.is_out(who) else token
    return tokens


def _token(position: Position, sheet: Sheet, stance: Stance, impact: Impact) -> Data:
    """The token of a combatant with no status."""
    combatant = sheet.combatant
    return {
        "name": combatant.name,
        "public_name": combatant.public_name,
        "secret": combatant.kind == "monster" and not position.options.public_numbers,
        "statuses": [],
        "binding": stance.binding,
        "strength": combatant.strength,
        "meter": meter(stance.binding, combatant.strength),
        "can_move": True,
        "damage": impact.damage,
        "pushed": impact.pushed,
        "pushed_by": impact.pushed_by,
        "interrupted": impact.interrupted,
        "left": False,
        "stand_in": sheet.stand_in_for is not None,
        "assumed": {name: sheet.values.get(name, getattr(combatant, name)) for name in sorted(sheet.assumed)},
        "by": {},
        "notes": {},
        "stuck": None,
        "rounds_to_live": None,
    }


def _plight(position: Position, who: str, causes: Causes) -> Data:
    can_move = position.can_move(who)
    return {
        "statuses": list(causes),
        "by": causes,
        "can_move": can_move,
        "notes": status_notes(position, who, causes),
        "stuck": None if can_move else why_stuck(position, who, causes),
        "rounds_to_live": rounds_to_live(position, who) if "suffocating" in causes else None,
    }


def _partners(action: Action, resolution: Resolution, causes: dict[str, Causes]) -> dict[str, list[str]]:
    """Those whom the action involved, each with those whom he met in it or is tangled with."""
    met: dict[str, set[str | None]] = {}
    pairs = [action.parties, *((event.actor, event.target) for event in resolution.events)]
    if isinstance(action, EndRound):  # A new round is what allows a coup de grace.
        pairs += [(holder, who) for who, of in causes.items() if "unconscious" in of for holder in of.get("held", ())]
    for pair in pairs:
        for who in pair:
            if who in causes:
                met.setdefault(who, set()).update(pair)
    return {who: sorted(causes.keys() & others.union(*causes[who].values())) for who, others in met.items()}


def _links_to(position: Position, who: str) -> list[Data]:
    stance = position.stances[who]
    ties: list[tuple[str, str]] = [(foe, position.stances[foe].grips[who]) for foe in stance.grips]
    ties += [(restraint.holder, restraint.kind) for restraint in stance.restraints]
    ties += [(snare.snarer, "snare") for snare in stance.snares]
    return [{"from": source, "to": who, "kind": kind} for source, kind in ties if kind != "none"]


def _wrestler(position: Position, who: str, foe: str) -> Data:
    declared, paused = position.declaration(who, foe), position.encounter.paused or {}
    has_pin = position.has_pin(who, foe)
    return {
        "foe": foe,
        "foes": [foe] if paused else list(position.stances[who].grips),
        "intent": position.intent(who, foe),
        "intents": [intent for intent in INTENTS if has_pin or intent not in INTENTS_NEEDING_A_PIN],
        "distance": declared.distance,
        "on_pin": "cling" if position.clings(who, foe) else declared.on_pin,
        "can_cling": position.is_really_large(foe, who),
        "hit": paused[who].hit if who in paused else None,
    }


def _entry(sheet: Sheet) -> Data:
    return {"id": sheet.id, **sheet.values, "assumed": sorted(sheet.assumed)}

"""What the referee is told of an action and of an encounter, as JSON data. `audience.py` cuts it down for others."""

from collections.abc import Collection, Mapping
from dataclasses import asdict
from itertools import islice
from typing import Any

from tussle.presentation.cards.render import render_cards
from tussle.presentation.hidden import is_all_hidden
from tussle.presentation.notes import is_hidden, status_notes, why_stuck
from tussle.presentation.offers import describe_choice, on_pin
from tussle.presentation.words import METER_WORDS
from tussle.rules import Action, Declare, EndRound, Free, Position, Resolution
from tussle.rules.actions import MAX_THROW
from tussle.rules.conditions import rounds_to_live
from tussle.rules.encounter import INTENTS, INTENTS_NEEDING_A_PIN, ON_PIN, Stance
from tussle.rules.legal import legal_actions_of_each
from tussle.rules.records import Impact
from tussle.rules.sheet import Sheet

Data = dict[str, Any]
Causes = dict[str, list[str]]

_MOST_RESCUERS = 4
_UNTOUCHED = Impact()


def describe_action(action: Action, resolution: Resolution, heading: Mapping[str, Any]) -> Data:
    """The whole reply. `heading` has its `id`, `encounter`, `revision` and the like, which the rules do not know."""
    position = resolution.position
    causes = position.causes()
    tokens = _tokens(position, causes, resolution.impacts)
    for who, sheet in resolution.left.items():
        tokens[who] = _token(position, sheet, Stance(), resolution.impacts.get(who, _UNTOUCHED)) | {"left": True}
    legal = legal_actions_of_each(position, _possible_targets(action, resolution, causes))
    legal |= _rescues(position, legal)
    reply = {
        **heading,
        **_round_fields(position),
        "public_odds": position.options.public_odds,
        "action": action.to_dict(),
        "outcome": resolution.outcome,
        **({"outcomes": list(resolution.outcomes)} if resolution.outcomes else {}),
        "guessed": list(resolution.guessed),
        "rolls": [roll.to_dict() for roll in resolution.rolls],
        "tokens": tokens,
        "events": [event.to_dict() for event in resolution.events],
        "legal": {who: [each.to_dict() for each in actions] for who, actions in legal.items()},
    }
    if is_all_hidden(reply):
        reply["visibility"] = "referee"
    return reply | {"cards": render_cards(reply, {name: table.label for name, table in position.tables.items()})}


def describe_encounter(position: Position) -> Data:
    causes, sheets = position.causes(), position.encounter.sheets.values()
    return {
        **_round_fields(position),
        "tokens": _tokens(position, causes, {}),
        "clinches": position.clinches(),
        "links": [link for who in position.stances for link in _links_to(position, who)],
        "wrestlers": {who: _wrestler(position, who, foe) for who in position.stances if (foe := position.foe_of(who))},
        "options": asdict(position.options),
        "combatants": [{"id": each.id, **each.values, "assumed": sorted(each.assumed)} for each in sheets],
        "descending": {each.id: each.descending_values for each in sheets if each.descending},
        "rulings": position.encounter.rulings,
    }


def meter(binding: int, strength: int) -> str:
    """Binding as a word. There is one for no Binding, one for each third of Strength, and one for more."""
    if binding > strength:
        return METER_WORDS[-1]
    return METER_WORDS[-(-3 * binding // strength) if binding else 0]


def _round_fields(position: Position) -> Data:
    return {"round": position.encounter.round, "paused": position.encounter.paused is not None}


def _tokens(position: Position, causes: dict[str, Causes], impacts: Mapping[str, Impact]) -> Data:
    tokens, following = {}, position.following()
    for who, sheet in position.encounter.sheets.items():
        token = _token(position, sheet, position.stances[who], impacts.get(who, _UNTOUCHED))
        if causes[who] or position.is_out(who):
            token |= _status_fields(position, who, causes[who]) | {"follows": following.get(who)}
        tokens[who] = token
    return tokens


def _token(position: Position, sheet: Sheet, stance: Stance, impact: Impact) -> Data:
    """The token of a combatant with no status."""
    combatant = sheet.combatant
    return {
        "name": combatant.name,
        "public_name": combatant.public_name,
        "kind": combatant.kind,
        "secret": combatant.kind == "monster" and not position.options.public_numbers,
        "hidden": is_hidden(position, sheet),
        "statuses": [],
        "binding": stance.binding,
        "strength": combatant.strength,
        "hit_points": combatant.hit_points,
        "follows": None,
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


def _status_fields(position: Position, who: str, causes: Causes) -> Data:
    can_move = position.can_move(who)
    return {
        "statuses": list(causes),
        "by": causes,
        "can_move": can_move,
        "notes": status_notes(position, who, causes, can_move),
        "stuck": None if can_move else why_stuck(position, who, causes),
        "rounds_to_live": rounds_to_live(position, who) if "suffocating" in causes else None,
    }


def _possible_targets(action: Action, resolution: Resolution, causes: dict[str, Causes]) -> dict[str, list[str]]:
    """Maps each combatant in the action to those whom they met in it, and those who cause their statuses."""
    met: dict[str, set[str | None]] = {}
    pairs = [*(each.parties for each in action.members), *((each.actor, each.target) for each in resolution.events)]
    pairs += [(each.details["holder"], each.target) for each in resolution.events if "holder" in each.details]
    if isinstance(action, EndRound):  # A new round allows whoever holds the unconscious to kill them.
        pairs += [(holder, who) for who, of in causes.items() if "unconscious" in of for holder in of.get("held", ())]
    for pair in pairs:
        for who in pair:
            if who in causes:
                met.setdefault(who, set()).update(pair)
    return {who: sorted(causes.keys() & others.union(*causes[who].values())) for who, others in met.items()}


def _rescues(position: Position, involved: Collection[str]) -> dict[str, list[Action]]:
    """What a few allies who were not in the action can do to free those in it who are snared or seized."""
    if not (victims := [who for who in involved if position.is_caught(who)]):
        return {}
    sides = {position.combatant(who).side for who in victims}
    allies = (who for who in position.stances if who not in involved and position.combatant(who).side in sides)
    able = islice((who for who in allies if not position.is_helpless(who)), _MOST_RESCUERS)
    legal = legal_actions_of_each(position, dict.fromkeys(able, victims))
    rescues = {who: [each for each in legal[who] if each.type == Free.type and each.parties[1] != who] for who in legal}
    return {who: actions for who, actions in rescues.items() if actions}


def _links_to(position: Position, who: str) -> list[Data]:
    stance = position.stances[who]
    links: list[tuple[str, str]] = [(foe, position.stances[foe].grips[who]) for foe in stance.grips]
    links += [(restraint.holder, restraint.kind) for restraint in stance.restraints]
    links += [(snare.snarer, "snare") for snare in stance.snares if snare.snarer is not None]
    links += dict.fromkeys((each.seizer, "swallow" if each.engulfs else "seizure") for each in stance.seizures)
    links += [] if stance.carrier is None else [(stance.carrier, "carry")]
    return [{"from": source, "to": who, "kind": kind} for source, kind in links if kind != "none"]


def _wrestler(position: Position, who: str, foe: str) -> Data:
    declared, paused = position.declaration(who, foe), position.encounter.paused or {}
    has_pin, can_cling = position.has_pin(who, foe), position.is_really_large(foe, who)
    intents = [intent for intent in INTENTS if has_pin or intent not in INTENTS_NEEDING_A_PIN]
    choices = [(intent, feet) for intent in intents for feet in ((0, MAX_THROW) if intent == "throw" else (None,))]
    return {
        "foe": foe,
        "foes": [foe] if paused else list(position.stances[who].grips),
        "intent": position.intent(who, foe),
        "intents": intents,
        "distance": declared.distance,
        "modifier": declared.modifier,
        "on_pin": on_pin(position, who, foe),
        "can_cling": can_cling,
        "hit": paused[who].hit if who in paused else None,
        "choices": [describe_choice(position, Declare(who, foe, intent, feet)) for intent, feet in choices],
        "pin_choices": [describe_choice(position, Declare(who, foe, on_pin=each)) for each in ON_PIN if can_cling],
    }

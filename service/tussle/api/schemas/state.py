"""An encounter's stored state, as untrusted input: the start of an export whose log is trimmed.

The schemas check each value. `_check_ties` checks what the rules take for granted about the combatants together.
"""

from collections.abc import Collection, Iterator
from typing import Any

from marshmallow import ValidationError, fields, post_load, validate

from tussle.api.schemas.base import BoundedList, Choice, Flag, Integer, Strict, Text, dice_field, hit_dice_field
from tussle.api.schemas.generated import CombatantSchema, OptionsSchema
from tussle.rules import SIZES, Encounter, InvalidInput, limits, load_encounter, stored
from tussle.rules.actions.declare import MAX_THROW
from tussle.rules.encounter import INTENTS, LIMBS, ON_PIN, Stance
from tussle.rules.options import merge_options
from tussle.rules.sheet import ASCENDING_FORM, FIELDS, Sheet
from tussle.rules.statuses import LASTING_CONDITIONS, RESTRAINTS

_LARGEST = 2**31  # Of a round, a counter, or Binding that has been added up.
_MOST_TIES = 20 * limits.COMBATANTS

Fields = dict[str, fields.Field[Any]]


def _id(**options: Any) -> Text:
    return Text(limits.ID_LENGTH, **options)


def _record(**declared: fields.Field[Any]) -> fields.Nested:
    """An object that has all of these fields."""
    for field in declared.values():
        field.required = True
    return fields.Nested(Strict.from_dict(dict(declared)))


def _names(choices: Collection[str], noun: str) -> BoundedList:
    return BoundedList(Choice(choices, noun), len(choices))


def _by_id(value: fields.Field[Any], **options: Any) -> fields.Dict:
    return fields.Dict(_id(), value, validate=validate.Length(max=limits.COMBATANTS), **options)


_GRASP = Choice(("none", "grab", "hold", "cling"), "a grasp")
_RESTRAINT = _record(
    holder=_id(), kind=Choice(RESTRAINTS, "a restraint"), limb=Choice(LIMBS, "a limb", allow_none=True)
)
_SNARE = _record(snarer=_id(allow_none=True), name=Text(least=0), armor_class=Integer())
_SEIZURE = _record(
    seizer=_id(),
    name=Text(least=0),
    each_round=dice_field(allow_none=True),
    sever=Integer(1, allow_none=True),
    engulfs=Flag(),
    made_in=Integer(0, _LARGEST),
)
STANCE: Fields = {
    **{name: Integer(0, _LARGEST) for name in ("binding", "fades_after", "passed_out_in")},
    **{name: Integer(0, _LARGEST) for name in ("counters_spent", "rounds_suffocated", "limbs_lost")},
    "grips": BoundedList(fields.Tuple((_id(), _GRASP)), limits.COMBATANTS),
    "restraints": BoundedList(_RESTRAINT, _MOST_TIES),
    "snares": BoundedList(_SNARE, limits.SNARES_ON_ONE),
    "seizures": BoundedList(_SEIZURE, _MOST_TIES),
    "carrier": _id(),
    "conditions": _names(LASTING_CONDITIONS, "a lasting condition"),
    "declaration": _record(
        foe=_id(),
        intent=Choice(INTENTS, "an intent", allow_none=True),
        distance=Integer(0, MAX_THROW),
        on_pin=Choice(ON_PIN, "a choice against a really large foe"),
        modifier=Integer(),
    ),
    "openings": BoundedList(_id(), limits.COMBATANTS),
}
SHEET: Fields = {
    "id": _id(required=True),
    "values": fields.Nested(CombatantSchema(exclude=["id", "assumed"]), required=True),
    "assumed": _names(FIELDS, "a combatant's field"),
    "reported": _names(FIELDS, "a combatant's field"),
    "descending": _names(ASCENDING_FORM, "a descending field"),
    "quick_strength": _record(size=Choice(SIZES, "a size"), hit_dice=hit_dice_field(), value=Integer(0, _LARGEST)),
    "stand_in_for": _id(),
}
_ROLL = _record(foe=_id(allow_none=True), hit=Flag(allow_none=True))


class StateSchema(Strict):
    format = Integer(1, stored.FORMAT, required=True)
    round = Integer(1, _LARGEST, required=True)
    paused = _by_id(_ROLL, required=True, allow_none=True)
    stances = _by_id(fields.Nested(Strict.from_dict(STANCE)), required=True)
    sheets = BoundedList(fields.Nested(Strict.from_dict(SHEET)), limits.COMBATANTS, required=True)
    rulings = fields.Nested(OptionsSchema, required=True)

    @post_load
    def _as_encounter(self, state: dict[str, Any], **_: Any) -> Encounter:
        try:
            sheets = [_as_the_rules_keep_it(sheet) for sheet in state["sheets"]]
            encounter = load_encounter(state | {"sheets": sheets, "rulings": merge_options({}, state["rulings"])})
        except InvalidInput as error:
            raise ValidationError(str(error)) from None
        if len(encounter.sheets) < len(sheets) or not state["stances"].keys() <= encounter.sheets.keys():
            raise ValidationError("Every combatant needs exactly one sheet.")
        _check_ties(encounter)
        return encounter


def _as_the_rules_keep_it(sheet: dict[str, Any]) -> dict[str, Any]:
    return sheet | {"values": Sheet(sheet["id"]).merged(sheet["values"]).values}


def _check_ties(encounter: Encounter) -> None:
    stances = encounter.stances
    for who, stance in stances.items():
        if any(other == who or other not in stances for other in _tied_to(stance)):
            raise ValidationError(f'"{who}" is tied to somebody who is not another combatant of this encounter.')
        if any(who not in stances[foe].grips for foe in stance.grips):
            raise ValidationError(f'"{who}" has a grip that the other combatant does not share.')
        if stance.declaration and stance.declaration.foe not in stance.grips:
            raise ValidationError(f'"{who}" has an intent against somebody with whom they have no grip.')
        if encounter.sheets[who].needs_quick_strength:
            raise ValidationError(f'"{who}" has no Strength, either stated or rolled.')


def _tied_to(stance: Stance) -> Iterator[str]:
    yield from (*stance.grips, *stance.openings)
    yield from (restraint.holder for restraint in stance.restraints)
    yield from (seizure.seizer for seizure in stance.seizures)
    yield from (who for who in (stance.carrier, *(snare.snarer for snare in stance.snares)) if who is not None)

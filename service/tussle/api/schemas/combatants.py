"""Combatants and options. Nothing here has a default, since a field that is left out keeps what is stored."""

from collections.abc import Mapping
from typing import Any

from marshmallow import fields

from tussle.api.schemas.base import (
    BoundedList,
    Choice,
    Flag,
    Integer,
    Sparse,
    TableName,
    Text,
    dice_field,
    hit_dice_field,
)
from tussle.rules.combatant import KINDS, SIZES, WEAPON_KINDS
from tussle.rules.options import CATALOGUE
from tussle.rules.sheet import FIELDS


class WeaponSchema(Sparse):
    name = Text(least=0, allow_none=True)
    kind = Choice(WEAPON_KINDS, "a kind of weapon", required=True)
    damage = dice_field(allow_none=True)
    attack_modifier = Integer(allow_none=True)
    table = TableName(allow_none=True)


class TouchAttackSchema(Sparse):
    name = Text(least=0, allow_none=True)
    damage = dice_field(allow_none=True)


class CombatantSchema(Sparse):
    id = Text(required=True)
    name = Text(allow_none=True)
    public_name = Text(allow_none=True)
    kind = Choice(KINDS, "a kind of combatant", allow_none=True)
    fighter = Flag(allow_none=True)
    side = Text(allow_none=True)
    size = Choice(SIZES, "a size", allow_none=True)
    hit_dice = hit_dice_field(allow_none=True)
    strength = Integer(least=0, allow_none=True)
    dexterity = Integer(least=0, allow_none=True)
    constitution = Integer(least=0, allow_none=True)
    strength_modifier = Integer(allow_none=True)
    damage_bonus = Integer(allow_none=True)
    armor_class = Integer(allow_none=True)
    descending_armor_class = Integer(allow_none=True)
    attack_bonus = Integer(allow_none=True)
    thac0 = Integer(allow_none=True)
    weapon = fields.Nested(WeaponSchema, allow_none=True)
    touch_attack = fields.Nested(TouchAttackSchema, allow_none=True)
    counters = Flag(allow_none=True)
    breathes = Flag(allow_none=True)
    can_punch = Flag(allow_none=True)
    incorporeal = Flag(allow_none=True)
    defeated = Flag(allow_none=True)
    assumed = BoundedList(Choice(FIELDS, "a combatant's field"), 2 * len(FIELDS), allow_none=True)


def _option_field(option: Mapping[str, Any]) -> fields.Field[Any]:
    common: dict[str, Any] = {"allow_none": True, "metadata": {"description": option["help"]}}
    if option["type"] == "choice":
        return Choice(option["choices"], "a value of this option", **common)
    return Integer(option["min"], option["max"], **common) if option["type"] == "integer" else Flag(**common)


OptionsSchema = Sparse.from_dict({name: _option_field(each) for name, each in CATALOGUE.items()}, name="OptionsSchema")

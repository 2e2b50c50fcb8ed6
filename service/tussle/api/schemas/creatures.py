"""Creatures that have no id yet: one kind of combatant, and how many there are."""

from typing import Any

from marshmallow import ValidationError, fields, post_load

from tussle.api.schemas.base import BoundedList, Integer, Strict
from tussle.api.schemas.generated import schema_of
from tussle.api.schemas.replies import Open
from tussle.readers.rosters import Entry
from tussle.rules.fields import Record
from tussle.rules.limits import COMBATANTS, HIT_POINTS
from tussle.rules.sheet import COMBATANT


class GivenCreatureSchema(Strict):
    combatant = fields.Nested(schema_of(Record("NewCombatant", COMBATANT.fields)), required=True)
    count = Integer(1, COMBATANTS, load_default=1)
    hit_points = BoundedList(
        Integer(-HIT_POINTS, HIT_POINTS), COMBATANTS, metadata={"description": "One for each, where they differ."}
    )

    @post_load
    def _as_entry(self, loaded: dict[str, Any], **_: Any) -> Entry:
        stated = {name: value for name, value in loaded["combatant"].items() if value is not None}
        if not stated.get("name", stated.get("id", "")).strip():
            raise ValidationError({"combatant": {"name": ["This field is needed."]}})
        return Entry.from_dict(loaded | {"combatant": stated})


class CreatureSchema(Open):
    combatant = fields.Dict(required=True, metadata={"description": "An entry for `combatants`, not numbered."})
    count = fields.Integer(required=True)
    hit_points = fields.List(fields.Integer(), metadata={"description": "One for each, where they differ."})


def given_creatures(**options: Any) -> BoundedList:
    return BoundedList(fields.Nested(GivenCreatureSchema), COMBATANTS, **options)

"""Foundry actors, what is known of their game systems, and path mappings."""

from marshmallow import EXCLUDE, Schema, fields, validate

from tussle.api.schemas.base import BoundedList, Integer, Strict, Text
from tussle.api.schemas.generated import schema_of
from tussle.api.schemas.replies import Open
from tussle.readers.systems.mapping import MAPPING_FIELDS
from tussle.rules.fields import Record
from tussle.rules.sheet import COMBATANT

_EXPRESSION_LENGTH = 500
_MOST_TYPES = 50

PathsSchema = Strict.from_dict({name: Text(_EXPRESSION_LENGTH, least=0) for name in MAPPING_FIELDS}, name="PathsSchema")


class MappingSchema(Strict):
    label = Text()
    paths = fields.Nested(PathsSchema, required=True)
    monster_paths = fields.Nested(PathsSchema)
    monster_types = BoundedList(Text(least=0), _MOST_TYPES)
    ascending_setting = Text()
    damage_method = fields.String(
        validate=validate.Regexp(r"^[A-Za-z_][A-Za-z0-9_]{0,59}$", error="Give a method's name, such as applyDamage.")
    )
    hit_point_floor = Integer(allow_none=True)


_CORRECTABLE = {name: field for name, field in COMBATANT.fields.items() if name not in ("id", "assumed")}
CorrectionsSchema = schema_of(Record("Corrections", _CORRECTABLE))


class InPlaySchema(Strict):
    live = fields.Dict(allow_none=True, metadata={"description": "The value of each of the system's `live_paths`."})
    settings = fields.Dict(allow_none=True, metadata={"description": "The value of each of its `settings`."})
    token = fields.Dict(allow_none=True, metadata={"description": "Fields of the placed token."})
    corrections = fields.Nested(CorrectionsSchema, allow_none=True)


class ActorSchema(Schema):
    """Foundry's own fields may be anything: what cannot be read becomes a guess."""

    class Meta:
        unknown = EXCLUDE

    error_messages = {"type": "Give one Foundry actor, as a JSON object."}  # noqa: RUF012 - marshmallow's own form

    tussle = fields.Nested(InPlaySchema, allow_none=True)


class ReadActorSchema(Open):
    combatant = fields.Dict(required=True, metadata={"description": "Add an `id`, and send it in `combatants`."})
    assumed = fields.List(fields.String(), required=True)


class HitPointsSchema(Open):
    path = fields.String(required=True)


class DamageRecipeSchema(Open):
    method = fields.String()
    arguments = fields.List(fields.Raw())
    path = fields.String()
    floor = fields.Integer(allow_none=True)


class SystemMappingSchema(Open):
    paths = fields.Dict(fields.String(), fields.String(), required=True)
    monster_paths = fields.Dict(fields.String(), fields.String())
    monster_types = fields.List(fields.String())


class GameSystemSchema(Open):
    id = fields.String(required=True)
    label = fields.String(required=True)
    known = fields.Boolean(required=True)
    live_paths = fields.List(fields.String(), required=True)
    settings = fields.List(fields.String(), required=True)
    hit_points = fields.Nested(HitPointsSchema, required=True, allow_none=True)
    damage = fields.Nested(DamageRecipeSchema, required=True, allow_none=True)
    mapping = fields.Nested(SystemMappingSchema, required=True, allow_none=True)
    own_mapping = fields.Boolean(required=True)

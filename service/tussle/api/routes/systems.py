"""Reading Foundry actors, and the path mappings for systems that have no reader."""

from typing import Any

from marshmallow import EXCLUDE, Schema, fields, validate

from tussle.api.blueprint import Blueprint, json_body
from tussle.api.body import read_json
from tussle.api.context import caller, referee, store
from tussle.api.schemas.base import BoundedList, Integer, Strict, Text
from tussle.api.schemas.generated import schema_of
from tussle.api.schemas.replies import Open
from tussle.presentation.public_shapes import only
from tussle.readers.systems import find_system, read_combatant
from tussle.readers.systems.actor import Actor
from tussle.readers.systems.mapping import MAPPING_FIELDS
from tussle.readers.systems.paths import value_at
from tussle.readers.systems.snares import snares_of
from tussle.rules.binding.presets import SNARE_PRESETS
from tussle.rules.fields import Record
from tussle.rules.sheet import COMBATANT
from tussle.store import campaigns, mappings, snares

blueprint = Blueprint("Game systems", __name__, url_prefix="/v1/systems")

MOST_ACTOR_BYTES = 8 * 2**20  # A spellcaster carries the text of every spell, and some actors their portrait.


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


class _Corrections(fields.Nested):
    """Lets a `seizing_attack` of false through, which no combatant's own field allows."""

    def _deserialize(self, value: Any, *more: Any, **options: Any) -> Any:
        if value_at(value, "seizing_attack") is not False:
            return super()._deserialize(value, *more, **options)
        return {**super()._deserialize({**value, "seizing_attack": None}, *more, **options), "seizing_attack": False}


class InPlaySchema(Strict):
    live = fields.Dict(allow_none=True, metadata={"description": "The value of each of the system's `live_paths`."})
    settings = fields.Dict(allow_none=True, metadata={"description": "The value of each of its `settings`."})
    token = fields.Dict(allow_none=True, metadata={"description": "Fields of the placed token."})
    corrections = _Corrections(
        CorrectionsSchema, allow_none=True, metadata={"description": "A `seizing_attack` of false means none."}
    )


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


class DamageTypesSchema(Open):
    weapon_types = fields.String(required=True)
    weapon_properties = fields.String(required=True)
    unarmed = fields.Dict(fields.String(), fields.String(), required=True)
    preview = fields.String(required=True)


class DamageRecipeSchema(Open):
    method = fields.String()
    arguments = fields.List(fields.Raw())
    path = fields.String()
    floor = fields.Integer(allow_none=True)
    types = fields.Nested(DamageTypesSchema)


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


_ACTOR = ActorSchema()
_PUBLIC_SYSTEM = only(
    "id",
    "known",
    "live_paths",
    "settings",
    "hit_points",
    "damage",
    "own_mapping",
    text=["label"],
    mapping=only(
        "paths",
        "monster_paths",
        "monster_types",
        "ascending_setting",
        "damage_method",
        "hit_point_floor",
        text=["label"],
    ),
)


@blueprint.get("/<system>", reply=GameSystemSchema(), public=_PUBLIC_SYSTEM)
def show_system(system: str) -> dict[str, Any]:
    """Say what to send from a live token of a game system, and how to damage it"""
    return _described(system, _own_mapping(system))


@blueprint.post("/<system>/combatant", doc=json_body(_ACTOR), reply=ReadActorSchema())
def read_actor(system: str) -> dict[str, Any]:
    """Read a Foundry actor as a combatant

    Whatever cannot be read is guessed, and listed in `assumed`. A live token also gets its `snares`.
    """
    referee()
    actor = read_json(MOST_ACTOR_BYTES)
    in_play = _ACTOR.load(actor)
    combatant = read_combatant(find_system(system, _own_mapping(system)), {**actor, **in_play})
    if value_at(in_play, "tussle.token"):
        combatant["snares"] = _snares_had(Actor(actor), combatant.get("snares"))
    return {"combatant": combatant, "assumed": combatant["assumed"]}


def _snares_had(actor: Actor, corrected: list[str] | None) -> list[str]:
    """A correction may still name a snare that the campaign has since removed."""
    with store().read() as connection:
        kinds = {**SNARE_PRESETS, **snares.in_use(campaigns.get(connection, caller().campaign)).kinds}
    if corrected is None:
        return snares_of(actor, kinds)
    return [name for name in corrected if name in kinds or name.replace("-", "_") in kinds]


@blueprint.put("/<system>/mapping", body=MappingSchema(), reply=GameSystemSchema())
def store_mapping(mapping: dict[str, Any], system: str) -> dict[str, Any]:
    """Check and store the campaign's own path mapping for a game system"""
    campaign = referee().campaign
    described = _described(system, mapping)
    with store().write() as connection:
        mappings.put(connection, campaign, system, mapping)
    return described


@blueprint.delete("/<system>/mapping")
def delete_mapping(system: str) -> None:
    """Go back to what Tussle itself knows of a game system"""
    campaign = referee().campaign
    with store().write() as connection:
        mappings.remove(connection, campaign, system)


def _own_mapping(system: str) -> Any:
    with store().read() as connection:
        return mappings.get(connection, caller().campaign, system)


def _described(system: str, own_mapping: dict[str, Any] | None) -> dict[str, Any]:
    found = find_system(system, own_mapping)
    return {
        "id": system,
        "label": found.label,
        "known": found.known,
        "live_paths": found.live_paths,
        "settings": found.settings,
        "hit_points": {"path": found.hit_points} if found.hit_points else None,
        "damage": found.damage,
        "mapping": found.mapping,
        "own_mapping": own_mapping is not None,
    }

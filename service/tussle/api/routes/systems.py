"""Reading Foundry actors, and the path mappings for systems that have no reader."""

from typing import Any

from tussle.api.blueprint import Blueprint
from tussle.api.body import read_json
from tussle.api.context import caller, referee, store
from tussle.api.schemas.systems import ActorSchema, GameSystemSchema, MappingSchema, ReadActorSchema
from tussle.readers.systems import find_system, read_combatant
from tussle.store import mappings

blueprint = Blueprint("Game systems", __name__, url_prefix="/v1/systems")

MOST_ACTOR_BYTES = 8 * 2**20  # A spellcaster carries the text of every spell, and some actors their portrait.

_ACTOR = ActorSchema()
_ACTOR_BODY = {"required": True, "content": {"application/json": {"schema": _ACTOR}}}


@blueprint.get("/<system>")
@blueprint.replies(200, GameSystemSchema())
def show_system(system: str) -> dict[str, Any]:
    """Say what to send from a live token of a game system, and how to damage it"""
    return _described(system, _own_mapping(system))


@blueprint.post("/<system>/combatant")
@blueprint.doc(requestBody=_ACTOR_BODY)
@blueprint.replies(200, ReadActorSchema())
def read_actor(system: str) -> dict[str, Any]:
    """Read a Foundry actor as a combatant

    Whatever cannot be read is guessed, and listed in `assumed`.
    """
    referee()
    actor = read_json(MOST_ACTOR_BYTES)
    in_play = _ACTOR.load(actor)
    combatant = read_combatant(find_system(system, _own_mapping(system)), {**actor, **in_play})
    return {"combatant": combatant, "assumed": combatant["assumed"]}


@blueprint.put("/<system>/mapping")
@blueprint.arguments(MappingSchema())
@blueprint.replies(200, GameSystemSchema())
def store_mapping(mapping: dict[str, Any], system: str) -> dict[str, Any]:
    """Check and store the campaign's own path mapping for a game system"""
    campaign = referee().campaign
    described = _described(system, mapping)
    with store().write() as connection:
        mappings.put(connection, campaign, system, mapping)
    return described


@blueprint.delete("/<system>/mapping")
@blueprint.replies(204)
def delete_mapping(system: str) -> tuple[str, int]:
    """Go back to what Tussle itself knows of a game system"""
    campaign = referee().campaign
    with store().write() as connection:
        mappings.remove(connection, campaign, system)
    return "", 204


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

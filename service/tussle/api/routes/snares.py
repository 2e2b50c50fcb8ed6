"""Snares: the ready-made ones, and the campaign's own."""

from typing import Any

from marshmallow import fields

from tussle.api.blueprint import Blueprint
from tussle.api.context import caller, referee, store
from tussle.api.schemas.generated import SnareFormSchema
from tussle.api.schemas.replies import Open, listing, many
from tussle.presentation.public_shapes import only
from tussle.rules.binding.presets import PRESET_NOTE, SNARE_PRESETS, SnareKind, read_snare
from tussle.store import campaigns, snares

blueprint = Blueprint("Snares", __name__, url_prefix="/v1/snares")


class SnarePresetSchema(Open):
    preset = fields.String(required=True)
    name = fields.String(required=True)
    binding = fields.String(required=True)
    attack_roll = fields.Boolean(required=True)
    armor_class = fields.Integer(required=True)
    built_in = fields.Boolean(required=True)


@blueprint.get(
    "",
    reply=listing("Snares", snares=many(SnarePresetSchema), note=fields.String(required=True)),
    public=only("note", snares=only("preset", "binding", "attack_roll", "armor_class", "built_in", text=["name"])),
)
def list_snares() -> dict[str, Any]:
    """List every snare that an action can name as its `preset`"""
    with store().read() as connection:
        own = snares.in_use(campaigns.get(connection, caller().campaign)).kinds
    every = {**SNARE_PRESETS, **own}
    return {"snares": [_described(name, kind, name not in own) for name, kind in every.items()], "note": PRESET_NOTE}


@blueprint.put("/<name>", body=SnareFormSchema(), reply=SnarePresetSchema())
def store_snare(given: dict[str, Any], name: str) -> dict[str, Any]:
    """Store a snare of the campaign's own

    One with the name of a ready-made snare takes its place.
    """
    campaign = referee().campaign
    kind = read_snare(name, given)
    with store().write() as connection:
        snares.put(connection, campaign, name, {field: value for field, value in given.items() if value is not None})
    return _described(name, kind, built_in=False)


@blueprint.delete("/<name>")
def delete_snare(name: str) -> None:
    """Delete a snare of the campaign's own

    Anyone who is caught in one stays caught.
    """
    campaign = referee().campaign
    with store().write() as connection:
        snares.remove(connection, campaign, name)


def _described(name: str, kind: SnareKind, built_in: bool) -> dict[str, Any]:
    return {"preset": name, **kind._asdict(), "built_in": built_in}

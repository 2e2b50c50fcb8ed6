"""The campaign's options, and the lists that a settings page needs."""

from dataclasses import asdict
from typing import Any

from marshmallow import fields

from tussle.api.blueprint import Blueprint
from tussle.api.context import caller, referee, store
from tussle.api.schemas.combatants import OptionsSchema
from tussle.api.schemas.replies import listing
from tussle.rules.binding.presets import PRESET_NOTE, SNARE_PRESETS
from tussle.rules.events import EVENT_TYPES
from tussle.rules.options import CATALOGUE, merge_options, options_in_force
from tussle.store import campaigns

blueprint = Blueprint("Options", __name__, url_prefix="/v1")

_ENTRIES = fields.List(fields.Dict(), required=True)
_OPTIONS = listing(
    "CampaignOptions", options=fields.Dict(required=True), stated=fields.Dict(required=True), catalogue=_ENTRIES
)


@blueprint.get("/options")
@blueprint.replies(200, _OPTIONS)
def show_options() -> dict[str, Any]:
    """Show the campaign's options, and what each means"""
    with store().read() as connection:
        return _described(campaigns.get(connection, caller().campaign).options)


@blueprint.patch("/options")
@blueprint.arguments(OptionsSchema())
@blueprint.replies(200, _OPTIONS)
def change_options(changes: dict[str, Any]) -> dict[str, Any]:
    """Change some of the campaign's options

    `null` brings back the default. An encounter's own `rulings` come before these.
    """
    campaign = referee().campaign
    with store().write() as connection:
        stated = merge_options(campaigns.lock(connection, campaign).options, changes)
        campaigns.set_options(connection, campaign, stated)
    return _described(stated)


def _described(stated: dict[str, Any]) -> dict[str, Any]:
    return {"options": asdict(options_in_force(stated, {})), "stated": stated, "catalogue": list(CATALOGUE.values())}


@blueprint.get("/snares")
@blueprint.replies(200, listing("Snares", snares=_ENTRIES, note=fields.String(required=True)))
def list_snares() -> dict[str, Any]:
    """List the ready-made snares"""
    return {"snares": [{"preset": name, **kind._asdict()} for name, kind in SNARE_PRESETS.items()], "note": PRESET_NOTE}


@blueprint.get("/event-types")
@blueprint.replies(200, listing("EventTypes", event_types=_ENTRIES))
def list_event_types() -> dict[str, Any]:
    """List the types of event"""
    return {"event_types": [{"type": name, "help": meaning} for name, meaning in EVENT_TYPES.items()]}

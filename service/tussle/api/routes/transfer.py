"""Exporting and importing an encounter."""

import json
from typing import Any

from marshmallow import fields

from tussle.api.blueprint import Blueprint, json_body
from tussle.api.body import LARGEST_BODY, read_json, share_of_limit
from tussle.api.context import referee, store
from tussle.api.schemas.base import Flag, Integer, Strict
from tussle.api.schemas.replies import listing
from tussle.api.schemas.transfer import EXPORT, MOST_TABLES
from tussle.fights import exporting, importing
from tussle.rules.limits import COUNT

blueprint = Blueprint("Export and import", __name__, url_prefix="/v1/encounters/<encounter_id>")

_IMPORTED = listing(
    "Imported",
    encounter=fields.String(required=True),
    revision=fields.Integer(required=True),
    notes=fields.List(fields.String(), required=True),
)


class ExportQuerySchema(Strict):
    last = Integer(0, COUNT, load_default=None, metadata={"description": "The most entries of the log to include."})


class ImportQuerySchema(Strict):
    replace = Flag(load_default=False, metadata={"description": "Delete an encounter that has this id."})


@blueprint.get("/export", query=ExportQuerySchema(), reply=EXPORT)
def export_encounter(encounter_id: str, last: int | None) -> dict[str, Any]:
    """Export an encounter: its state, and every request with its dice

    If that is more than an import takes, the oldest entries are left out, and the log begins at a `start`.
    """
    while True:
        document = exporting.export_encounter(store(), referee().campaign, encounter_id, last)
        # Measured with the spaces that most programs write, since the file is sent back by one of those.
        share = max(
            share_of_limit(json.dumps(document).encode("ascii"), LARGEST_BODY), len(document["tables"]) / MOST_TABLES
        )
        if share <= 1 or not document["log"]:
            return document
        last = int(0.9 * len(document["log"]) / share)


@blueprint.post("/import", query=ImportQuerySchema(), doc=json_body(EXPORT), reply=_IMPORTED, status=201)
def import_encounter(encounter_id: str, replace: bool) -> dict[str, Any]:
    """Import an exported encounter

    The id must not be in use, unless `replace` is set. The log is replayed, and has to lead to the state.
    `notes` says where this campaign's options or tables differ.
    """
    campaign = referee().campaign
    return importing.import_encounter(store(), campaign, encounter_id, EXPORT.load(read_json(LARGEST_BODY)), replace)

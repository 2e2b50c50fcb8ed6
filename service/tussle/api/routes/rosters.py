"""Reading stat blocks and rosters, and adding what was read or saved to an encounter."""

import base64
from typing import Any

from marshmallow import ValidationError, fields, validates_schema

from tussle.api.blueprint import Blueprint, json_body
from tussle.api.body import idempotency_key, read_json
from tussle.api.context import referee, store
from tussle.api.routes.actions import ACTING
from tussle.api.schemas.base import BoundedList, Choice, Integer, Parsed, Strict, Text
from tussle.api.schemas.creatures import CreatureSchema, given_creatures
from tussle.api.schemas.replies import Open, many
from tussle.fights import acting, reading
from tussle.fights.arrivals import Arrival, from_bestiary
from tussle.readers.rosters.records import MOST_CHARACTERS
from tussle.rules import InvalidInput, Setup
from tussle.rules.limits import COMBATANTS
from tussle.rules.notation import ARMOR_CLASS_FIELDS
from tussle.rules.request import ActionRequest

blueprint = Blueprint("Rosters", __name__, url_prefix="/v1")

MOST_FILE_BYTES = 4 * 2**20

_MOST_SAVED = 50


def _file_bytes(encoded: Any) -> bytes:
    try:
        raw = base64.b64decode(encoded, validate=True)
    except (ValueError, TypeError):
        raise InvalidInput("Give the file's bytes in Base64.") from None
    if len(raw) > MOST_FILE_BYTES:
        raise InvalidInput(f"A file can be at most {MOST_FILE_BYTES >> 20} MB.")
    return raw


class RosterSourceSchema(Strict):
    text = Text(MOST_CHARACTERS, least=0, metadata={"examples": ["Gutterlings (6): AC 7 [12], HD 1, Att knife (1d4)"]})
    file = Parsed(_file_bytes, metadata={"type": "string", "description": "In place of `text`: a file, in Base64."})
    file_name = Text(1000, least=0, load_default="")
    ac = Choice(ARMOR_CLASS_FIELDS, "a direction of armour class", load_default=None)
    system = Text(load_default=None, metadata={"description": "The game system of Foundry's exported actors."})

    @validates_schema
    def _require_one_source(self, given: dict[str, Any], **_: Any) -> None:
        if ("text" in given) == ("file" in given):
            raise ValidationError('Send either "text" or "file".')


class UnreadSchema(Open):
    place = fields.String(required=True)
    reason = fields.String(required=True)
    needs = fields.String(required=True, allow_none=True, metadata={"description": "A setting that would settle it."})


class ReadRosterSchema(Open):
    creatures = many(CreatureSchema)
    combatants = fields.List(fields.Dict(), required=True, metadata={"description": "Add an `id` to each."})
    notes = fields.List(fields.String(), required=True)
    unread = many(UnreadSchema)


class WantedSchema(Strict):
    name = Text(required=True, metadata={"description": "The name or id of an entry in the bestiary."})
    count = Integer(1, COMBATANTS, load_default=1)


class ArrivalsSchema(Strict):
    creatures = given_creatures(load_default=list)
    saved = BoundedList(fields.Nested(WantedSchema), _MOST_SAVED, load_default=list)

    @validates_schema
    def _require_someone(self, given: dict[str, Any], **_: Any) -> None:
        if not given["creatures"] and not given["saved"]:
            raise ValidationError('Send someone to add, in "creatures" or "saved".')


_SOURCE = RosterSourceSchema()


@blueprint.post("/rosters/read", doc=json_body(_SOURCE), reply=ReadRosterSchema())
def read_roster() -> dict[str, Any]:
    """Read stat blocks or a roster, and change nothing

    What cannot be read is listed in `unread`, and the rest is still returned.
    """
    caller = referee()
    given = _SOURCE.load(read_json(2 * MOST_FILE_BYTES))
    source = given.get("text", given.get("file"))
    return reading.read_roster(store(), caller, source, given["file_name"], given["ac"], given["system"])


@blueprint.post(
    "/encounters/<encounter_id>/combatants", body=ArrivalsSchema(), doc=ACTING["doc"], reply=ACTING["reply"]
)
def add_combatants(given: dict[str, Any], encounter_id: str) -> dict[str, Any]:
    """Add creatures that were read or saved, as one `setup`

    They are given ids, and numbered on from any of the same name. A character who is there already is not doubled.
    """
    caller = referee()
    saved = from_bestiary(store(), caller, [(each["name"], each["count"]) for each in given["saved"]])
    arrivals = [*map(Arrival, given["creatures"]), *saved]
    return acting.act(store(), caller, encounter_id, ActionRequest(Setup()), idempotency_key(), arrivals).data

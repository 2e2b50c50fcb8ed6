"""An exported encounter."""

from contextlib import suppress
from typing import Any

from marshmallow import ValidationError, fields, pre_load, validate, validates_schema

from tussle.api.schemas.actions import MOST_SUPPLIED_ROLLS, ActionRequestSchema, SuppliedRollSchema
from tussle.api.schemas.base import BoundedList, Flag, Integer, Strict, Text
from tussle.api.schemas.generated import OptionsSchema, SnareFormSchema, TableFormSchema
from tussle.api.schemas.state import StateSchema
from tussle.fights.exporting import FORMAT
from tussle.fights.replaying import with_old_readings
from tussle.problems import Problem
from tussle.rules.limits import COUNT, GROUP
from tussle.rules.maneuvers.built_in import RESERVED_TABLE_NAMES

MOST_ENTRIES = 250_000  # More than fit in the largest body, which is the limit that applies.
MOST_TABLES = 1000  # Counting each version.

_BUILT_IN = validate.NoneOf(RESERVED_TABLE_NAMES, error="That is the name of a built-in table.")


def _matching(pattern: str, wording: str) -> fields.String:
    return fields.String(required=True, validate=validate.Regexp(f"^{pattern}$(?!\\n)", error=f"Give {wording}."))


class LoggedRollSchema(SuppliedRollSchema):
    supplied = Flag(required=True)


class ExportedEntrySchema(Strict):
    revision = Integer(1, COUNT // 2, required=True)
    id = _matching("[0-9a-f]{8,64}", "hexadecimal digits")
    at = _matching("[0-9TZ:.+-]{10,40}", "a time in ISO 8601")
    request = fields.Nested(ActionRequestSchema, required=True)
    options = fields.Nested(OptionsSchema, required=True)
    tables = fields.Dict(Text(), Integer(1, COUNT), required=True)
    snares = fields.Dict(Text(), fields.Nested(SnareFormSchema), validate=validate.Length(max=GROUP))
    rules_version = Integer(1, required=True)
    rolls = BoundedList(fields.Nested(LoggedRollSchema), MOST_SUPPLIED_ROLLS, required=True)
    outcome = Text(required=True)


class ExportedTableSchema(Strict):
    name = fields.String(required=True, validate=_BUILT_IN)
    version = Integer(1, COUNT, required=True)
    form = fields.Nested(TableFormSchema, required=True)


class StateField(fields.Dict):
    """A stored state, which is checked and loaded. Its parts are private, so the API's reference does not list them."""

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        return StateSchema().load(value)


class ExportedStartSchema(Strict):
    revision = Integer(1, COUNT // 2, required=True, metadata={"description": "The last one that `log` leaves out."})
    state = StateField(required=True)


class ExportSchema(Strict):
    tussle_encounter = Integer(1, FORMAT, required=True, metadata={"description": "The version of this format."})
    written_by = Text(required=True)
    encounter = Text(required=True)
    revision = Integer(1, COUNT // 2, required=True)
    options = fields.Nested(OptionsSchema, required=True)
    start = fields.Nested(ExportedStartSchema, metadata={"description": "Only in format 2, whose log is trimmed."})
    tables = BoundedList(fields.Nested(ExportedTableSchema), MOST_TABLES, required=True)
    log = BoundedList(fields.Nested(ExportedEntrySchema), MOST_ENTRIES, required=True)
    state = fields.Dict(required=True)

    @pre_load
    def _check_format(self, given: Any, **_: Any) -> Any:
        """Hooks run in alphabetical order, so a newer format is reported before its unknown fields are."""
        version = given.get("tussle_encounter") if isinstance(given, dict) else None
        if version is None:
            raise ValidationError("This is not an encounter that `tussle export` wrote.")
        if isinstance(version, int) and version > FORMAT:
            raise Problem("newer_format", "A newer release of Tussle exported this encounter. Upgrade to import it.")
        return given

    @pre_load
    def _keep_old_readings(self, given: Any, **_: Any) -> Any:
        with suppress(AttributeError, KeyError, TypeError):  # The fields report a malformed document.
            return with_old_readings(given)
        return given

    @validates_schema
    def _check_log(self, given: dict[str, Any], **_: Any) -> None:
        if ("start" in given) != (given["tussle_encounter"] == 2):
            raise ValidationError("Format 2 has a start, and format 1 has none.", "start")
        if "start" in given and given["start"]["revision"] > given["revision"]:
            raise ValidationError("The start cannot come after the encounter's own revision.", "start")
        if not given["log"] and "start" not in given:
            raise ValidationError("An encounter has at least one action.", "log")


EXPORT = ExportSchema()

"""An exported encounter."""

from contextlib import suppress
from typing import Any

from marshmallow import ValidationError, fields, pre_load, validate, validates_schema

from tussle.api.schemas.actions import MOST_SUPPLIED_ROLLS, ActionRequestSchema, SuppliedRollSchema
from tussle.api.schemas.base import BoundedList, Flag, Integer, Strict, Text
from tussle.api.schemas.generated import OptionsSchema, TableFormSchema
from tussle.fights.exporting import FORMAT
from tussle.problems import Problem
from tussle.rules.limits import COUNT
from tussle.rules.maneuvers.built_in import BUILT_IN_TABLES, TABLE_ALIASES
from tussle.rules.versions import with_version_1_notation

MOST_ENTRIES = 20_000

_BUILT_IN = validate.NoneOf([*BUILT_IN_TABLES, *TABLE_ALIASES], error="That is the name of a built-in table.")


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
    rules_version = Integer(1, required=True)
    rolls = BoundedList(fields.Nested(LoggedRollSchema), MOST_SUPPLIED_ROLLS, required=True)
    outcome = Text(required=True)


class ExportedTableSchema(Strict):
    name = fields.String(required=True, validate=_BUILT_IN)
    version = Integer(1, COUNT, required=True)
    form = fields.Nested(TableFormSchema, required=True)


class ExportSchema(Strict):
    tussle_encounter = Integer(1, FORMAT, required=True, metadata={"description": "The version of this format."})
    written_by = Text(required=True)
    encounter = Text(required=True)
    revision = Integer(1, COUNT // 2, required=True)
    options = fields.Nested(OptionsSchema, required=True)
    tables = BoundedList(fields.Nested(ExportedTableSchema), 1000, required=True)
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
        """Read the entries of version 1 of the rules, and the tables that they used, as that version did."""
        with suppress(AttributeError, KeyError, TypeError):  # The fields report a malformed document.
            log, old_tables = list(given["log"]), set()
            for index, entry in enumerate(log):
                if entry["rules_version"] in (1, "1"):
                    log[index] = entry | {"request": with_version_1_notation(entry["request"])}
                    old_tables.update(entry["tables"].items())
            tables = [
                table | {"form": with_version_1_notation(table["form"])}
                if (table["name"], table["version"]) in old_tables
                else table
                for table in given["tables"]
            ]
            return given | {"log": log, "tables": tables} if log else given
        return given

    @validates_schema
    def _check_log(self, given: dict[str, Any], **_: Any) -> None:
        if not given["log"]:
            raise ValidationError("An encounter has at least one action.", "log")


EXPORT = ExportSchema()

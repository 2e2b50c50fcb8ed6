"""Maneuver tables: the built-in ones, and the campaign's own."""

from typing import Any

from marshmallow import fields

from tussle.api.blueprint import Blueprint
from tussle.api.context import caller, referee, store
from tussle.api.schemas.generated import TableFormSchema
from tussle.api.schemas.replies import Open, listing, many
from tussle.presentation.public_shapes import only
from tussle.problems import Problem
from tussle.rules import read_table
from tussle.rules.errors import unknown_name
from tussle.rules.maneuvers.built_in import BUILT_IN_FORMS, BUILT_IN_TABLES, RESERVED_TABLE_NAMES, TABLE_ALIASES
from tussle.store import campaigns, maneuver_tables

blueprint = Blueprint("Maneuver tables", __name__, url_prefix="/v1/tables")

_HEADING = ("name", "version", "built_in")


class TableSchema(Open):
    name = fields.String(required=True)
    label = fields.String(required=True)
    version = fields.Integer(required=True)
    built_in = fields.Boolean(required=True)
    rows = fields.List(fields.Dict(), required=True)


_PUBLIC_TABLE = only(
    *(*_HEADING, "score", "provokes", "interrupts", "gentle_cap", "breathless_cap"),
    text=["label"],
    rows=only("from", "outcome", "effects", text=["text"]),
)


@blueprint.get("", reply=listing("Tables", tables=many(TableSchema)), public=only(tables=_PUBLIC_TABLE))
def list_tables() -> dict[str, Any]:
    """List every table"""
    return {"tables": list(_every_table().values())}


@blueprint.get("/<name>", reply=TableSchema(), public=_PUBLIC_TABLE)
def show_table(name: str) -> dict[str, Any]:
    """Show one table, in the form that PUT takes"""
    tables = _every_table()
    if (found := tables.get(TABLE_ALIASES.get(name, name))) is None:
        raise Problem("not_found", unknown_name(name, tables, "a maneuver table"))
    return found


@blueprint.put("/<name>", body=TableFormSchema(), reply=TableSchema())
def store_table(given: dict[str, Any], name: str) -> dict[str, Any]:
    """Check and store a table of the campaign's own

    It can then be used as a maneuver, or on a weapon. One named `shove` takes the built-in one's place.
    """
    campaign = referee().campaign
    if name in RESERVED_TABLE_NAMES:
        raise Problem("already_exists", f'"{name}" is a built-in table. Store yours under another name.')
    form = {field: value for field, value in given.items() if field not in _HEADING}
    table = read_table(name, form)
    with store().write() as connection:
        return _described(name, table.label, maneuver_tables.put(connection, campaign, name, form), form)


@blueprint.delete("/<name>")
def delete_table(name: str) -> None:
    """Take a table of the campaign's own out of use

    Weapons that name it then do only their damage.
    """
    campaign = referee().campaign
    with store().write() as connection:
        maneuver_tables.retire(connection, campaign, name)


def _every_table() -> dict[str, dict[str, Any]]:
    with store().read() as connection:
        own = maneuver_tables.in_use(campaigns.get(connection, caller().campaign))
    forms = {**BUILT_IN_FORMS, **own.forms}
    tables = {**BUILT_IN_TABLES, **own.tables}
    return {
        name: _described(name, table.label, own.versions.get(name, 0), forms[name]) for name, table in tables.items()
    }


def _described(name: str, label: str, version: int, form: dict[str, Any]) -> dict[str, Any]:
    return {"name": name, "label": label, "version": version, "built_in": not version, **form}

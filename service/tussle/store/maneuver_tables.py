"""A campaign's own maneuver tables. Every version is kept, because log entries name the one that they used."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from sqlalchemy import Connection, func, insert, select, update

from tussle.problems import Problem
from tussle.rules.maneuvers.table import Table, read_table
from tussle.store import campaigns, schema
from tussle.store.schema import table_versions
from tussle.store.values import from_json, to_json

MOST_TABLES = 50


class TablesInUse(NamedTuple):
    tables: Mapping[str, Table]
    versions: Mapping[str, int]
    forms: Mapping[str, dict[str, Any]]


def in_use(campaign: campaigns.Campaign) -> TablesInUse:
    return _parsed(campaign.tables)


@lru_cache(maxsize=256)
def _parsed(stored: str) -> TablesInUse:
    entries = from_json(stored)
    forms = {name: entry["form"] for name, entry in entries.items()}
    versions = {name: entry["version"] for name, entry in entries.items()}
    return TablesInUse({name: read_table(name, form) for name, form in forms.items()}, versions, forms)


def put(connection: Connection, campaign: str, name: str, form: dict[str, Any]) -> int:
    """Put a table into use, and return its version. `form` is its validated JSON."""
    entries = from_json(campaigns.lock(connection, campaign).tables)
    if name not in entries and len(entries) >= MOST_TABLES:
        raise Problem("invalid_request", f"A campaign has at most {MOST_TABLES} tables of its own. Delete one first.")
    if name not in entries or entries[name]["form"] != form:
        entries[name] = {"version": add_version(connection, campaign, name, form), "form": form}
        _use(connection, campaign, entries)
    return int(entries[name]["version"])


def add_version(connection: Connection, campaign: str, name: str, form: dict[str, Any]) -> int:
    """Store a version of a table without putting it into use. The caller must hold the campaign's lock."""
    named = (table_versions.c.campaign == campaign, table_versions.c.name == name)
    version: int = (connection.execute(select(func.max(table_versions.c.version)).where(*named)).scalar() or 0) + 1
    connection.execute(insert(table_versions).values(campaign=campaign, name=name, version=version, form=to_json(form)))
    return version


def retire(connection: Connection, campaign: str, name: str) -> None:
    entries = from_json(campaigns.lock(connection, campaign).tables)
    if entries.pop(name, None) is None:
        raise Problem("not_found", "This campaign has no table of its own with that name.")
    _use(connection, campaign, entries)


def form_of(connection: Connection, campaign: str, name: str, version: int) -> Any:
    columns = table_versions.c
    query = select(columns.form).where(columns.campaign == campaign, columns.name == name, columns.version == version)
    return from_json(connection.execute(query).scalar_one())


def _use(connection: Connection, campaign: str, entries: dict[str, Any]) -> None:
    connection.execute(
        update(schema.campaigns).where(schema.campaigns.c.name == campaign).values(tables=to_json(entries))
    )

"""`tussle table`."""

import json
import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import click

from tussle.cli.connection import connected
from tussle.cli.printing import report, report_table, say
from tussle.client import Client, TussleError
from tussle.readers.text import decode


@click.group()
def table() -> None:
    """Show the maneuver tables, and add your own."""


@table.command("list")
@connected
def list_tables(client: Client, as_json: bool) -> None:
    """List the tables."""
    found = client.tables()
    rows = [(each["name"], each["label"], "built in" if each["built_in"] else "yours") for each in found]
    report_table(as_json, {"tables": found}, ("Name", "Label", "Source"), rows)


@table.command("show")
@click.argument("name")
@connected
def show_table(client: Client, as_json: bool, name: str) -> None:
    """Show a table. With --json it is in the form that `add` takes."""
    found = client.table(stored_name(name))
    if not as_json:
        say(found["label"], "bold")
    ends = [row["from"] - 1 for row in found["rows"][1:]] + [None]
    report_table(as_json, found, ("Roll", "Outcome", "Text", "Effects"), map(_table_row, found["rows"], ends))


def _table_row(row: Mapping[str, Any], end: int | None) -> Sequence[object]:
    roll = f"{row['from']}+" if end is None else row["from"] if end == row["from"] else f"{row['from']}-{end}"
    effects = [
        " ".join(f"when {value}" if name == "when" else str(value) for name, value in effect.items())
        for effect in row.get("effects", ())
    ]
    return roll, row["outcome"], row.get("text"), "; ".join(effects)


@table.command("add")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--name", help="The table's name, which you type as a verb. The default is the file's name.")
@connected
def add_table(client: Client, as_json: bool, file: Path, name: str | None) -> None:
    """Store a table from a JSON or TOML file. It replaces any table of yours with the same name."""
    stored = client.put_table(stored_name(name or file.name.partition(".")[0]), _read(file))
    report(as_json, stored, f"Stored {stored['name']}, version {stored['version']}.")


def stored_name(typed: str) -> str:
    """The name under which a table or a snare is stored."""
    return "_".join(typed.lower().split())


def _read(file: Path) -> dict[str, Any]:
    try:
        if (match := decode(file.read_bytes())) is None:
            raise ValueError("it is not text")
        text = str(match)
        is_json = text.lstrip().startswith("{") or file.suffix.lower() == ".json"
        form = json.loads(text if is_json else json.dumps(tomllib.loads(text), default=str))
    except (OSError, ValueError, RecursionError) as error:
        raise TussleError(
            "invalid_request", f"{file.name} cannot be read: {getattr(error, 'strerror', error)}."
        ) from None
    if not isinstance(form, dict):
        raise TussleError("invalid_request", f"{file.name} is not a table. `tussle table show trip --json` prints one.")
    return form


@table.command("remove")
@click.argument("name")
@connected
def remove_table(client: Client, as_json: bool, name: str) -> None:
    """Take one of your tables out of use."""
    client.delete_table(stored_name(name))
    report(as_json, {"removed": stored_name(name)}, "Removed.")

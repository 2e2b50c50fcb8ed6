"""`tussle export`, `tussle import` and `tussle replay`."""

import json
from pathlib import Path
from typing import Any

import click

from tussle.cli.connection import choose_encounter, connected, encounter_flag
from tussle.cli.printing import print_json, report
from tussle.client import Client, TussleError
from tussle.problems import Problem
from tussle.rules import InvalidInput

_EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.argument("file", required=False, type=click.Path(dir_okay=False, path_type=Path))
@encounter_flag
@connected
def export(client: Client, file: Path | None, encounter: str | None, as_json: bool) -> None:
    """Write an encounter, with its log, to a new FILE or to standard output."""
    document = client.export_encounter(choose_encounter(client, encounter))
    if "start" in document:
        kept = len(document["log"])
        click.echo(
            f"The export has the encounter as it stands, but only the last {kept:,} entries of its log.", err=True
        )
    if file is None:
        return print_json(document)
    try:
        with file.open("x", encoding="utf-8") as output:
            json.dump(document, output)
    except OSError as error:
        raise TussleError("invalid_request", f"{file} cannot be written: {error.strerror}.") from None
    result = {"encounter": document["encounter"], "revision": document["revision"], "file": str(file)}
    return report(as_json, result, "Exported {encounter}, at revision {revision}, to {file}".format(**result))


@click.command("import")
@click.argument("file", type=_EXISTING_FILE)
@click.option("-e", "--encounter", metavar="ID", help="The id to give it, in place of the one that it had.")
@connected
def import_(client: Client, file: Path, encounter: str | None, as_json: bool) -> None:
    """Bring in an exported encounter, with its log and its undo history."""
    document = _read(file)
    result = client.import_encounter(encounter or str(document.get("encounter") or file.stem), document)
    report(as_json, result, "Imported {encounter}, at revision {revision}.".format(**result), *result["notes"])


@click.command()
@click.argument("file", required=False, type=_EXISTING_FILE)
@encounter_flag
@connected
def replay(client: Client, file: Path | None, encounter: str | None, as_json: bool) -> None:
    """Check that a log, played again with its own dice, reproduces its encounter.

    It checks an exported FILE, which needs no service, or else an encounter in the service.
    """
    from marshmallow import ValidationError

    from tussle.api.errors import as_problem
    from tussle.api.schemas.transfer import EXPORT
    from tussle.fights import replaying

    written = _read(file) if file else client.export_encounter(choose_encounter(client, encounter))
    try:
        actions = sum(1 for _ in replaying.replay(EXPORT.load(written)))
    except (ValidationError, InvalidInput, Problem) as error:
        problem = as_problem(error)
        raise TussleError(problem.code, problem.detail) from None
    result = {"encounter": written["encounter"], "actions": actions, "reproduced": True}
    report(as_json, result, f"The log of {written['encounter']} reproduces it exactly. Actions replayed: {actions}.")


def _read(file: Path) -> dict[str, Any]:
    try:
        document = json.loads(file.read_bytes())
    except (OSError, ValueError, RecursionError) as error:
        raise TussleError("not_json", f"{file} cannot be read as JSON: {error}") from None
    if not isinstance(document, dict):
        raise TussleError("invalid_request", f"{file} is not an encounter that `tussle export` wrote.")
    return document

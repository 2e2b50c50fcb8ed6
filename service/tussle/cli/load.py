"""`tussle load`."""

from collections.abc import Mapping
from typing import Any

import click

from tussle.cli.connection import choose_encounter, connected, encounter_option
from tussle.cli.printing import report_table, say
from tussle.cli.roster_files import COLUMNS, cells_of, describe_unread, print_remarks, read_files, reads_files
from tussle.client import Client, ServiceError, Token, TussleError
from tussle.readers.rosters import RosterError, name_everyone


@click.command()
@reads_files
@encounter_option(default="fight", show_default=True, help="The encounter to start or to add to.")
@click.option("--add", is_flag=True, help="Add them as reinforcements, numbered on from any who are there.")
@click.option("--check", is_flag=True, help="Show how the files are read, and change nothing.")
@connected
def load(client: Client, as_json: bool, encounter: str, add: bool, check: bool, **how: Any) -> None:
    """Bring combatants in from stat blocks, CSV, .xlsx, TOML, JSON or Foundry's exported actors.

    With no FILE, it reads what you paste or pipe in. A combatant who is already in the encounter under the same name
    is updated, unless you give --add.
    """
    encounter = encounter if check else choose_encounter(client, encounter)
    findings = read_files(client, **how)
    present = {} if check else _present(client, encounter)
    try:
        combatants = name_everyone(findings.entries, present, reinforce=add)
    except RosterError as error:
        raise TussleError("invalid_roster", str(error)) from None
    if updated := [present[each["id"]]["name"] for each in combatants if each["id"] in present]:
        advice = "" if add else " To bring in more of the same name, give --add."
        findings.notes.append(f"Updated {len(updated)} who were there already: {', '.join(updated)}.{advice}")
    tokens = {} if check else client.setup(encounter, combatants)["tokens"]
    rows = (cells_of(each, tokens[each["id"]].get("strength") if tokens else None) for each in combatants)
    document = {"encounter": None if check else encounter, "combatants": combatants, "notes": findings.notes}
    report_table(as_json, document | {"unread": describe_unread(findings)}, list(COLUMNS.values()), rows)
    if not as_json:
        print_remarks(findings)
        say("Nothing was loaded." if check else f"Loaded {len(combatants)} into {encounter}.", "bold")


def _present(client: Client, encounter: str) -> Mapping[str, Token]:
    try:
        return client.encounter(encounter)["tokens"]
    except ServiceError as error:
        if error.code != "unknown_encounter":
            raise
        return {}

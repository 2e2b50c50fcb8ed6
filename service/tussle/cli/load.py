"""`tussle load`."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import click

from tussle.cli.connection import choose_encounter, connected, encounter_option
from tussle.cli.printing import report_table, say
from tussle.client import Client, ServiceError, Token, TussleError
from tussle.readers.rosters import RosterError, read_roster
from tussle.rules.notation import DESCENDING_BASE
from tussle.rules.sheet import Sheet

_HEADINGS = ("Name", "Known as", "Kind", "Size", "HD", "Str", "AC", "Attack", "Weapon")


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path))
@encounter_option(default="fight", show_default=True, help="The encounter to start or to add to.")
@click.option(
    "--ac", type=click.Choice(["ascending", "descending"], False), help='How to read a column headed only "AC".'
)
@click.option("--system", metavar="ID", help="The game system of Foundry's actors, such as ose or dnd5e.")
@click.option("--encoding", metavar="NAME", help="The files' encoding, such as cp1251, if it is read wrongly.")
@click.option("--check", is_flag=True, help="Show how the files are read, and change nothing.")
@connected
def load(client: Client, as_json: bool, files: Sequence[Path], encounter: str, check: bool, **how: Any) -> None:
    """Bring combatants in from CSV, TOML, JSON or Foundry's exported actors.

    A combatant who is already in the encounter under the same name is updated.
    """
    encounter = encounter if check else choose_encounter(client, encounter)
    try:
        roster = read_roster(files, client.read_actor, {} if check else _present(client, encounter), **how)
    except RosterError as error:
        raise TussleError("invalid_roster", str(error)) from None
    tokens = {} if check else client.setup(encounter, roster.combatants)["tokens"]
    rows = (_row(each, tokens.get(each["id"])) for each in roster.combatants)
    report_table(as_json, {"encounter": None if check else encounter, **roster._asdict()}, _HEADINGS, rows)
    if as_json:
        return
    for note in roster.notes:
        say(note, "yellow")
    say("Nothing was loaded." if check else f"Loaded {len(roster.combatants)} into {encounter}.", "bold")


def _present(client: Client, encounter: str) -> Mapping[str, Token]:
    try:
        return client.encounter(encounter)["tokens"]
    except ServiceError as error:
        if error.code != "unknown_encounter":
            raise
        return {}


def _row(entry: Mapping[str, Any], token: Token | None) -> Sequence[object]:
    """Show both forms of armour class, so that a misread one stands out, and put a question mark after a guess."""
    sheet = Sheet(entry["id"]).merged(entry)
    values = dict(sheet.values)
    if "armor_class" in values:
        values["armor_class"] = f"{DESCENDING_BASE - values['armor_class']} [{values['armor_class']}]"
    if "attack_bonus" in values:
        values["attack_bonus"] = f"{values['attack_bonus']:+d}"
    if "weapon" in values:
        values["weapon"] = ", ".join(filter(None, map(values["weapon"].get, ("name", "kind", "damage"))))
    if token and "strength" not in values:
        values["strength"] = f"({token.get('strength')})"
    values = {"name": entry["id"], **values}
    shown = ("name", "public_name", "kind", "size", "hit_dice", "strength", "armor_class", "attack_bonus", "weapon")
    return [f"{values[name]}{'?' * (name in sheet.assumed)}" if name in values else "" for name in shown]

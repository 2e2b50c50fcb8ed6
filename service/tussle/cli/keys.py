"""`tussle key` and `tussle pair`."""

import os
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

import click

from tussle.cli.connection import choose_encounter, connected, encounter_flag, pick
from tussle.cli.printing import local_time, report, report_table
from tussle.cli.storage_flags import data_dir_flag
from tussle.client import Client
from tussle.client.pairing import Pairing, read_pairing
from tussle.readers.lines import Names


@click.group()
def key() -> None:
    """Make, list and revoke keys, for players, bots and overlays."""


@key.command("list")
@connected
def list_keys(client: Client, as_json: bool) -> None:
    """List the keys. The keys themselves are not stored, so they are not shown."""
    keys = client.list_keys()
    rows = [
        (each["id"], each["name"], each["role"], ", ".join(each["combatants"]), local_time(each["created"]))
        for each in keys
    ]
    report_table(as_json, {"keys": keys}, ("Id", "Name", "Role", "Acts for", "Made"), rows, "There are no stored keys.")


@key.command()
@click.argument("role", type=click.Choice(["referee", "player", "viewer"], case_sensitive=False))
@click.argument("combatants", metavar="[COMBATANT]...", nargs=-1)
@click.option("--name", default="", help="A name that helps you recognise the key later.")
@encounter_flag
@connected
def add(client: Client, as_json: bool, role: str, combatants: Sequence[str], name: str, encounter: str | None) -> None:
    """Make a key.

    A player's key acts for the COMBATANTs. Give their names, or id:ID for a combatant who is not in an encounter yet.
    """
    if bool(combatants) != (role == "player"):
        raise click.UsageError("A player's key needs combatants, and other keys take none: tussle key add player Brom")
    made = client.make_key(role, name=name, combatants=_ids(client, encounter, combatants))
    made |= {"link": Pairing(client.url, made["key"]).link, "hook": f"{client.url}/hook/{quote(made['key'])}"}
    lines = [f"Made the {role}'s key {made['id']}. It is shown only now.", f"Key:           {made['key']}"]
    lines += [f"Web page:      {made['link']}", *[f"Incoming hook: {made['hook']}"] * (role != "viewer")]
    report(as_json, made, *lines)


def _ids(client: Client, encounter: str | None, names: Sequence[str]) -> list[str]:
    if all(name.startswith("id:") for name in names) and not encounter:
        return [name.removeprefix("id:") for name in names]
    present = Names.of_tokens(client.encounter(choose_encounter(client, encounter))["tokens"])
    return [present.find(name) for name in names]


@key.command()
@click.argument("which", metavar="ID_OR_NAME")
@connected
def revoke(client: Client, as_json: bool, which: str) -> None:
    """Revoke a key, at once."""
    found = pick(client.list_keys(), which, "key")
    client.revoke_key(found["id"])
    report(as_json, {"revoked": found["id"]}, f"Revoked the {found['role']}'s key {found['id']}.")


@click.command()
@data_dir_flag
def pair(data_dir: Path) -> None:
    """Print the pairing link, to paste into Foundry or open in a browser."""
    stored = read_pairing(data_dir)
    pairing = stored._replace(key=os.environ.get("TUSSLE_KEY") or stored.key)
    if pairing.key is None:
        raise click.ClickException("There is no key yet. The first `tussle serve` makes one.")
    click.echo(pairing.link)

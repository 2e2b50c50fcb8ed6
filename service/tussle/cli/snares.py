"""`tussle snare`."""

import click

from tussle.cli.connection import connected
from tussle.cli.maneuver_tables import stored_name
from tussle.cli.printing import report, report_table
from tussle.client import Client


@click.group()
def snare() -> None:
    """Show the snares, and add your own."""


@snare.command("list")
@connected
def list_snares(client: Client, as_json: bool) -> None:
    """List the snares."""
    found = client.snares()
    rows = [
        (
            *(each[field] for field in ("preset", "name", "binding", "armor_class")),
            "yes" if each["attack_roll"] else "no",
            "built in" if each["built_in"] else "yours",
        )
        for each in found
    ]
    report_table(
        as_json, {"snares": found}, ("Name", "Label", "Binding", "Armour class", "Roll to hit", "Source"), rows
    )


@snare.command("add")
@click.argument("name")
@click.argument("binding")
@click.option("--label", help="What cards call it. The default is its name.")
@click.option("--armor-class", type=int, help="The ascending armour class that a victim struggles against. Else 10.")
@click.option("--no-roll", is_flag=True, help="It needs no roll to hit.")
@connected
def add_snare(
    client: Client, as_json: bool, name: str, binding: str, label: str | None, armor_class: int | None, no_roll: bool
) -> None:
    """Store a snare with its BINDING dice. It replaces any snare with the same name."""
    form = {"binding": binding, "label": label, "armor_class": armor_class, "attack_roll": not no_roll}
    stored = client.put_snare(stored_name(name), form)
    report(as_json, stored, f"Stored {stored['preset']}.")


@snare.command("remove")
@click.argument("name")
@connected
def remove_snare(client: Client, as_json: bool, name: str) -> None:
    """Delete one of your snares."""
    client.delete_snare(stored_name(name))
    report(as_json, {"removed": stored_name(name)}, "Removed.")

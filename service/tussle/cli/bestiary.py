"""`tussle bestiary`."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import click

from tussle.cli.connection import choose_encounter, connected, encounter_option
from tussle.cli.printing import report, report_table, say
from tussle.cli.roster_files import COLUMNS, cells_of, describe_unread, print_remarks, read_files, reads_files
from tussle.client import Client, TussleError
from tussle.rules.limits import COMBATANTS

_HEADINGS = ("Party", "No.", *COLUMNS.values())


@click.group()
def bestiary() -> None:
    """Save creatures and parties, and add them to an encounter by name."""


@bestiary.command("save")
@reads_files
@click.option("--party", metavar="NAME", help="Save them together, as a party with this name.")
@connected
def save(client: Client, as_json: bool, party: str | None, **how: Any) -> None:
    """Save each creature in any file that `tussle load` reads, or in what you paste or pipe in."""
    findings = read_files(client, **how)
    if not (creatures := [entry.to_dict() for entry in findings.entries if entry.copies]):
        raise TussleError("invalid_roster", "There is no combatant to save.")
    saved: dict[str, list[Any]] = {"entries": [], "replaced": []}
    at_a_time = len(creatures) if party else COMBATANTS
    for start in range(0, len(creatures), at_a_time):
        reply = client.save_to_bestiary(creatures[start : start + at_a_time], party=party)
        saved = {name: listed + reply[name] for name, listed in saved.items()}
    document = saved | {"notes": findings.notes, "unread": describe_unread(findings)}
    report_table(as_json, document, _HEADINGS, _rows(saved["entries"]))
    if not as_json:
        print_remarks(findings)
        replaced = f" Replaced: {', '.join(saved['replaced'])}." if saved["replaced"] else ""
        say(f"Saved {party or len(saved['entries'])}.{replaced}", "bold")


@bestiary.command("list")
@click.argument("words", metavar="[SEARCH]...", nargs=-1)
@connected
def list_entries(client: Client, as_json: bool, words: Sequence[str]) -> None:
    """List what is saved, or only the names that have these words."""
    entries = client.bestiary(" ".join(words))
    nothing = "Nothing saved has that name." if words else "Nothing is saved. Use `tussle bestiary save FILE`."
    report_table(as_json, {"entries": entries}, _HEADINGS, _rows(entries), nothing)


@bestiary.command("add")
@click.argument("words", metavar="WHAT...", nargs=-1, required=True)
@encounter_option(help='The encounter. The default is the one that changed last, or else a new one called "fight".')
@connected
def add(client: Client, as_json: bool, encounter: str | None, words: Sequence[str]) -> None:
    """Add saved creatures or a party to an encounter, as in `tussle bestiary add 6 goblins`."""
    encounter = choose_encounter(client, encounter) if encounter or client.encounters() else "fight"
    reply = client.act(encounter, " ".join(["add", *words]))
    report(as_json, reply, f"{encounter} now has {', '.join(token['name'] for token in reply['tokens'].values())}.")


@bestiary.command("remove")
@click.argument("words", metavar="NAME...", nargs=-1, required=True)
@connected
def remove(client: Client, as_json: bool, words: Sequence[str]) -> None:
    """Delete a creature or a party from the bestiary."""
    client.delete_from_bestiary(" ".join(words))
    report(as_json, {"removed": " ".join(words)}, "Removed.")


def _rows(entries: Sequence[Mapping[str, Any]]) -> Iterator[Sequence[object]]:
    for entry in entries:
        for creature in entry["creatures"]:
            party = (entry["name"], creature["count"]) if entry["party"] else ("", "")
            yield *party, *cells_of(creature["combatant"])

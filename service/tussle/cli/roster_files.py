"""What `tussle load` and `tussle bestiary` share: reading files, and printing combatants."""

import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import click

from tussle.cli.printing import say
from tussle.client import Client, TussleError
from tussle.readers.rosters import Findings, RosterError
from tussle.readers.rosters.roster import MOST_BYTES, Settings, read_file
from tussle.rules.notation import ARMOR_CLASS_FIELDS, DESCENDING_BASE
from tussle.rules.sheet import Sheet

COLUMNS = {
    "name": "Name",
    "public_name": "Known as",
    "kind": "Kind",
    "size": "Size",
    "hit_dice": "HD",
    "hit_points": "HP",
    "strength": "Str",
    "armor_class": "AC",
    "attack_bonus": "Attack",
    "weapon": "Weapon",
    "touch_attack": "Touch",
    "seizing_attack": "Seizes",
}

_STANDARD_INPUT = Path("-")
_ADVICE = {
    "ac": "Or give --ac ascending or --ac descending.",
    "encoding": "Or give --encoding.",
    "system": "Give --system, such as ose or dnd5e.",
}
_PARAMETERS = (
    click.argument("files", metavar="[FILE]...", nargs=-1, type=click.Path(path_type=Path, allow_dash=True)),
    click.option("--ac", type=click.Choice(ARMOR_CLASS_FIELDS, False), help="How to read an AC of one number."),
    click.option("--system", metavar="ID", help="The game system of Foundry's actors, such as ose or dnd5e."),
    click.option("--encoding", metavar="NAME", help="The files' encoding, such as cp1251, if it is read wrongly."),
    click.option("--partial", is_flag=True, help="Go on with what can be read, even if some of it cannot."),
)


def reads_files(command: Callable[..., None]) -> Callable[..., None]:
    for parameter in reversed(_PARAMETERS):
        command = parameter(command)
    return command


def read_files(client: Client, files: Sequence[Path], partial: bool, **settings: str | None) -> Findings:
    """With no file, read standard input. Unless it is `partial`, anything that cannot be read is an error."""
    findings = Findings()
    for path in files or [_STANDARD_INPUT]:
        name = "standard input" if path == _STANDARD_INPUT else path.name
        with findings.attempt(name):
            findings.include(read_file(_bytes_of(path), name, Settings(client.read_actor, **settings)), name)
    if findings.unread and not (partial and findings.entries):
        rest = ["Nothing was changed. To go on with the rest, add --partial."] * bool(findings.entries)
        raise TussleError("invalid_roster", "\n".join([*describe_unread(findings), *rest]))
    return findings


def describe_unread(findings: Findings) -> list[str]:
    return [f"{error} {_ADVICE.get(error.needs or '', '')}".strip() for error in findings.unread]


def print_remarks(findings: Findings) -> None:
    for note in findings.notes:
        say(note, "yellow")
    for fault in describe_unread(findings):
        say(f"Not read: {fault}", "red")


def _bytes_of(path: Path) -> bytes:
    if path == _STANDARD_INPUT and sys.stdin.isatty():
        click.echo("Paste the stat blocks. Then press Enter and Ctrl+D (on Windows, Ctrl+Z and Enter).", err=True)
    try:
        with click.open_file(path, "rb") as file:
            return bytes(file.read(MOST_BYTES + 1))
    except OSError as error:
        raise RosterError(f"It cannot be opened: {error.strerror}.") from None


def cells_of(entry: Mapping[str, Any], rolled_strength: int | None = None) -> list[str]:
    """Show both forms of armour class, so that a misread one stands out, and put a question mark after a guess."""
    sheet = Sheet("shown").merged(entry)
    values = {"name": entry.get("id"), **sheet.values}
    if "armor_class" in values:
        values["armor_class"] = f"{DESCENDING_BASE - values['armor_class']} [{values['armor_class']}]"
    if "attack_bonus" in values:
        values["attack_bonus"] = f"{values['attack_bonus']:+d}"
    for attack in values.keys() & {"weapon", "touch_attack", "seizing_attack"}:
        parts = map(values[attack].get, ("name", "kind", "preset", "damage"))
        each_round = f"{dice} a round" if (dice := values[attack].get("each_round")) else None
        values[attack] = ", ".join(dict.fromkeys(filter(None, (*parts, each_round)))) or "yes"
    if rolled_strength is not None:
        values.setdefault("strength", f"({rolled_strength})")
    return [f"{values[name]}{'?' * (name in sheet.assumed)}" if name in values else "" for name in COLUMNS]

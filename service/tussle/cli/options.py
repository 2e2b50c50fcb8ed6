"""`tussle options`."""

from collections.abc import Mapping, Sequence
from typing import Any

import click

from tussle.cli.connection import choose_encounter, connected
from tussle.cli.printing import report_table, styled
from tussle.client import Client, TussleError
from tussle.rules.options import RULE_SETS


@click.command()
@click.argument("settings", metavar="[NAME=VALUE]...", nargs=-1)
@click.option("-e", "--encounter", metavar="ID", help="Use this encounter's options instead of the campaign's.")
@connected
def options(client: Client, as_json: bool, settings: Sequence[str], encounter: str | None) -> None:
    """Show the rules' options, or change some. NAME=default restores a default."""
    changes = dict(map(_setting, settings))
    described = client.set_options(**changes) if changes and not encounter else client.options()
    if encounter:
        described = {"options": _encounter_options(client, encounter, changes), "catalogue": described["catalogue"]}
    shown = [each for each in described["catalogue"] if not changes or each["name"] in changes]
    rows = [_option_row(each, described["options"][each["name"]]) for each in shown]
    report_table(as_json, described, ("Option", "Value", "Meaning"), rows)


def _setting(typed: str) -> tuple[str, str | None]:
    name, _, value = typed.partition("=")
    if not value.strip():
        raise TussleError("invalid_request", f'Write "{typed}" as NAME=VALUE, such as clinch_lapses=false.')
    return name.strip().lower().replace("-", "_"), None if value.strip().lower() == "default" else value.strip().lower()


def _encounter_options(client: Client, given: str, changes: Mapping[str, Any]) -> Mapping[str, Any]:
    state = client.encounter(choose_encounter(client, given))
    if changes:
        client.setup(state["encounter"], [], rulings=changes)
        state = client.encounter(state["encounter"])
    return state["options"]


def _option_row(option: Mapping[str, Any], value: object) -> Sequence[object]:
    values = option.get("choices") or ([f"{option['min']} to {option['max']}"] if "min" in option else [])
    meaning = option["help"] + (f" ({', '.join(values)})" if values else "")
    if option["name"] == "rule_set":
        meaning = "\n".join([option["help"], *(f"{name}: {each.help}" for name, each in RULE_SETS.items())])
    return option["name"], styled(str(value).lower(), "" if value == option["default"] else "bold yellow"), meaning

"""What every command that calls the service shares: its flags, its client, its encounter and its errors."""

from collections.abc import Callable, Sequence
from functools import partial, wraps
from pathlib import Path
from typing import Any

import click

from tussle.cli.printing import print_json, printable
from tussle.cli.storage_flags import data_dir_flag
from tussle.client import Client, TussleError
from tussle.problems import Problem
from tussle.readers.lines.scenes import scene_ending

_FLAGS = (
    click.option(
        "--url",
        metavar="URL",
        help="The service's address or pairing link. The default is TUSSLE_URL, then the service on this computer.",
    ),
    click.option("--key", metavar="KEY", help="The key to use. The default is TUSSLE_KEY, then this computer's key."),
    data_dir_flag,
    click.option("--json", "as_json", is_flag=True, help="Print JSON, errors included."),
)

encounter_option = partial(click.option, "-e", "--encounter", envvar="TUSSLE_ENCOUNTER", show_envvar=True, metavar="ID")
encounter_flag = encounter_option(
    help="The encounter, or a Foundry scene's UUID. The default is the encounter that changed last."
)


def connected(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the shared flags. It gets a `Client` as its first argument, and `as_json`."""

    @wraps(command)
    def run(url: str | None, key: str | None, data_dir: Path, as_json: bool, **arguments: Any) -> None:
        try:
            with Client(url, key, data_dir=data_dir, retries=2) as client:
                command(client, as_json=as_json, **arguments)
        except (TussleError, Problem) as error:
            if not as_json:
                raise click.ClickException(printable(error.detail)) from None
            problem = {"code": error.code, "detail": error.detail, **getattr(error, "extras", {})}
            print_json(getattr(error, "problem", problem))
            raise click.exceptions.Exit(1) from None

    for flag in reversed(_FLAGS):
        run = flag(run)
    return run


def choose_encounter(client: Client, given: str | None) -> str:
    """The encounter's id, from an id or a Foundry scene's UUID. With neither, the encounter that changed last."""
    ending = scene_ending(given) if given else ""
    if given and ending is None:
        return given
    ids: list[str] = [each["id"] for each in client.encounters()]
    if given:
        return given if given in ids else next((each for each in ids if each.endswith(ending or "")), given)
    if not ids:
        raise TussleError(
            "unknown_encounter", "There is no encounter yet. Start one in Foundry, or with `tussle load FILE`."
        )
    return ids[0]


def pick(listed: Sequence[dict[str, Any]], which: str, noun: str) -> dict[str, Any]:
    """The one key or webhook with that id, or else with that name."""
    named = [each for each in listed if each["name"] and each["name"].casefold() == which.casefold()]
    found = [each for each in listed if each["id"] == which] or named
    if len(found) > 1:
        ids = ", ".join(each["id"] for each in found)
        raise TussleError("ambiguous_name", f"More than one {noun} has that name. Give its id: {ids}.")
    if not found:
        raise TussleError("not_found", f"No {noun} has that id or name. `tussle {noun} list` shows them.")
    return found[0]

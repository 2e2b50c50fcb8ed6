"""What every command that calls the service shares: its flags, its client, its encounter and its errors."""

import json
import re
from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tussle.cli.storage_flags import data_dir_flag
from tussle.problems import Problem
from tussle.readers.lines.scenes import scene_ending

if TYPE_CHECKING:
    from tussle.client import Client, TussleError

_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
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

encounter_flag = click.option(
    "-e",
    "--encounter",
    envvar="TUSSLE_ENCOUNTER",
    show_envvar=True,
    metavar="ID",
    help="The encounter, or a Foundry scene's UUID. The default is the encounter that changed last.",
)


def connected(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the shared flags. It gets a `Client` as its first argument, and `as_json`."""

    @wraps(command)
    def run(url: str | None, key: str | None, data_dir: Path, as_json: bool, **arguments: Any) -> None:
        from tussle.client import Client, TussleError

        try:
            with Client(url, key, data_dir=data_dir, retries=2) as client:
                command(client, as_json=as_json, **arguments)
        except (TussleError, Problem) as error:
            raise _failure(error, as_json) from None

    for flag in reversed(_FLAGS):
        run = flag(run)
    return run


def _failure(error: "TussleError | Problem", as_json: bool) -> Exception:
    if not as_json:
        return click.ClickException(printable(error.detail))
    print_json(getattr(error, "problem", {"code": error.code, "detail": error.detail, **getattr(error, "extras", {})}))
    return click.exceptions.Exit(1)


def fail(code: str, detail: str) -> "TussleError":
    """Make an error for a command to raise. It is printed in the same way as the service's errors."""
    from tussle.client import TussleError

    return TussleError(code, detail)


def choose_encounter(client: "Client", given: str | None) -> str:
    """The encounter's id, from an id or a Foundry scene's UUID. With neither, the encounter that changed last."""
    ending = scene_ending(given) if given else ""
    if given and ending is None:
        return given
    ids: list[str] = [each["id"] for each in client.encounters()]
    if given:
        return given if given in ids else next((each for each in ids if each.endswith(ending or "")), given)
    if not ids:
        raise fail("unknown_encounter", "There is no encounter yet. Start one in Foundry, or with `tussle load FILE`.")
    return ids[0]


def pick(listed: Sequence[dict[str, Any]], which: str, noun: str) -> dict[str, Any]:
    """The one key or webhook with that id, or else with that name."""
    named = [each for each in listed if each["name"] and each["name"].casefold() == which.casefold()]
    found = [each for each in listed if each["id"] == which] or named
    if len(found) > 1:
        ids = ", ".join(each["id"] for each in found)
        raise fail("ambiguous_name", f"More than one {noun} has that name. Give its id: {ids}.")
    if not found:
        raise fail("not_found", f"No {noun} has that id or name. `tussle {noun} list` shows them.")
    return found[0]


def print_json(document: object, *, one_line: bool = False) -> None:
    """Print JSON in ASCII, so that any pipe can encode it and it contains no terminal escapes."""
    click.echo(json.dumps(document, indent=None if one_line else 2))


def printable(text: object) -> str:
    """Replace control characters, which a terminal would act on. Line breaks stay."""
    return _UNPRINTABLE.sub("\ufffd", str(text).replace("\t", " "))

"""`tussle campaign`: a host's commands, which work on the database itself and need no key."""

import json
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import click
from sqlalchemy import Connection

from tussle.cli.storage_flags import data_dir_flag, database_flag
from tussle.settings import DEFAULT_CAMPAIGN
from tussle.store import campaigns, keys, open_store
from tussle.store.database import LONG_ANSWER_SECONDS

_NAME = re.compile("[a-z0-9][a-z0-9_-]{0,62}")

_json_flag = click.option("--json", "as_json", is_flag=True, help="Print JSON, for scripts.")


@contextmanager
def _transaction(data_dir: Path, database: str | None) -> Iterator[Connection]:
    with closing(open_store(data_dir, database, LONG_ANSWER_SECONDS)) as store:
        with store.write() as connection:
            yield connection
        store.give_back_space()


def _print_key(name: str, key: str, as_json: bool) -> None:
    text = f"The referee's key of {name}, which is not shown again:\n\n    {key}"
    click.echo(json.dumps({"campaign": name, "key": key}) if as_json else text)


@click.group()
def campaign() -> None:
    """Make and remove campaigns, if you host Tussle for several groups."""


@campaign.command()
@click.argument("name")
@data_dir_flag
@database_flag
@_json_flag
def add(name: str, as_json: bool, **where: Any) -> None:
    """Make a campaign, and print its referee's key."""
    if not _NAME.fullmatch(name):
        raise click.ClickException("A campaign's name is up to 63 lower-case letters, digits, _ or -.")
    with _transaction(**where) as connection:
        if not campaigns.ensure(connection, name):
            raise click.ClickException(
                f"There is a campaign named {name} already. `tussle campaign key` makes a new key for it."
            )
        made = keys.make(connection, name, "referee", "Referee")
    _print_key(name, made["key"], as_json)


@campaign.command()
@click.argument("name")
@data_dir_flag
@database_flag
@_json_flag
def key(name: str, as_json: bool, **where: Any) -> None:
    """Make a new referee's key for a campaign, for example if the old one is lost."""
    with _transaction(**where) as connection:
        made = keys.make(connection, name, "referee", "Referee")
    _print_key(name, made["key"], as_json)


@campaign.command("list")
@data_dir_flag
@database_flag
@_json_flag
def list_(as_json: bool, **where: Any) -> None:
    """List the campaigns."""
    with _transaction(**where) as connection:
        found = campaigns.listing(connection)
    lines = (f"{each['name']}  made {each['created'][:10]}  encounters: {each['encounters']}" for each in found)
    click.echo(json.dumps({"campaigns": found}) if as_json else "\n".join(lines))


@campaign.command()
@click.argument("name")
@data_dir_flag
@database_flag
@click.confirmation_option(prompt="Remove this campaign, with all its encounters, keys and webhooks?")
def remove(name: str, **where: Any) -> None:
    """Remove a campaign, and everything in it."""
    if name == DEFAULT_CAMPAIGN:
        raise click.ClickException("The default campaign cannot be removed.")
    with _transaction(**where) as connection:
        campaigns.remove(connection, name)
    click.echo(f"Removed {name}.")

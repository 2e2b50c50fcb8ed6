"""`tussle pair`."""

import os
from pathlib import Path

import click

from tussle.cli.storage_flags import data_dir_flag
from tussle.client.pairing import read_pairing


@click.command()
@data_dir_flag
def pair(data_dir: Path) -> None:
    """Print the pairing link, to paste into Foundry or open in a browser."""
    stored = read_pairing(data_dir)
    pairing = stored._replace(key=os.environ.get("TUSSLE_KEY") or stored.key)
    if pairing.key is None:
        raise click.ClickException("There is no key yet. The first `tussle serve` makes one.")
    click.echo(pairing.link)

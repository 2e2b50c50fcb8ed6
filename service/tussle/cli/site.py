"""`tussle site`: the web page as static files."""

from pathlib import Path

import click

from tussle.browser.build import BuildError
from tussle.browser.build.site import write_site


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def site(folder: Path) -> None:
    """Build the web page with the built-in engine, as files for any static host. This needs Node.js."""
    click.echo("Building the engine. The first time takes a minute.", err=True)
    try:
        write_site(folder)
    except BuildError as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"Wrote the site to {folder.absolute()}")
    click.echo("Upload that folder to a web host. Browsers do not run it from a disk.")

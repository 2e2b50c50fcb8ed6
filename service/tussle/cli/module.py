"""`tussle module`: get the Foundry module into Foundry."""

from pathlib import Path

import click

from tussle.foundry.archive import build_zip
from tussle.foundry.data_folder import InstallError, find_data_folders, resolve_data_folder
from tussle.foundry.install import install_module

_ENABLE = 'Restart Foundry, open your world and switch on "Tussle" under Game Settings > Manage Modules.'
_PAIR = 'Then start "tussle serve", and paste the pairing text that it prints into the module\'s settings.'


@click.group()
def module() -> None:
    """Install the Foundry VTT module, or pack it for a hosted Foundry."""


@module.command()
@click.argument("path", required=False, type=click.Path(path_type=Path))
def install(path: Path | None) -> None:
    """Install or upgrade the module in a Foundry on this machine.

    PATH is Foundry's user data folder. Leave it out, and Tussle looks in the usual places.
    """
    try:
        installed = install_module(resolve_data_folder(path) if path else _only_data_folder())
    except InstallError as error:
        raise click.ClickException(str(error)) from None
    if installed.replaced is None:
        click.echo(f"Installed Tussle {installed.version} in {installed.folder}")
        click.echo(f"{_ENABLE}\n{_PAIR}")
    else:
        click.echo(f"Replaced Tussle {installed.replaced} with {installed.version} in {installed.folder}")
        click.echo("Restart Foundry. Your worlds keep their settings and macros.")


@module.command("zip")
@click.argument("path", default="tussle.zip", type=click.Path(path_type=Path))
def zip_module(path: Path) -> None:
    """Pack the module for a Foundry that runs somewhere else.

    PATH is the file to write, or a folder to put it in. The default is tussle.zip in the current folder.
    """
    file = (path / "tussle.zip" if path.is_dir() else path).absolute()
    if file.suffix.lower() != ".zip":
        raise click.ClickException(f"{file} is neither a folder nor a name that ends in .zip.")
    try:
        file.write_bytes(build_zip())
    except OSError as error:
        raise click.ClickException(f"Could not write {file}: {error.strerror}.") from None
    click.echo(f"Wrote {file}")
    click.echo("Import it with your host's module uploader, or unpack it into Data/modules/tussle on the server.")
    click.echo(f"{_ENABLE}\n{_PAIR}")


def _only_data_folder() -> Path:
    first, *others = folders = find_data_folders()
    if others:
        commands = "\n".join(f'  tussle module install "{folder}"' for folder in folders)
        raise InstallError(f"Foundry has several data folders here. Choose the one that you play from:\n{commands}")
    return first

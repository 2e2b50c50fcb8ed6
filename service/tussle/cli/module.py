"""`tussle module`: get the Foundry module into Foundry."""

from pathlib import Path

import click

from tussle.browser.build import BuildError, engine_files
from tussle.cli.own_command import with_own_command
from tussle.foundry.archive import build_zip, manifest_file
from tussle.foundry.data_folder import InstallError, find_data_folders, resolve_data_folder
from tussle.foundry.install import install_module

_ENABLE = 'Restart Foundry, open your world and switch on "Tussle" under Game Settings > Manage Modules.'
_PAIR = 'Then start "tussle serve", and paste the pairing text that it prints into the module\'s settings.'
_LEFT_OUT = "The built-in engine is left out, so this copy of the module needs the Tussle service."

_no_engine_flag = click.option("--no-engine", is_flag=True, help="Leave out the built-in engine, which needs Node.js.")


@click.group()
def module() -> None:
    """Install the Foundry VTT module, or pack it for a hosted Foundry."""


@module.command()
@click.argument("path", required=False, type=click.Path(path_type=Path))
@_no_engine_flag
def install(path: Path | None, no_engine: bool) -> None:
    """Install or upgrade the module in a Foundry on this machine.

    PATH is Foundry's user data folder. Leave it out, and Tussle looks in the usual places.
    """
    try:
        data_folder = resolve_data_folder(path) if path else _only_data_folder()
        engine = _engine_if_possible(no_engine)
        installed = install_module(data_folder, engine)
    except InstallError as error:
        raise click.ClickException(str(error)) from None
    if installed.replaced is None:
        click.echo(f"Installed Tussle {installed.version} in {installed.folder}")
        click.echo(_ENABLE if engine else f"{_ENABLE}\n{with_own_command(_PAIR)}")
    else:
        click.echo(f"Replaced Tussle {installed.replaced} with {installed.version} in {installed.folder}")
        click.echo("Restart Foundry. Your worlds keep their settings and macros.")


@module.command("zip")
@click.argument("path", default="tussle.zip", type=click.Path(path_type=Path))
@_no_engine_flag
def zip_module(path: Path, no_engine: bool) -> None:
    """Pack the module for a Foundry that runs somewhere else.

    PATH is the file to write, or a folder to put it in. The default is tussle.zip in the current folder.
    """
    file = _zip_file(path)
    engine = _engine_if_possible(no_engine)
    _write_zip(file, engine)
    if not engine:
        click.echo(with_own_command(_PAIR))


@module.command()
@click.argument("path", metavar="[FILE]", default="tussle.zip", type=click.Path(path_type=Path))
@click.option("--manifest-url", metavar="URL", help="Where the latest module.json will be published, for updates.")
@click.option("--download-url", metavar="URL", help="Where this archive will be published.")
def build(path: Path, manifest_url: str | None, download_url: str | None) -> None:
    """Make the module's archive with the built-in engine inside. This needs Node.js.

    FILE is the file to write, or a folder to put it in. The default is tussle.zip in the current folder.
    """
    file = _zip_file(path)
    try:
        engine = _engine()
    except BuildError as error:
        raise click.ClickException(str(error)) from None
    _write_zip(file, engine | manifest_file(manifest=manifest_url, download=download_url))


def _engine() -> dict[str, bytes]:
    click.echo("Building the engine. The first time takes a minute.", err=True)
    return engine_files()


def _engine_if_possible(unwanted: bool) -> dict[str, bytes]:
    try:
        if not unwanted:
            return _engine()
    except BuildError as error:
        click.echo(str(error))
    click.echo(_LEFT_OUT)
    return {}


def _zip_file(path: Path) -> Path:
    file = (path / "tussle.zip" if path.is_dir() else path).absolute()
    if file.suffix.lower() != ".zip":
        raise click.ClickException(f"{file} is neither a folder nor a name that ends in .zip.")
    return file


def _write_zip(file: Path, extra: dict[str, bytes]) -> None:
    try:
        file.write_bytes(build_zip(extra=extra))
    except OSError as error:
        raise click.ClickException(f"Could not write {file}: {error.strerror}.") from None
    click.echo(f"Wrote {file}")
    click.echo("Import it with your host's module uploader, or unpack it into Data/modules/tussle on the server.")
    click.echo(_ENABLE)


def _only_data_folder() -> Path:
    first, *others = folders = find_data_folders()
    if others:
        commands = "\n".join(f'  tussle module install "{folder}"' for folder in folders)
        raise InstallError(f"Foundry has several data folders here. Choose the one that you play from:\n{commands}")
    return first

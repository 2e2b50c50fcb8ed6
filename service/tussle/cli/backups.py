"""`tussle backup` and `tussle restore`."""

from contextlib import closing
from pathlib import Path

import click

from tussle.cli.storage_flags import data_dir_flag, database_flag
from tussle.store import restoring
from tussle.store.backup import back_up, dated_backup
from tussle.store.startup import checked_revision, connect, database_url


@click.command()
@click.argument("file", required=False, type=click.Path(dir_okay=False, path_type=Path))
@data_dir_flag
@database_flag
def backup(file: Path | None, data_dir: Path, database: str | None) -> None:
    """Copy every campaign into one file, even while serving.

    Without FILE, the copy goes into `backups` in the data folder.
    """
    with closing(connect(database_url(data_dir, database))) as store:
        if (store.file and not store.file.exists()) or checked_revision(store) is None:
            raise click.ClickException("There is nothing to back up yet. Check --data-dir or --database.")
        click.echo(f"Backed up to {back_up(store, file or dated_backup(data_dir, 'tussle'))}")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@data_dir_flag
@database_flag
def restore(file: Path, data_dir: Path, database: str | None) -> None:
    """Replace every campaign with those in a backup. A copy of the replaced data is kept."""
    kept = restoring.restore(file, data_dir, database)
    click.echo(f"Restored from {file}. What was there before is in {kept}")
    click.echo(
        "The keys are now those in the backup. Any that the replaced database had revoked stay revoked. "
        "If that database was lost or damaged, they work again: check `tussle key list`."
    )
    click.echo("If Tussle is running, restart it.")

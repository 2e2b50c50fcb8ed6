"""The flags that say where the data is."""

from pathlib import Path

import click

from tussle.settings import default_data_dir

data_dir_flag = click.option(
    "--data-dir",
    envvar="TUSSLE_DATA_DIR",
    show_envvar=True,
    type=click.Path(file_okay=False, path_type=Path),
    default=default_data_dir,
    callback=lambda _, __, folder: folder.expanduser(),
    help="The folder for Tussle's data, if you do not want the usual one.",
)
database_flag = click.option(
    "--database",
    envvar="TUSSLE_DATABASE",
    show_envvar=True,
    metavar="URL",
    help="Use postgresql://USER:PASSWORD@HOST/NAME instead of SQLite in the data folder.",
)

"""The command line. Each command's module is imported only when it is used, so that `tussle serve` starts quickly."""

import io
import sys
from importlib import import_module
from typing import Any

import click

from tussle.problems import Problem
from tussle.rules import RulesError
from tussle.version import VERSION

COMMANDS = {  # Maps each command to the module that defines it.
    "serve": "serve",
    "pair": "keys",
    "module": "module",
    "site": "site",
    "demo": "demo",
    "load": "load",
    "bestiary": "bestiary",
    "act": "act",
    "undo": "act",
    "show": "encounters",
    "log": "encounters",
    "encounters": "encounters",
    "odds": "odds.command",
    "options": "options",
    "table": "maneuver_tables",
    "snare": "snares",
    "key": "keys",
    "webhook": "webhooks",
    "export": "transfer",
    "import": "transfer",
    "replay": "transfer",
    "backup": "backups",
    "restore": "backups",
    "campaign": "campaigns",
}


class _Commands(click.Group):
    def main(self, *arguments: Any, **options: Any) -> Any:
        """On Windows, Click would turn `--event "*"` into the folder's files, and expand the ~ and % in a name."""
        return super().main(*arguments, **{**options, "windows_expand_args": False})

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        found = vars(import_module(f"{__name__}.{COMMANDS[cmd_name]}")).values()
        return next(each for each in found if isinstance(each, click.Command) and each.name == cmd_name)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (Problem, RulesError) as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(VERSION, prog_name="tussle")
def main() -> None:
    """Old-school wrestling rules in two clicks. Start with `tussle serve --open`, or watch `tussle demo`."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # A Windows pipe cannot encode every character.

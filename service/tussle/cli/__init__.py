"""The command line. Each command's module is imported only when it is used, so that `tussle serve` starts quickly."""

import errno
import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from tussle.cli.own_command import with_own_command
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
            raise click.ClickException(with_own_command(str(error))) from error
        except click.ClickException as error:
            if isinstance(error, click.UsageError):
                raise
            raise click.ClickException(with_own_command(error.message)) from error
        except OSError as error:
            if os.name != "nt" or error.errno != errno.EINVAL or error.filename or sys.stdout.isatty():
                raise
            # Windows reports a pipe whose reader has gone in this way, and Click knows only the Unix way.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(1)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(VERSION, prog_name="tussle")
def main() -> None:
    """Old-school wrestling rules in two clicks. Start with `tussle serve --open`, or watch `tussle demo`."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would give a pipe or a file an encoding that lacks most letters.
            as_it_is = stream.isatty() or "PYTHONIOENCODING" in os.environ
            stream.reconfigure(encoding=None if as_it_is else "utf-8", errors="replace")

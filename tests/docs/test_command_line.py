"""The pages on commands, typed lines and rosters are complete, and their examples work."""

import json
import re
import shlex

import click
from click.testing import CliRunner

from tests.docs.pages import blocks, page, section
from tussle.cli import main
from tussle.readers.lines import Names, read_line
from tussle.readers.rosters.columns import column_of
from tussle.rules.actions import ACTIONS
from tussle.rules.sheet import CIRCUMSTANCES, FIELDS

COMMAND_LINE, TYPED_LINES, ROSTERS = page("playing/command-line"), page("playing/typed-lines"), page("playing/rosters")


def column(text, place):
    """The code spans in one column of a table, row by row."""
    rows = [line.split(" | ") for line in text.splitlines() if line.startswith("| `")]
    return [re.findall("`(.*?)`", row[place]) for row in rows]


def commands(group=main, path="tussle"):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        yield from (
            commands(command, f"{path} {name}") if isinstance(command, click.Group) else [(f"{path} {name}", command)]
        )


def flags_in(text):
    return set(re.findall(r"(?<![\w-])--[a-z][a-z-]*", text))


def test_every_command_and_flag_is_documented_and_no_other():
    rows = dict(re.findall(r"^\| `(tussle(?: [a-z]+)+)\b(.*)", COMMAND_LINE, re.MULTILINE))
    shared = flags_in(section(COMMAND_LINE, "Shared flags"))
    assert rows.keys() == dict(commands()).keys()
    for name, command in commands():
        real = flags_in(" ".join(flag for each in command.params for flag in (*each.opts, *each.secondary_opts)))
        described = flags_in(rows[name])
        assert real == described | (shared if "--url" in real else set()), name


def test_every_example_line_gives_the_action_that_it_is_listed_under():
    names = Names({"brom": ["Brom"], "ogre": ["Ogre"], "b": ["Bandit 2"]})
    table = section(TYPED_LINES, "Actions")
    for (listed_as, *_), lines in zip(column(table, 0), column(table, 1), strict=True):
        assert {read_line(line, names)["action"]["type"] for line in lines} == {listed_as}
    assert {spans[0] for spans in column(table, 0)} == set(ACTIONS)


def test_every_heading_listed_for_rosters_is_understood_and_every_field_is_listed():
    meanings = {heading: column_of(heading) for row in column(section(ROSTERS, "Headings"), 0) for heading in row}
    assert all(meanings.values()), meanings
    assert set(FIELDS) - set(CIRCUMSTANCES) <= set(meanings.values())


def test_the_first_example_runs_and_the_two_sample_rosters_agree(shared, tmp_path, monkeypatch):
    def tussle(command):
        variables = {"TUSSLE_URL": shared.url, "TUSSLE_KEY": shared.key, "TUSSLE_DATA_DIR": str(tmp_path / "nothing")}
        result = CliRunner().invoke(main, shlex.split(command), env=variables | {"TUSSLE_ENCOUNTER": None})
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout) if "--json" in command else result.output

    monkeypatch.chdir(tmp_path)
    for language in ("csv", "toml"):
        (tmp_path / f"crypt.{language}").write_text(blocks(ROSTERS, language)[0], encoding="utf-8")
    in_csv, in_toml = (tussle(f"load crypt.{language} --check --json") for language in ("csv", "toml"))
    assert in_toml["combatants"][0] in in_csv["combatants"]
    printed = [tussle(line.removeprefix("tussle ")) for line in blocks(COMMAND_LINE, "sh")[0].splitlines()]
    assert "fight: round 2" in printed[-1]

"""The two pages say all that there is, and their examples work."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import time
from pathlib import Path

import click
import pytest
import requests
from click.testing import CliRunner

from tests.support.service import clean_environment, free_port, wait_until
from tussle import Client
from tussle.cli import main
from tussle.readers.lines import Cast, read_line
from tussle.readers.rosters.columns import column_of
from tussle.rules.actions import ACTIONS
from tussle.rules.records import EVENT_TYPES
from tussle.rules.sheet import FIELDS
from tussle.rules.statuses import STATUSES

DOCS = Path(__file__).parents[2] / "docs"
COMMAND_LINE = (DOCS / "playing/command-line.md").read_text(encoding="utf-8")
INTEGRATIONS = (DOCS / "integrating/integrations.md").read_text(encoding="utf-8")


def section(page, heading):
    return re.search(rf"^#+ {heading}\n(.*?)(?=^##|\Z)", page, re.MULTILINE | re.DOTALL)[1]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page, re.MULTILINE | re.DOTALL)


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
    cast = Cast({"brom": ["Brom"], "ogre": ["Ogre"], "b": ["Bandit 2"]})
    table = section(COMMAND_LINE, "Typed lines")
    for (listed_as, *_), lines in zip(column(table, 0), column(table, 1), strict=True):
        assert {read_line(line, cast)["action"]["type"] for line in lines} == {listed_as}
    assert {spans[0] for spans in column(table, 0)} == set(ACTIONS)


def test_every_heading_listed_for_rosters_is_understood_and_every_field_is_listed():
    meanings = {heading: column_of(heading) for row in column(section(COMMAND_LINE, "Headings"), 0) for heading in row}
    assert all(meanings.values()), meanings
    assert set(FIELDS) <= set(meanings.values())


def test_the_first_example_runs_and_the_two_sample_rosters_agree(shared, tmp_path, monkeypatch):
    def tussle(command):
        variables = {"TUSSLE_URL": shared.url, "TUSSLE_KEY": shared.key, "TUSSLE_DATA_DIR": str(tmp_path / "nothing")}
        result = CliRunner().invoke(main, shlex.split(command), env=variables | {"TUSSLE_ENCOUNTER": None})
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout) if "--json" in command else result.output

    monkeypatch.chdir(tmp_path)
    for language in ("csv", "toml"):
        (tmp_path / f"crypt.{language}").write_text(blocks(COMMAND_LINE, language)[0], encoding="utf-8")
    in_csv, in_toml = (tussle(f"load crypt.{language} --check --json") for language in ("csv", "toml"))
    assert in_toml["combatants"][0] in in_csv["combatants"]
    printed = [tussle(line.removeprefix("tussle ")) for line in blocks(COMMAND_LINE, "sh")[0].splitlines()]
    assert "fight: round 2" in printed[-1]


def test_the_list_of_event_types_is_the_codes():
    text = section(INTEGRATIONS, "Event types")
    listed = dict(re.findall(r"^\| `([a-z_.]+)` \| (.*) \|$", text, re.MULTILINE))
    for status in re.findall("`([a-z_]+)`", text.partition("`STATUS` is")[2]):
        listed[f"{status}.started"] = f"`target` is now `{status}`."
        listed[f"{status}.ended"] = f"`target` is no longer `{status}`."
    assert listed == EVENT_TYPES
    assert {f"{status}.ended" for status in STATUSES} <= listed.keys()


def test_every_method_of_the_client_is_documented():
    assert {name for name in dir(Client) if name[0] != "_"} <= set(re.findall(r"`(\w+)[(`]", INTEGRATIONS))


@pytest.fixture
def variables(shared, tmp_path):
    found = {"TUSSLE_URL": shared.url, "TUSSLE_KEY": shared.key, "TUSSLE_DATA_DIR": str(tmp_path / "nothing")}
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    return clean_environment(**found, PATH=path, PYTHONIOENCODING="utf-8", PYTHONUNBUFFERED="1", no_proxy="127.0.0.1")


def run(command, variables):
    done = subprocess.run(command, env=variables, capture_output=True, encoding="utf-8", timeout=120, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.skipif(os.name == "nt" or not shutil.which("curl"), reason="needs sh and curl")
def test_the_curl_and_hook_examples_run(shared, variables):
    printed = run(["sh", "-ec", "\n".join(blocks(INTEGRATIONS, "sh"))], variables)
    taken = [entry["action"]["type"] for entry in Client(shared.url, shared.key).log("crypt")]
    assert taken == ["grab", "maneuver", "end_round", "end_round"]
    assert "End of round 2" in printed


def test_the_client_example_runs(variables):
    example, _ = blocks(INTEGRATIONS, "python")
    assert run([sys.executable, "-c", example], variables) == blocks(INTEGRATIONS, "text")[0]


def test_the_receiver_example_takes_a_signed_delivery_and_refuses_a_forged_one(shared, variables, tmp_path):
    client, port, printed = Client(shared.url, shared.key), free_port(), tmp_path / "printed"
    hook = client.add_webhook(f"http://127.0.0.1:{port}/tussle")
    command = [sys.executable, "-c", blocks(INTEGRATIONS, "python")[1]]
    variables |= {"WEBHOOK_SECRET": hook["secret"], "PORT": str(port)}
    with printed.open("wb") as output, subprocess.Popen(command, env=variables, stdout=output) as receiver:
        try:
            wait_until(lambda: client.test_webhook(hook["id"])["delivered"], 60)
            client.act("yard", "mark ogre prone", combatants=[{"id": "ogre"}])
            wait_until(lambda: b"yard prone.started" in printed.read_bytes())
            assert forge(port).status_code == 401
        finally:
            receiver.kill()
            client.delete_webhook(hook["id"])


def forge(port):
    headers = {"webhook-id": "1", "webhook-timestamp": str(int(time.time())), "webhook-signature": "v1,AAAA"}
    with requests.Session() as session:
        session.trust_env = False
        return session.post(f"http://127.0.0.1:{port}/tussle", json={}, headers=headers, timeout=30)

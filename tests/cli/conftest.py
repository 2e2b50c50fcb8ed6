import json
import shlex

import pytest
from click.testing import CliRunner

from tussle.cli import main

ROSTER = """Name,Known as,Kind,Str,AAC
Brom,,character,16,14
Ogre,,monster,20,15
Doppelganger,Innkeeper,monster,15,14
"""


@pytest.fixture
def tussle(shared, tmp_path, monkeypatch):
    """Runs a command in this process, against a service of the tests' own, and gives what it printed."""
    monkeypatch.chdir(tmp_path)
    usual = {"TUSSLE_URL": shared.url, "TUSSLE_KEY": shared.key, "TUSSLE_DATA_DIR": str(tmp_path / "nothing")}
    usual |= dict.fromkeys(("TUSSLE_ENCOUNTER", "FORCE_COLOR", "TTY_COMPATIBLE"))

    def run(command, status=0, answer=None, **variables):
        arguments = shlex.split(command) if isinstance(command, str) else command
        result = CliRunner().invoke(main, arguments, input=answer, env=usual | variables, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return json.loads(result.stdout) if "--json" in arguments and arguments[0] != "log" else result.output

    return run


@pytest.fixture
def fight(tussle, tmp_path):
    """The id of a fresh encounter, which is the latest."""
    (tmp_path / "roster.csv").write_text(ROSTER, encoding="utf-8")
    return tussle(f"load roster.csv -e {tmp_path.name} --json")["encounter"]

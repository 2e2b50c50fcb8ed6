import os
import re
import subprocess
import sys

from click.testing import CliRunner

from tussle.cli import main


def demo(*flags):
    result = CliRunner().invoke(main, ["demo", *flags])
    assert result.exit_code == 0, result.output
    return result.output


def test_a_seed_plays_the_same_fight_again_and_another_seed_does_not():
    assert demo("--seed", "3") == demo("--seed", "3")
    assert demo("--seed", "3").splitlines()[:-2] != demo("--seed", "4").splitlines()[:-2]


def test_an_unseeded_fight_says_how_to_see_it_again():
    fight = demo()
    assert demo("--seed", re.search(r"--seed (\d+)", fight)[1]) == fight


def test_the_ogre_yields_only_when_thrown():
    fights = [demo("--seed", str(seed)) for seed in range(4)]
    assert any("yields" in fight for fight in fights)
    assert all(("yields" in fight) == ("throws Ogre" in fight) for fight in fights)


def test_the_players_cards_keep_the_ogres_strength_secret():
    assert "Quick Strength" in demo("--seed", "3")
    assert "Quick Strength" not in demo("--seed", "3", "--public")


def test_a_windows_pipe_gets_the_whole_fight():
    command = [sys.executable, "-c", "from tussle.cli import main; main()", "demo", "--seed", "3"]
    ran = subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True, check=True)
    assert b"tussle demo --seed 3" in ran.stdout
    assert b"?" not in ran.stdout

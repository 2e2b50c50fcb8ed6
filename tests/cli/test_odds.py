import json

import pytest
from click.testing import CliRunner

from tussle.cli import main


@pytest.fixture
def odds(tmp_path):
    def run(line, *more, **variables):
        unset = dict.fromkeys(("TUSSLE_URL", "TUSSLE_KEY", "TUSSLE_ENCOUNTER", "FORCE_COLOR", "TTY_COMPATIBLE"))
        arguments = ["odds", *line.split(), *more, "--data-dir", str(tmp_path / "nothing")]
        return CliRunner().invoke(main, arguments, env=unset | variables)

    return run


def test_two_combatants_make_a_duel_with_no_service(odds):
    lines = odds("man man --rounds 2").stdout.splitlines()
    assert lines[0].startswith("Grab 50%. If it lands, within 2 rounds: Man 1 pins Man 2 1%")
    assert lines[3].split() == ["1", "0.0%", "0.0%", "0.0%", "25.0%", "75.0%"]
    assert lines[-1] == "Intents: Man 1 (bind), Man 2 (bind)."


def test_stats_options_and_intents_can_be_typed(odds):
    line = "pip:small,str=9,ab=+2 giant:dac=9 --intent pip=cling --intent giant=escape --set clinch_lapses=false --json"
    answer = json.loads(odds(line).stdout)
    assert (answer["grab"], answer["labels"]["pins"], answer["averaged"]) == (0.65, "Pip clings to Giant", ["giant"])
    assert answer["wrestlers"][1]["intent"] == "escape"
    assert answer["rounds"][0]["ended"] == 0.9  # The giant hits on a 3, and sheds more than Pip can add.


def test_an_action_lists_its_rows_and_blows(odds):
    shown = odds("man orc:weapon=large,table=trip --action choke --set armed_defender=automatic_hit").stdout
    assert " 100%  The automatic hit of Orc lands on Man." in shown
    assert "  33%  Orc trips Man." in shown
    assert "Averaged over the Quick Strength of Orc" in shown


@pytest.mark.parametrize(
    ("action", "outcomes"),
    [
        ("grab", {"landed": 0.5, "missed": 0.5}),
        ("web", {"landed": 1}),
        ("spell", {"allowed": 1}),
        ('{"type": "attack", "modifier": 5}', {"hit": 0.75, "missed": 0.25}),
    ],
)
def test_an_action_is_a_word_or_json(odds, action, outcomes):
    assert json.loads(odds("man man --json --action", action).stdout)["outcomes"] == outcomes


def test_a_pile_shows_a_progress_bar_on_a_terminal_and_keeps_it_out_of_its_output(odds):
    on_a_terminal = odds("man man ogre --trials 40 --json", FORCE_COLOR="1", TERM="xterm")
    assert "Simulating fights" in on_a_terminal.stderr
    assert json.loads(on_a_terminal.stdout)["trials"] == 40
    piped = odds("man man ogre --trials 40")
    assert (piped.stderr.strip(), piped.stdout[:8]) == ("", "Estimate")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("man:str=lots orc", "strength: Give a whole number"),
        ("man orc --action chok", 'Did you mean "choke"?'),
        ("man orc --action {oops", "not JSON"),
        ("man orc --set lapses", "NAME=VALUE"),
        ("man orc --intent man=harm", "needs a pin"),
        ("man", "at least two combatants"),
    ],
)
def test_a_mistake_is_named(odds, line, message):
    result = odds(line)
    assert result.exit_code != 0
    assert message in result.stderr


def test_a_running_encounter_is_asked_by_name(odds, service):
    cast = [{"id": f"token.{name}", "name": name, "strength": 11} for name in ("Brom", "Ada", "Grey Orc")]
    flags = ("--url", service.url, "--key", service.key, "--json")

    def grab(actor):
        action = {"type": "grab", "actor": actor, "target": "token.Grey Orc"}
        service.act("crypt", action, combatants=cast, dice=[{"by": actor, "for": "attack", "faces": [20]}])

    grab("token.Brom")
    duel = json.loads(odds("brom orc --intent orc=break", *flags).stdout)
    assert (duel["method"], duel["grab"], duel["wrestlers"][1]["intent"]) == ("exact", None, "break")
    assert json.loads(odds("ada orc:ac=15 --action grab", *flags).stdout)["outcomes"]["landed"] == 0.4
    grab("token.Ada")
    pile = json.loads(odds("-e crypt brom orc --rounds 1", *flags).stdout)
    assert (pile["method"], len(pile["wrestlers"])) == ("estimate", 3)
    assert "zed" in json.loads(odds("zed orc", *flags).stdout)["detail"]

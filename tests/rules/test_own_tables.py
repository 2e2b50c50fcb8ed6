import pytest

from tests.rules.bout import AXE, Bout
from tussle.rules import InvalidInput, read_table

PRONE = {"do": "condition", "condition": "prone"}


def form(*effects, **manner):
    return {"rows": [{"from": 1, "outcome": "succeeded", "effects": [*effects]}], **manner}


def bout_with(*effects, name="own", **manner):
    return Bout({name: read_table(name, form(*effects, **manner))})


@pytest.mark.parametrize(
    ("written", "path"),
    [
        ({"rows": []}, ("rows",)),
        ({"rows": [{"from": 2, "outcome": "failed"}]}, ("rows", 0, "from")),
        ({"rows": [{"from": 1, "outcome": "failed"}] * 2}, ("rows", 1, "from")),
        ({"rows": [{"from": 1, "outcome": "hit"}]}, ("rows", 0, "outcome")),
        (form(score="charisma"), ("score",)),
        (form(provoke=True), ("provoke",)),
        (form(PRONE, {"do": "explode"}), ("rows", 0, "effects", 1, "do")),
        (form({"do": "condition", "condition": "pinned"}), ("rows", 0, "effects", 0, "condition")),
        (form({"do": "damage"}), ("rows", 0, "effects", 0, "amount")),
        (form({"do": "restrain", "restraint": "choked", "who": "actor"}), ("rows", 0, "effects", 0, "who")),
    ],
)
def test_a_faulty_table_is_turned_away_with_the_path_of_its_fault(written, path):
    with pytest.raises(InvalidInput) as raised:
        read_table("own", written)
    assert raised.value.path == path


@pytest.mark.parametrize("name", ["", "Own", "own table", "own\n", "a" * 41, None])
def test_a_tables_name_is_a_short_lower_case_word(name):
    with pytest.raises(InvalidInput):
        read_table(name, form())


@pytest.mark.parametrize("name", ["tackle", "takedown"])
def test_the_library_lets_a_table_take_a_built_in_name_or_alias(name):
    bout = bout_with({"do": "condition", "condition": "crippled"}, name=name)
    bout.maneuver(name, "ada", "gnoll", 1)
    assert bout.shows("gnoll") == {"crippled"}


@pytest.mark.parametrize(("who", "condition"), [("actor", "unconscious"), ("actor", "dead"), ("target", "dead")])
@pytest.mark.parametrize("order", [list, reversed])
def test_a_row_leaves_no_restraint_by_the_senseless_or_on_the_dead(who, condition, order):
    effects = [{"do": "restrain", "restraint": "choked"}, {"do": "condition", "condition": condition, "who": who}]
    bout = bout_with(*order(effects))
    bout.maneuver("own", "ada", "gnoll", 1)
    assert bout.shows("ada") | bout.shows("gnoll") == {condition}


def test_a_defender_killed_by_his_own_weapon_is_not_maneuvered_against():
    bout = bout_with({"do": "condition", "condition": "dead", "who": "actor"})
    bout.set("gnoll", weapon={**AXE, "table": "own"})
    bout.rule(armed_defender="automatic_hit")
    assert bout.do("maneuver", "ada", "gnoll", "gnoll damage 1", maneuver="pin") == "missed"


def test_a_weapon_whose_table_is_gone_just_does_its_damage():
    bout = bout_with(PRONE)
    bout.set("ada", weapon={**AXE, "table": "own"})
    bout.do("setup")
    bout.tables = None
    bout.do("attack", "ada", "gnoll", "ada attack 10 damage 2")
    assert (bout.shows("gnoll"), bout.damage) == (set(), {"gnoll": 2})


def test_a_weapon_cannot_be_given_an_unknown_table(bout):
    bout.set("ada", weapon={**AXE, "table": "own"})
    assert bout.refusal("setup") == "invalid_request"

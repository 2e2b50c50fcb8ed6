import pytest

from tussle.problems import Problem
from tussle.readers.lines import Names, read_line

PRESENT = {
    "brom": "Brom the Bold",
    "eowyn": "Éowyn",
    "b1": "Bandit 1",
    "b2": "Bandit (2)",
    "hound": "Hell's Hound",
    "tom": "Tom the Blind",
    "pin": "Pin Head",
    "orc": "Orc",
    "Scene.s.Token.Xy12": "Orc",
    "dragon": "🐉",
}
NAMES = Names({who: [name] for who, name in PRESENT.items()})


def refusal(line, names=NAMES):
    with pytest.raises(Problem) as raised:
        read_line(line, names)
    return raised.value


@pytest.mark.parametrize(
    ("typed", "who"),
    [
        ("EOWYN", "eowyn"),
        ("bandit 2", "b2"),
        ("hell’s hound", "hound"),
        ("the hound", "hound"),
        ("tom the blind", "tom"),
        ("pin head", "pin"),
        ("🐉", "dragon"),
        ("id:orc", "orc"),
        ("id:xy12", "Scene.s.Token.Xy12"),
        ("Scene.s.Token.Xy12", "Scene.s.Token.Xy12"),
    ],
)
def test_a_name_is_found_whatever_words_it_holds(typed, who):
    assert read_line(f"brom grabs {typed}", NAMES) == {"action": {"type": "grab", "actor": "brom", "target": who}}
    assert read_line(f"{typed} pins bold", NAMES)["action"]["actor"] == who


def test_an_ambiguous_name_gets_the_candidates():
    problem = refusal("brom grabs bandit")
    assert (problem.code, problem.detail) == (
        "ambiguous_name",
        '"bandit" could be Bandit 1 or Bandit (2). Say which one.',
    )
    assert problem.extras["candidates"] == [{"id": "b1", "name": "Bandit 1"}, {"id": "b2", "name": "Bandit (2)"}]


def test_namesakes_are_offered_with_what_to_type_even_where_one_has_the_name_as_his_id():
    assert "Orc (id:orc) or Orc (id:Xy12)" in refusal("brom grabs orc").detail


def test_a_misspelt_name_is_offered_the_nearest_and_is_never_taken_for_it():
    problem = refusal("brom grabs eowin +2")
    assert (problem.code, problem.extras["candidates"]) == ("unknown_combatant", [{"id": "eowyn", "name": "Éowyn"}])


def test_a_name_like_no_other_is_offered_everyone():
    assert len(refusal("brom grabs zzz").extras["candidates"]) == len(PRESENT)


@pytest.mark.parametrize("line", ["brom grabs bandit +2", "brom grabs bandit+2", "brom grabs bandit -2"])
def test_a_modifier_is_never_the_number_of_a_name(line):
    assert refusal(line).code == "ambiguous_name"


@pytest.mark.parametrize("name", ["2", "the", "bandit 12"])
def test_a_scrap_of_a_name_finds_nobody(name):
    assert refusal(f"brom grabs {name}").code == "unknown_combatant"


def test_a_whole_name_comes_before_part_of_another():
    assert Names({"a": ["Orc"], "b": ["Orc Chief"]}).find("orc") == "a"


def test_names_that_differ_only_in_an_accent_or_a_vowel_sign_stay_apart():
    names = Names({"a": ["Rene"], "b": ["René"], "c": ["राम"], "d": ["रोम"]})
    assert [names.find(name) for name in ("rene", "RENÉ", "राम", "रोम")] == ["a", "b", "c", "d"]


def test_a_line_with_two_meanings_asks_for_quotes():
    names = Names({"a": ["Ann"], "b": ["Ann Trips Bo"], "c": ["Bo Trips Cy"], "d": ["Cy"]})
    assert "quotes" in refusal("ann trips bo trips cy", names).detail
    assert read_line('"ann trips bo" trips cy', names)["action"]["actor"] == "b"


@pytest.mark.parametrize("line", ["grab eowyn", "I grab eowyn"])
def test_a_player_with_one_combatant_need_not_name_him(line):
    names = Names({who: [name] for who, name in PRESENT.items()}, mine=["brom", "absent"])
    assert read_line(line, names) == {"action": {"type": "grab", "actor": "brom", "target": "eowyn"}}

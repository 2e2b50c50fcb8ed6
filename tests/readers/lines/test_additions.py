import pytest

from tussle.problems import Problem
from tussle.readers.lines import Names, read_line

KOBOLDS = ["kobold 1", "kobold 2", "kobold 3"]
EVERYONE = ["brom", "mel", "python", "kobold chief", *KOBOLDS, "wolf (1)", "wolf (2)"]
BUILT_IN = {"shove": "Shove"}


def read(line, tables=BUILT_IN, snares=None):
    names = Names({who: [who.title()] for who in EVERYONE})
    names.seizers = {"python"}
    return read_line(line, names, tables, snares)


def pairs(line):
    return [(each["actor"], each["target"]) for each in read(line)["action"]["actions"]]


@pytest.mark.parametrize(
    "mob", ["kobolds", "The Kobolds", "all the kobolds", "every kobold", "kobold 1, kobold 2 and kobold 3"]
)
def test_a_plural_or_a_list_of_actors_makes_a_group(mob):
    assert pairs(f"{mob} grab brom") == [(who, "brom") for who in KOBOLDS]


def test_targets_can_be_listed_too_and_nobody_targets_themselves():
    assert pairs("mel webs kobold 1 and wolves") == [("mel", who) for who in ("kobold 1", "wolf (1)", "wolf (2)")]
    assert pairs("wolves attack wolves") == [("wolf (1)", "wolf (2)"), ("wolf (2)", "wolf (1)")]


def test_a_modifier_goes_to_every_member_but_a_real_die_is_refused():
    assert {each["modifier"] for each in read("kobolds grab brom +2")["action"]["actions"]} == {2}
    with pytest.raises(Problem, match="one action"):
        read("kobolds grab brom rolled 12")


@pytest.mark.parametrize(
    ("line", "code"), [("kobold grabs brom", "ambiguous_name"), ("kobolds and orcs grab brom", "unknown_combatant")]
)
def test_a_group_is_never_guessed(line, code):
    with pytest.raises(Problem) as raised:
        read(line)
    assert raised.value.code == code


@pytest.mark.parametrize(
    ("line", "action"),
    [
        ("python seizes brom", {"type": "seize", "actor": "python", "target": "brom"}),
        ("brom seizes python", {"type": "grab", "actor": "brom", "target": "python"}),
        (
            "python seizes brom after a hit",
            {"type": "seize", "actor": "python", "target": "brom", "attack_roll": False},
        ),
        ("brom pushes python", {"type": "maneuver", "maneuver": "shove", "actor": "brom", "target": "python"}),
        ("brom cuts himself free", {"type": "free", "cut": True, "actor": "brom", "target": "brom"}),
        ("mel frees brom", {"type": "free", "actor": "mel", "target": "brom"}),
        ("brom picks up his weapon", {"type": "recover", "condition": "disarmed", "actor": "brom"}),
        ("trap brom with vines 2d6", {"type": "snare", "target": "brom", "name": "vines", "binding": "2d6"}),
    ],
)
def test_the_additions_have_lines(line, action):
    assert read(line) == {"action": action}


@pytest.mark.parametrize(
    ("line", "label"),
    [
        ("pushes python", "Push"),
        ("shoves python", "Shove"),
        ("frees python", "Free"),
        ("carries python", "Carry"),
        ("ties up python", "Tie up"),
    ],
)
def test_a_campaigns_table_keeps_its_verb(line, label):
    assert read(f"brom {line}", {**BUILT_IN, "own": label})["action"]["maneuver"] == "own"


@pytest.mark.parametrize(
    "line", ["mel snares brom with tar bag", "mel throws glue at brom", "mel casts a tar bag on brom"]
)
def test_a_campaigns_snare_is_known_by_its_name_or_its_label(line):
    assert read(line, snares={"glue": "Tar bag"})["action"]["preset"] == "glue"


def test_a_line_sets_hit_points_and_a_seizing_attack():
    assert read("set brom hp 12")["combatants"] == [{"id": "brom", "hit_points": "12"}]
    attack = {"preset": "constrict", "damage": "1d4", "each_round": "2d4"}
    assert read("set python seizing attack constrict 1d4 then 2d4")["combatants"][0]["seizing_attack"] == attack

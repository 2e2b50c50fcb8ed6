"""Dice, Hit Dice and armour class mean the same in a request, a typed line, a roster, an actor and `tussle odds`."""

import pytest

from tests.readers.rosters.conftest import read_whole
from tests.support.sheets import ose_monster, ose_weapon, read
from tussle.api.schemas.actions import ACTION_REQUEST
from tussle.cli.odds.arguments import read_combatant
from tussle.problems import Problem
from tussle.readers.lines import Names, read_line
from tussle.rules import InvalidInput, parse_dice

NAMES = Names({"brom": ["Brom"], "ogre": ["Ogre"]})


def requested(**stats):
    return ACTION_REQUEST.load({"action": {"type": "setup"}, "combatants": [{"id": "ogre", **stats}]}).combatants[0]


def typed(stat):
    return ACTION_REQUEST.load(read_line(f"set ogre {stat}", NAMES)).combatants[0]


@pytest.fixture
def in_a_roster():
    def read_cell(heading, cell, **how):
        return read_whole(f"Name;Weapon;{heading}\nOgre;Club;{cell}\n", **how).combatants[0]

    return read_cell


@pytest.mark.parametrize(
    ("written", "dice"),
    [
        *[("1d6 + -1", "1d6-1"), ("1d6+-1", "1d6-1"), ("1d6 - -1", "1d6+1"), ("1d6 + +2", "1d6+2"), ("1d6−1", "1d6-1")],
        *[("1-6", "1d6"), ("2-8", "2d4"), ("2–12", "2d6"), ("2-7", "1d6+1"), ("1-6+1", "1d6+1"), ("1 - 6", "1d6")],
    ],
)
def test_damage_is_read_alike_everywhere(in_a_roster, written, dice):
    line = read_line(f"brom hits ogre with his club, large, {written}", NAMES)
    readings = {
        "request": requested(weapon={"kind": "large", "damage": written})["weapon"]["damage"],
        "line": str(parse_dice(line["action"]["weapon"]["damage"])),
        "roster": in_a_roster("Damage", written)["weapon"]["damage"],
        "actor": read("ose", ose_monster(items=[ose_weapon("Club", written)]))["weapon"]["damage"],
    }

    assert readings == dict.fromkeys(readings, dice)


@pytest.mark.parametrize(
    ("written", "number"),
    [("1 1/2", 1.5), ("1½", 1.5), ("3/4", 0.75), ("1/2", 0.5), ("1d4", 0.5), ("1-1", 1), ("3+1", 3), ("4d8+1", 4)],
)
def test_hit_dice_are_read_alike_everywhere(in_a_roster, written, number):
    readings = {
        "request": requested(hit_dice=written),
        "line": typed(f"hd {written}"),
        "roster": in_a_roster("HD", written),
        "actor": read("ose", ose_monster({"hp.hd": written})),
    }

    assert {where: each["hit_dice"] for where, each in readings.items()} == dict.fromkeys(readings, number)


def test_an_armour_class_in_both_forms_is_read_alike_everywhere(in_a_roster):
    readings = [typed("ac 5 [14]"), in_a_roster("AC", "5 [14]"), read_combatant("ogre:ac=5 [14]").stats]

    assert [each["descending_armor_class"] for each in readings] == [5, 5, 5]


def test_a_bare_armour_class_keeps_each_documented_reading(in_a_roster):
    assert read_combatant("ogre:ac=5").stats == {"armor_class": 5}
    assert in_a_roster("AC", "14")["armor_class"] == 14
    assert in_a_roster("AC", "3")["descending_armor_class"] == 3
    assert in_a_roster("AC", "7", ac="ascending")["armor_class"] == 7
    assert (typed("aac 14")["armor_class"], typed("dac 5")["descending_armor_class"]) == (14, 5)
    with pytest.raises(Problem) as raised:
        typed("ac 5")
    assert '"aac"' in raised.value.detail
    assert '"dac"' in raised.value.detail


def test_two_forms_of_an_armour_class_must_agree():
    with pytest.raises(InvalidInput, match="add up to 19"):
        read_combatant("ogre:ac=5 [12]")


@pytest.mark.parametrize("line", ["brom attacks ogre +1d4", "brom grabs ogre at -d6", "brom grabs ogre + 2D4"])
def test_dice_as_a_modifier_are_told_that_a_modifier_is_a_number(line):
    with pytest.raises(Problem) as raised:
        read_line(line, NAMES)

    assert "A modifier is a number" in raised.value.detail

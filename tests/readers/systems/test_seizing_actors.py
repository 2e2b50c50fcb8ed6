import pytest

from tests.support import sheets
from tests.support.sheets import guesses, item, npc_5e, ose_monster, ose_weapon, read, weapon_5e
from tussle.rules import InvalidInput

COILS = item("Constriction", "ability", {"description": "<p>Squeezes for [[/r 2d4]]&nbsp;damage each round</p>"})
SNAKE = ose_monster(items=[ose_weapon("Bite", "1d4", description="<p>1d4 + constriction</p>"), COILS])
MAPPING = {
    "paths": {
        "seizing_attack": "system.hold.kind",
        "seizing_damage": "system.hold.hit",
        "seizing_each_round": "system.hold.later",
    }
}


def test_a_snake_seizes_as_a_guess_with_the_dice_of_its_inline_roll():
    snake = read("ose", SNAKE)
    assert snake["seizing_attack"] == {"preset": "constrict", "name": "Bite", "damage": "1d4", "each_round": "2d4"}
    assert guesses(snake) == {"seizing_attack"}


def test_finding_no_hold_is_a_guess_only_where_the_text_hints_at_one():
    assert guesses(read("ose", ose_monster())) == set()
    doubtful = read("ose", ose_monster({"details.biography": "Its grasp of tactics is poor."}))
    assert (doubtful["seizing_attack"], guesses(doubtful)) == (None, {"seizing_attack"})


def test_a_spell_or_a_possession_is_no_hold():
    items = [item("Constrict", "spell"), item("Grab Bag", "item")]
    assert read("ose", ose_monster(items=items))["seizing_attack"] is None


@pytest.mark.parametrize(("correction", "expected"), [({"preset": "attach"}, {"preset": "attach"}), (False, None)])
def test_a_correction_replaces_or_removes_the_guess(correction, expected):
    snake = read("ose", SNAKE, corrections={"seizing_attack": correction})
    assert (snake["seizing_attack"], guesses(snake)) == (expected, set())


def test_a_malformed_correction_is_refused():
    with pytest.raises(InvalidInput, match="tickle"):
        read("ose", SNAKE, corrections={"seizing_attack": {"preset": "tickle"}})


@pytest.mark.parametrize(
    ("hold", "expected"),
    [
        ({"kind": "swallow", "later": "3d6"}, {"preset": "swallow", "each_round": "3d6"}),
        (
            {"kind": "Barbed tentacles", "hit": "1d4"},
            {"preset": "tentacles", "name": "Barbed tentacles", "damage": "1d4"},
        ),
        ({"kind": True}, {"preset": "constrict"}),
        ({"kind": "none"}, None),
        ({"kind": False}, None),
    ],
)
@pytest.mark.parametrize("system", ["ose", "homebrew"])
def test_a_mapping_can_state_the_seizing_attack(system, hold, expected):
    stated = read(system, sheets.changed(SNAKE, {"hold": hold}), MAPPING)
    assert (stated["seizing_attack"], "seizing_attack" in stated["assumed"]) == (expected, False)


def test_a_mapped_field_left_blank_leaves_the_guess():
    assert read("ose", SNAKE, MAPPING)["seizing_attack"]["each_round"] == "2d4"


def test_a_line_of_special_abilities_is_read():
    stalker = read("swords-wizardry", sheets.wizardry_npc({"special": "immune to cold, hug (1d8 damage)"}))
    assert stalker["seizing_attack"] == {"preset": "constrict", "name": "hug", "damage": "1d8"}


def test_a_shadowdark_attacks_effect_is_read():
    arm = item("Tentacle", "NPC Attack", {"damage": {"value": "1d6", "special": "Grab"}, "bonuses.damageBonus": 2})
    held = read("shadowdark", sheets.shadowdark_npc(items=[arm]))["seizing_attack"]
    assert (held["preset"], held["damage"]) == ("tentacles", "1d6+2")


def test_a_fifth_edition_grapple_has_the_attacks_whole_damage():
    text = "<p>[[/damage]]. It has the &amp;Reference[Grappled apply=false] condition from one of two claws.</p>"
    claw = weapon_5e("Claw", "natural", 2, 6, **{"description.value": text})
    assert read("dnd5e", npc_5e(items=[claw]))["seizing_attack"] == {
        "preset": "constrict",
        "name": "Claw",
        "damage": "2d6+4",
        "limbs": 2,
    }


def test_a_fifth_edition_feature_takes_its_dice_from_its_activities():
    text = "<p>The target is swallowed, and takes [[/damage average activity=b2]] damage at the start of each turn.</p>"
    activities = {"b2": {"_id": "b2", "type": "damage", "damage": {"parts": [{"number": 5, "denomination": 6}]}}}
    items = [
        weapon_5e("Bite", "natural", 3, 8),
        item("Gulp", "feat", {"description.value": text, "activities": activities}),
    ]
    assert read("dnd5e", npc_5e(items=items))["seizing_attack"] == {
        "preset": "swallow",
        "damage": "3d8+4",
        "each_round": "5d6",
    }

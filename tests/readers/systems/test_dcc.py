import pytest

from tests.support.sheets import dcc_npc, dcc_player, guesses, read


def test_agility_and_stamina_stand_for_dexterity_and_constitution():
    odo = read("dcc", dcc_player())
    assert (odo["strength"], odo["dexterity"], odo["constitution"], guesses(odo)) == (16, 13, 8, set())


@pytest.mark.parametrize(("score", "modifier"), [(1, -4), (3, -3), (5, -2), (12, 0), (19, 3), (20, 4), (24, 6)])
def test_modifiers_follow_the_systems_own_table(score, modifier):
    assert read("dcc", dcc_player({"abilities.str.value": score}))["strength_modifier"] == modifier


def test_armour_class_is_worked_out_unless_the_sheet_has_it_typed():
    assert read("dcc", dcc_player())["armor_class"] == 15
    assert read("dcc", dcc_player({"config.computeAC": False, "attributes.ac.value": "19"}))["armor_class"] == 19


def test_the_class_bonus_adds_to_attacks_and_strength_is_in_the_damage_once():
    odo = read("dcc", dcc_player())
    assert (odo["attack_bonus"], odo["damage_bonus"], odo["weapon"]["damage"]) == (4, 2, "1d6")


@pytest.mark.parametrize("live", [{}, {"system.details.attackHitBonus.melee.value": "+d5+2"}])
def test_a_deed_die_counts_as_its_average_and_is_declared(live):
    warrior = read("dcc", dcc_player({"details.attackBonus": "+d5", "details.sheetClass": "Warrior"}), live=live)
    assert (warrior["attack_bonus"], warrior["damage_bonus"], warrior["fighter"]) == (5, 5, True)
    assert guesses(warrior) == {"attack_bonus", "damage_bonus"}


def test_level_zero_is_a_real_level():
    peasant = read("dcc", dcc_player({"details.level.value": 0}))
    assert (peasant["hit_dice"], guesses(peasant)) == (0, set())


def test_an_npc_attacks_by_its_weapon_and_its_default_scores_are_no_scores():
    ape = read("dcc", dcc_npc({"attributes.ac.otherMod": 1}))
    assert (ape["attack_bonus"], ape["armor_class"], ape["hit_dice"], ape["weapon"]["damage"]) == (5, 15, 4, "1d6+3")
    assert "strength" not in ape


def test_a_live_npcs_armour_class_already_has_its_modifier():
    assert (
        read("dcc", dcc_npc({"attributes.ac.otherMod": 1}), live={"system.attributes.ac.value": 15})["armor_class"]
        == 15
    )


def test_an_npc_with_a_real_strength_does_the_damage_that_its_weapon_says():
    ape = read("dcc", dcc_npc({"abilities.str.value": 18}))
    assert (ape["strength"], ape["damage_bonus"], ape["weapon"]["damage"]) == (18, 3, "1d6")


def test_hit_dice_that_the_sheet_reset_are_guessed_from_hit_points():
    ape = read("dcc", dcc_npc({"attributes.hitDice.value": "1d4"}))
    assert (ape["hit_dice"], guesses(ape)) == (4, {"hit_dice"})

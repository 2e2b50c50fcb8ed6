import pytest

from tests.support.sheets import guesses, item, read, wwn1_character, wwn1_monster, wwn2_character, wwn2_monster


def test_a_1x_monster_is_not_read_by_its_unused_descending_numbers():
    hound = read("wwn", wwn1_monster())
    assert (hound["armor_class"], hound["attack_bonus"], hound["hit_dice"], guesses(hound)) == (13, 3, 2, set())


def test_a_2x_monster_adds_its_skill_to_attacks():
    hound = read("wwn", wwn2_monster())
    assert (hound["armor_class"], hound["attack_bonus"], hound["hit_dice"], guesses(hound)) == (13, 4, 2, set())


def test_armour_that_a_2x_monster_has_equipped_replaces_its_typed_class():
    assert read("wwn", wwn2_monster(items=[item("Plate", "armor", {"ac": 17, "equipped": True})]))["armor_class"] == 17


def test_a_character_grapples_by_punch_and_his_weapon_by_its_own_skill():
    isa = read("wwn", wwn1_character())
    assert (isa["attack_bonus"], isa["weapon"]["attack_modifier"], isa["armor_class"]) == (4, 1, 16)
    assert (isa["weapon"]["damage"], isa["fighter"], guesses(isa)) == ("1d8+2", True, set())


def test_the_unskilled_grapple_at_minus_two():
    assert read("wwn", wwn1_character(items=[item("Punch", "skill", {"ownedLevel": -1})]))["attack_bonus"] == 2


def test_a_world_can_use_the_classic_modifiers():
    assert read("wwn", wwn1_character(), settings={"attributeModType": "bx"})["armor_class"] == 17


def test_a_2x_characters_attack_follows_his_class():
    isa = read("wwn", wwn2_character())
    assert (isa["attack_bonus"], isa["armor_class"], isa["fighter"], guesses(isa)) == (6, 12, True, set())


@pytest.mark.parametrize(("suit", "armor_class"), [(11, 15), (16, 19)])
def test_a_shield_gives_its_own_class_or_one_more_than_the_armour(suit, armor_class):
    worn = [
        item("Suit", "armor", {"ac": suit, "equipped": True}),
        item("Shield", "armor", {"ac": 13, "type": "shield", "equipped": True}),
    ]
    assert read("wwn", wwn2_character(items=worn))["armor_class"] == armor_class

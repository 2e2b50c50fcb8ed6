import pytest

from tests.support.sheets import basic_character, basic_monster, guesses, item, read

SYSTEM = "basicfantasyrpg"


@pytest.mark.parametrize(
    ("hit_dice", "bonus"),
    [(0, 0), (1, 1), (8, 8), (9, 8), (10, 9), (13, 10), (15, 11), (16, 12), (23, 13), (24, 14), (31, 15), (40, 16)],
)
def test_a_monsters_attack_follows_its_hit_dice_and_not_the_stored_placeholder(hit_dice, bonus):
    boar = read(SYSTEM, basic_monster({"hitDice.number": hit_dice}))
    assert (boar["attack_bonus"], boar["hit_dice"], guesses(boar)) == (bonus, hit_dice, set())


def test_one_d4_is_half_a_hit_die_that_attacks_as_one():
    runt = read(SYSTEM, basic_monster({"hitDice": {"number": 1, "size": "d4", "mod": None}}))
    assert (runt["hit_dice"], runt["attack_bonus"], guesses(runt)) == (0.5, 1, set())


def test_one_die_of_no_size_is_a_guess():
    assert guesses(read(SYSTEM, basic_monster({"hitDice": {"number": 1, "size": ""}}))) == {"hit_dice"}


@pytest.mark.parametrize(("typed", "armor_class"), [(None, 11), (0, 0)])
def test_a_missing_armour_class_is_a_guess(typed, armor_class):
    slime = read(SYSTEM, basic_monster({"armorClass.value": typed}))
    assert (slime["armor_class"], guesses(slime)) == (armor_class, {"armor_class"})


def test_hit_points_rolled_only_in_memory_come_from_the_live_token():
    assert not read(SYSTEM, basic_monster())["defeated"]
    assert read(SYSTEM, basic_monster({"hitPoints.value": 0}), live={"system.hitPoints.max": 12})["defeated"]


def test_a_character_adds_strength_to_his_attack_and_his_race_tells_his_size():
    wren = read(SYSTEM, basic_character())
    assert (wren["attack_bonus"], wren["armor_class"], wren["size"], wren["fighter"]) == (3, 15, "small", True)


def test_strength_typed_into_a_weapons_damage_is_not_added_twice():
    wren = read(SYSTEM, basic_character())
    assert (wren["weapon"]["damage"], wren["damage_bonus"]) == ("1d8", 1)


def test_with_several_weapons_and_no_flag_the_one_in_hand_is_a_guess():
    weapons = [item("Dagger", "weapon", {"damage.value": "1d4"}), item("Axe", "weapon", {"damage.value": "1d8"})]
    wren = read(SYSTEM, basic_character(items=weapons))
    assert (wren["weapon"]["name"], guesses(wren)) == ("Axe", {"weapon"})


def test_the_bonus_for_a_strength_beyond_the_table_is_a_guess():
    wren = read(SYSTEM, basic_character({"abilities.str.value": 19}))
    assert (wren["strength_modifier"], guesses(wren) >= {"strength_modifier", "attack_bonus"}) == (3, True)

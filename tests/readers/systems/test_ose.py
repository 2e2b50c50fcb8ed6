import pytest

from tests.support.sheets import effect, guesses, ose_armor, ose_character, ose_monster, ose_weapon, read


def test_a_monster_is_read_whole_and_left_to_roll_quick_strength():
    assert read("ose", ose_monster()) == {
        "name": "Mire Lurker",
        "kind": "monster",
        "side": "hostile",
        "public_name": None,
        "hit_dice": 3,
        "armor_class": 14,
        "attack_bonus": 3,
        "weapon": {"name": "Bite", "kind": "natural", "damage": "1d8"},
        "touch_attack": None,
        "fighter": False,
        "size": "medium",
        "incorporeal": False,
        "breathes": True,
        "seizing_attack": None,
        "defeated": False,
        "dexterity": None,
        "assumed": ["dexterity", "size", "incorporeal", "breathes"],
    }


def test_a_characters_armour_class_comes_from_what_he_wears_and_not_from_the_stored_zero():
    brom = read("ose", ose_character())
    assert (brom["armor_class"], brom["attack_bonus"], brom["strength"], brom["hit_dice"]) == (16, 4, 16, 4)
    assert brom["fighter"]
    assert not guesses(brom)


def test_only_the_first_suit_and_shield_that_are_equipped_count():
    worn = [ose_armor("heavy", 3, 16, equipped=False), ose_armor("light", 7, 12), ose_armor("heavy", 5, 14)]
    assert read("ose", ose_character({"aac.mod": 2, "ac.mod": 2}, items=worn))["armor_class"] == 12 + 1 + 2


def test_the_melee_tweak_adds_to_a_characters_attack_and_damage_but_not_to_a_monsters():
    brom = read("ose", ose_character({"thac0.mod.melee": 1}))
    assert (brom["attack_bonus"], brom["damage_bonus"], brom["strength_modifier"]) == (5, 3, 2)
    assert read("ose", ose_monster({"thac0.mod.melee": 1, "aac.mod": 2}))["attack_bonus"] == 3


def test_live_values_win_over_stored_ones():
    brom = read(
        "ose", ose_character(), live={"system.aac.value": 18, "system.ac.value": 1, "system.scores.str.value": 18}
    )
    assert (brom["armor_class"], brom["strength"], brom["attack_bonus"]) == (18, 18, 5)


def test_an_effect_counts_once_whether_the_actor_is_live_or_exported():
    actor = ose_character(effects=[effect("system.scores.str.value", 2, "2")])
    assert read("ose", actor)["strength"] == read("ose", actor, live={"system.scores.str.value": 18})["strength"] == 18


@pytest.mark.parametrize(("ascending", "armor_class"), [(True, 14), (False, 17)])
def test_the_worlds_setting_chooses_between_two_armour_classes_that_disagree(ascending, armor_class):
    lurker = read("ose", ose_monster({"ac.value": 2}), settings={"ascendingAC": ascending})
    assert (lurker["armor_class"], guesses(lurker)) == (armor_class, set())


def test_with_no_setting_two_armour_classes_that_disagree_give_a_guess():
    assert guesses(read("ose", ose_monster({"ac.value": 2}))) == {"armor_class"}


def test_a_null_attack_bonus_is_worked_out_from_thac0():
    lurker = read("ose", ose_monster({"thac0.bba": None}))
    assert (lurker["attack_bonus"], guesses(lurker)) == (3, set())


def test_a_slime_that_is_always_hit_keeps_its_armour_class_of_zero():
    assert read("ose", ose_monster({"ac.value": 19, "aac.value": 0}))["armor_class"] == 0


def test_a_blank_monster_is_not_taken_for_one_in_plate():
    blank = read("ose", ose_monster({"ac.value": 0, "aac.value": 0}), settings={"ascendingAC": False})
    assert (blank["armor_class"], guesses(blank)) == (10, {"armor_class"})


def test_a_blank_character_rolls_quick_strength_instead_of_having_none():
    blank = read("ose", ose_character({"scores.str.value": 0}))
    assert (blank["strength"], blank["strength_modifier"], blank["damage_bonus"]) == (None, None, None)
    assert guesses(blank) == {"strength", "attack_bonus"}


def test_a_file_from_before_v10_reads_the_same():
    actor = ose_character()
    old_items = [{"name": one["name"], "type": one["type"], "data": one["system"]} for one in actor["items"]]
    old = {"name": "Brom", "type": "character", "data": actor["system"], "token": actor["prototypeToken"]}
    assert read("ose", {**old, "items": old_items}) == read("ose-dev", actor)


def test_a_magic_weapon_adds_to_damage_unless_the_world_says_otherwise():
    actor = ose_character(items=[ose_weapon("Sword", "1d8", bonus=2, equipped=True)])
    assert read("ose", actor)["weapon"] == {"name": "Sword", "kind": "large", "damage": "1d8+2", "attack_modifier": 2}
    assert read("ose", actor, settings={"ignoreAttackBonusOnDamageRoll": True})["weapon"]["damage"] == "1d8"


def test_a_bow_hits_by_dexterity():
    bow = ose_weapon("Arbalest", "1d6", melee=False, missile=True, equipped=True)
    weapon = read("ose", ose_character(items=[bow]))["weapon"]
    assert (weapon["kind"], weapon["attack_modifier"]) == ("missile", -1)


def test_a_character_with_nothing_in_hand_is_unarmed():
    assert read("ose", ose_character(items=[ose_weapon("Sword", "1d8")]))["weapon"] is None


def test_items_listed_only_by_id_make_what_depends_on_them_a_guess():
    assert guesses(read("ose", ose_character(items=["a1b2"]))) >= {"armor_class", "weapon"}

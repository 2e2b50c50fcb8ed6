import pytest

from tests.support.sheets import armor_5e, character_5e, effect, guesses, item, npc_5e, read, weapon_5e

RING = effect("system.attributes.ac.bonus", 2, "+1")


def armor_class(fields=None, **more):
    tamsin = read(
        "dnd5e", character_5e({f"attributes.ac.{key}": value for key, value in (fields or {}).items()}, **more)
    )
    assert "armor_class" not in tamsin["assumed"]
    return tamsin["armor_class"]


def test_an_npc_has_its_scores_size_and_proficiency_read():
    brute = read("dnd5e", npc_5e())
    assert (brute["strength"], brute["strength_modifier"], brute["attack_bonus"], brute["hit_dice"]) == (18, 4, 7, 6)
    assert (brute["size"], brute["fighter"], brute["assumed"]) == ("large", True, ["incorporeal", "breathes"])


def test_a_characters_level_is_the_sum_of_his_classes():
    tamsin = read("dnd5e", character_5e())
    assert (tamsin["hit_dice"], tamsin["attack_bonus"], tamsin["fighter"], guesses(tamsin)) == (5, 5, True, set())


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"calc": "default", "flat": 18}, 15),
        ({"calc": "flat", "flat": 18}, 18),
        ({"calc": "natural", "flat": 18}, 20),
        ({"calc": "mage"}, 18),
        ({"calc": "unarmoredMonk"}, 16),
        ({"calc": "unarmoredBarb"}, 17),
        ({"calc": "unarmoredBard"}, 19),
        ({"calc": "custom", "formula": "12 + min(@abilities.dex.mod, 2) + @prof"}, 19),
        ({"calc": "default", "min": "17"}, 17),
        ({"calc": None, "value": 16}, 16),
    ],
)
def test_each_way_of_working_out_armour_class_with_a_shield(fields, expected):
    assert armor_class(fields, items=[*character_5e()["items"], armor_5e("shield", 2)]) == expected


@pytest.mark.parametrize(
    ("suit", "expected"),
    [
        (armor_5e("light", 12), 15),
        (armor_5e("medium", 14, dex=2), 16),
        (armor_5e("heavy", 18), 18),
        (armor_5e("heavy", 18, equipped=False), 13),
        (armor_5e("heavy", 18, properties=["mgc"], **{"armor.magicalBonus": 1}), 19),
        (item("Old mail", "equipment", {"armor": {"type": "heavy", "value": 16}, "equipped": True}), 16),
    ],
)
def test_armour_limits_the_dexterity_that_counts(suit, expected):
    assert armor_class(items=[suit]) == expected


@pytest.mark.parametrize(
    ("fields", "change", "expected"),
    [
        ({}, RING, 14),
        ({"equipped": False}, RING, 13),
        ({"attunement": "required", "attuned": False}, RING, 13),
        ({"attunement": "required", "attuned": True}, RING, 14),
        ({}, {**RING, "disabled": True}, 13),
        ({}, {**RING, "transfer": False}, 13),
        ({}, effect("system.attributes.ac.calc", 5, "mage"), 16),
        ({}, effect("data.abilities.dex.value", 4, "20"), 15),
        ({}, {"transfer": True, "system": {"changes": [{"key": RING["name"], "type": "add", "value": 2}]}}, 15),
    ],
)
def test_an_items_effect_counts_only_while_the_item_is_in_use(fields, change, expected):
    assert armor_class(items=[item("Ring", "equipment", {"equipped": True, **fields}, [change])]) == expected


def test_an_effect_that_an_old_version_copied_to_the_actor_counts_once():
    ring = item("Ring", "equipment", {"equipped": True}, [RING])
    assert armor_class(items=[ring], effects=[{**RING, "origin": "Actor.a1.Item.b2"}]) == 14


def test_effects_apply_in_order_of_their_modes():
    belt = [effect("system.abilities.con.value", 3, "15"), effect("system.abilities.con.value", 2, "2")]
    assert read("dnd5e", character_5e(effects=belt))["constitution"] == 15


@pytest.mark.parametrize(
    "actor",
    [
        npc_5e({"attributes.ac": {"calc": "custom", "formula": "11 + @flags.dnd5e.summon.level"}}),
        npc_5e({"attributes.ac": {"calc": "from-a-module"}}),
        npc_5e({"attributes.ac": {"calc": "natural", "flat": None}}),
        npc_5e(effects=[effect("system.attributes.ac.bonus", 0, "2")]),
        npc_5e(effects=[effect("system.attributes.ac.value", 2, "2")]),
    ],
)
def test_an_armour_class_that_a_file_cannot_settle_is_a_guess_until_the_token_is_live(actor):
    assert guesses(read("dnd5e", actor)) == {"armor_class"}
    live = read("dnd5e", actor, live={"system.attributes.ac.value": 17})
    assert (live["armor_class"], guesses(live)) == (17, set())


def test_a_summon_with_no_challenge_rating_or_dice_has_them_guessed():
    summon = read("dnd5e", npc_5e({"details.cr": None, "attributes.hp.formula": ""}))
    assert guesses(summon) == {"attack_bonus", "hit_dice"}


def test_a_finesse_weapon_hits_and_hurts_by_dexterity():
    tamsin = read("dnd5e", character_5e(items=[weapon_5e("Dagger", "simpleM", 1, 4, properties=["fin"])]))
    assert tamsin["weapon"] == {"name": "Dagger", "kind": "small", "damage": "1d4+1", "attack_modifier": 1}
    assert tamsin["damage_bonus"] == 2


def test_a_weapon_from_before_version_4_has_its_modifier_counted_once():
    club = item("Club", "weapon", {"weaponType": "simpleM", "damage.parts": [["2d4 + @mod", "bludgeoning"]]})
    assert read("dnd5e", npc_5e(items=[club]))["weapon"] == {"name": "Club", "kind": "large", "damage": "2d4"}


def test_an_attack_that_calls_for_a_save_is_no_weapon():
    bolt = weapon_5e("Thunderbolt", "natural", 12, 8, activities={"a1": {"type": "save"}})
    assert read("dnd5e", npc_5e(items=[bolt, weapon_5e("Bite", "natural", 1, 6)]))["weapon"]["name"] == "Bite"


def test_immunity_to_grappling_makes_only_the_undead_incorporeal():
    assert not read("dnd5e", npc_5e({"traits.ci.value": ["grappled"]}))["incorporeal"]
    assert not read("dnd5e", character_5e({"traits.ci.value": ["grappled"]}))["incorporeal"]
    stringified = npc_5e({"traits.ci.value": {}, "details.type.value": "undead"})
    assert not read("dnd5e", stringified)["incorporeal"]
    assert read("dnd5e", stringified, live={"system.traits.ci.value": ["grappled"]})["incorporeal"]


def test_undead_and_constructs_do_not_breathe():
    assert not read("dnd5e", npc_5e({"details.type.value": "construct"}))["breathes"]


def test_a_character_at_zero_is_defeated_unless_he_has_no_class_yet():
    assert read("dnd5e", character_5e({"attributes.hp.value": 0}))["defeated"]
    assert not read("dnd5e", character_5e({"attributes.hp.value": 0}, items=[]))["defeated"]


@pytest.mark.parametrize(
    ("stored", "expected", "guessed"),
    [
        ({"calcs": ["natural"], "flat": 11}, 13, False),
        ({"calcs": ["unarmored", "armored"], "flat": 18}, 14, False),
        ({"calcs": ["natural"], "flat": 11, "override": 19}, 19, False),
        ({"calcs": ["unarmored", "unarmoredBarb"]}, 17, True),
    ],
)
def test_since_version_6_the_best_of_several_armour_classes_counts(stored, expected, guessed):
    brute = read("dnd5e", npc_5e({"attributes.ac": stored}, items=[armor_5e("shield", 2)]))
    assert (brute["armor_class"], "armor_class" in brute["assumed"]) == (expected, guessed)


def test_a_melee_bonus_counts_once_at_its_old_path_its_new_path_or_both():
    old, new = "system.bonuses.mwak.attack", "system.rolls.attack.mwak.bonus"
    for live in ({old: "+2"}, {new: "2"}, {old: "2", new: "2"}):
        assert read("dnd5e", npc_5e(), live=live)["attack_bonus"] == 9


def test_a_monster_with_no_weapon_attacks_with_a_feature():
    activity = {"type": "attack", "damage": {"parts": [{"number": 1, "denomination": 6, "bonus": "@mod"}]}}
    features = [item("Climb", "feat"), item("Jab", "feat", {"type.value": "monster", "activities.a1": activity})]
    assert read("dnd5e", npc_5e(items=features))["weapon"] == {"name": "Jab", "kind": "natural", "damage": "1d6"}


def test_an_attack_without_proficiency_loses_that_bonus():
    brute = read("dnd5e", npc_5e(items=[weapon_5e("Bite", "natural", 2, 6, proficient=0)]))
    assert brute["attack_bonus"] + brute["weapon"]["attack_modifier"] == 4


def test_further_parts_of_the_damage_are_added_as_a_guess():
    mace = weapon_5e("Mace", "simpleM", 1, 6)
    mace["system"]["activities"]["a1"]["damage"] = {"parts": [{"number": 4, "denomination": 8}]}
    brute = read("dnd5e", npc_5e(items=[mace]))
    assert (brute["weapon"]["damage"], "weapon" in brute["assumed"]) == ("1d6+4d8", True)


def test_a_swarm_is_known_by_its_type():
    assert read("dnd5e", npc_5e({"details.type.swarm": "tiny"}))["incorporeal"]

import pytest

from tests.support import sheets
from tests.support.sheets import guesses, read
from tussle.readers.systems import find_system
from tussle.rules import InvalidInput


def numbers(combatant):
    return combatant["armor_class"], combatant["attack_bonus"], combatant["hit_dice"]


def test_swords_and_wizardry_uses_the_typed_bonuses_and_not_the_d20_modifier():
    hild = read("swords-wizardry", sheets.wizardry_character())
    assert (numbers(hild), hild["strength_modifier"], hild["damage_bonus"], guesses(hild)) == ((15, 3, 3), 2, 1, set())
    assert hild["weapon"] == {"name": "Axe", "kind": "large", "damage": "1d8", "attack_modifier": 1}


def test_a_swords_and_wizardry_npc_with_unrolled_hit_points_is_not_defeated():
    stalker = read("swords-wizardry", sheets.wizardry_npc({"ac.value": None}))
    assert (numbers(stalker), stalker["defeated"], guesses(stalker)) == ((14, 4, 4), False, set())


@pytest.mark.parametrize(("ascending", "bonus"), [(True, 0), (False, 4)])
def test_swords_and_wizardry_trusts_the_form_that_the_world_plays_by(ascending, bonus):
    stalker = read("swords-wizardry", sheets.wizardry_npc({"tHAACB": 0}), settings={"useAscendingAC": ascending})
    assert stalker["attack_bonus"] == bonus


def test_a_shadowdark_npc_has_a_modifier_without_a_score_and_attacks_by_its_item():
    toad = read("shadowdark", sheets.shadowdark_npc())
    assert (numbers(toad), toad["strength_modifier"], toad["damage_bonus"], guesses(toad)) == ((12, 3, 3), 2, 1, set())
    assert "strength" not in toad


def test_a_shadowdark_players_armour_class_is_sure_only_when_live():
    assert "armor_class" in guesses(read("shadowdark", sheets.shadowdark_player()))
    live = {"system.attributes.ac.value": 14, "system.abilities.str.mod": 3}
    ketch = read("shadowdark", sheets.shadowdark_player(), live=live)
    assert (numbers(ketch), ketch["fighter"], guesses(ketch)) == ((14, 3, 2), True, {"attack_bonus"})


def test_a_dolmenwood_creature_fights_with_an_attack_that_is_no_save():
    walker = read("dolmenwood", sheets.dolmenwood_creature())
    assert (numbers(walker), walker["size"], walker["breathes"]) == ((13, 3, 4), "large", False)
    assert walker["weapon"] == {"name": "Claw", "kind": "natural", "damage": "1d6+1"}


def test_a_dolmenwood_adventurers_default_class_and_stored_numbers_are_guesses():
    pell = read("dolmenwood", sheets.dolmenwood_adventurer())
    assert (numbers(pell), pell["size"]) == ((12, 2, 2), "small")
    assert guesses(pell) == {"armor_class", "attack_bonus", "fighter"}


def test_a_live_dolmenwood_adventurer_has_his_final_numbers():
    final = {"ac": 15, "attack": 1, "abilities.strength.mod": 2, "attackMelee": 1}
    pell = read("dolmenwood", sheets.dolmenwood_adventurer(), live={f"system.final.{k}": v for k, v in final.items()})
    assert (numbers(pell), guesses(pell)) == ((15, 4, 2), {"fighter"})


def test_hyperborea_counts_armour_class_down_from_twenty():
    ape = read("hyp3e", sheets.hyperborea_npc())
    assert (numbers(ape), ape["size"], guesses(ape)) == ((14, 4, 4), "large", set())
    skarn = read("hyp3e", sheets.hyperborea_character())
    assert (numbers(skarn), skarn["damage_bonus"]) == ((15, 4, 3), 2)


def test_a_path_that_finds_nothing_gives_a_guess():
    lost = read(
        "caves", sheets.ose_monster(), {"paths": {"armor_class": "system.nowhere", "thac0": "system.thac0.value"}}
    )
    assert (lost["attack_bonus"], guesses(lost)) == (3, {"armor_class", "hit_dice"})


def test_a_mapping_changes_only_what_it_names_of_a_built_in_reader():
    lurker = read("ose", sheets.ose_monster({"grapple": 12}), {"paths": {"armor_class": "system.grapple"}})
    assert lurker == {**read("ose", sheets.ose_monster()), "armor_class": 12}


def test_the_module_is_asked_for_every_mapped_path_and_told_where_damage_goes():
    paths = {
        "attack_bonus": "live(system.a) + 2 | items[x].0.system.b",
        "hit_points": "system.hp",
        "weapon_damage": "d",
    }
    system = find_system("caves", {"paths": paths, "hit_point_floor": 0})
    assert (set(system.live_paths), system.damage) == ({"system.a", "system.hp"}, {"path": "system.hp", "floor": 0})


@pytest.mark.parametrize(
    ("field", "line", "message"),
    [
        ("armour_class", "system.ac", 'Did you mean "armor_class"'),
        ("armor_class", "ac.value", 'Did you mean "system.ac.value"'),
        ("armor_class", "actor.system.ac", 'Did you mean "system.ac"'),
        ("armor_class", "system.a * 2", "is not a path"),
        ("armor_class", "system.a |", "is not a path"),
        ("hit_points", "system.a + system.b", "one plain path"),
    ],
)
def test_a_line_that_cannot_be_understood_is_refused_by_name(field, line, message):
    with pytest.raises(InvalidInput, match=message) as raised:
        find_system("caves", {"paths": {field: line}})
    assert raised.value.path == ("paths", field)


def test_a_shadowdark_archer_grapples_with_the_bonus_of_their_melee_attack():
    def attack(name, bonus, extra):
        fields = {"bonuses": {"attackBonus": bonus, "damageBonus": extra}, "damage.value": "1d8"}
        return sheets.item(name, "NPC Attack", fields)

    bow, sword = attack("Longbow", 3, 2), attack("Longsword", 1, 0)
    elf = read("shadowdark", sheets.shadowdark_npc(items=[bow, sword]))
    assert (elf["attack_bonus"], elf["damage_bonus"]) == (1, 0)
    assert elf["weapon"] == {"name": "Longsword", "kind": "large", "damage": "1d8"}
    archer = read("shadowdark", sheets.shadowdark_npc(items=[bow]))
    assert (archer["attack_bonus"], guesses(archer)) == (2, {"attack_bonus"})
    assert archer["weapon"] == {"name": "Longbow", "kind": "missile", "damage": "1d8+2", "attack_modifier": 1}

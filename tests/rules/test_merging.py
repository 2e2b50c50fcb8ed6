import pytest

from tests.rules.bout import AXE
from tussle.rules import Encounter, InvalidInput, Setup, dump_encounter, resolve


def ada_after(bout, *entries):
    for entry in entries:
        bout.set("ada", **entry)
        bout.do("setup")
    return bout.position.combatant("ada")


def test_entries_merge_field_by_field_and_none_clears_one(bout):
    ada = ada_after(bout, {"size": "large", "armor_class": 15}, {"name": "Ada", "armor_class": None})
    assert (ada.size, ada.name, ada.public_name, ada.armor_class) == ("large", "Ada", "Ada", 10)


def test_a_weapon_or_touch_attack_is_replaced_whole(bout):
    first = {"weapon": {**AXE, "table": "trip"}, "touch_attack": {"name": "Frost", "damage": "1d4"}}
    ada = ada_after(bout, first, {"weapon": {"kind": "small"}, "touch_attack": {"name": "Palsy"}})
    assert (ada.weapon.table, str(ada.weapon.damage), ada.touch_attack.damage) == (None, "1d6", None)


def test_either_form_of_armour_class_or_attack_bonus_replaces_or_clears_the_other(bout):
    ada = ada_after(bout, {"armor_class": 15, "thac0": 12}, {"descending_armor_class": 7, "attack_bonus": 1})
    assert (ada.armor_class, ada.attack_bonus) == (12, 1)
    assert ada_after(bout, {"thac0": None}).attack_bonus == 0


@pytest.mark.parametrize(
    ("ascending", "descending"), [("armor_class", "descending_armor_class"), ("attack_bonus", "thac0")]
)
def test_both_forms_in_one_entry_have_to_agree(bout, ascending, descending):
    assert getattr(ada_after(bout, {ascending: 12, descending: 7}), ascending) == 12
    with pytest.raises(InvalidInput) as raised:
        ada_after(bout, {ascending: 12, descending: 8})
    assert raised.value.path == ("combatants", 0, descending)


def test_a_guess_replaces_a_guess_and_yields_to_a_statement(bout):
    guesses = [{"size": size, "assumed": ["size"]} for size in ("small", "large")]
    assert ada_after(bout, *guesses).size == "large"
    assert ada_after(bout, {"size": "huge"}, *guesses).size == "huge"
    assert bout.encounter.sheets["ada"].assumed == set()


@pytest.mark.parametrize("guess", [3, None])
def test_a_guess_neither_replaces_nor_clears_what_was_stated_in_the_other_form(bout, guess):
    ada = ada_after(bout, {"thac0": 12}, {"attack_bonus": guess, "assumed": ["attack_bonus"]})
    assert ada.attack_bonus == 7


def test_a_cleared_field_is_open_to_guesses_again(bout):
    assert ada_after(bout, {"size": "huge"}, {"size": None}, {"size": "small", "assumed": ["size"]}).size == "small"


def test_defaults_follow_what_they_come_from_and_are_never_stored(bout):
    ada = ada_after(bout, {"strength": 18}, {"strength": 4, "kind": "monster"})
    assert (ada.damage_bonus, ada.side) == (-2, "monster")
    assert dump_encounter(bout.encounter)["sheets"][0]["values"] == {"kind": "monster", "strength": 4}


def test_an_option_comes_from_the_encounter_else_the_campaign_else_its_default():
    campaign = {"really_large_gap": 3}
    ruled = resolve(Encounter(), Setup(), rulings={"really_large_gap": 4}, options=campaign)
    cleared = resolve(ruled.encounter, Setup(), rulings={"really_large_gap": None}, options=campaign)
    bare = resolve(cleared.encounter, Setup())
    assert [each.position.options.really_large_gap for each in (ruled, cleared, bare)] == [4, 3, 2]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *[("really_large_gap", value) for value in (0, 6, True)],
        *[("at_will_penalty", value) for value in (-11, 1)],
        *[("rounds_per_turn", value) for value in (0, 601)],
        ("natural_rolls", 0),
        ("counter_attacks", "on"),
        ("natural_roll", True),
    ],
)
def test_a_ruling_outside_its_range_is_turned_away(name, value):
    with pytest.raises(InvalidInput) as raised:
        resolve(Encounter(), Setup(), rulings={name: value})
    assert raised.value.path == ("rulings", name)


def test_an_id_cannot_be_empty(bout):
    bout.set("", strength=12)
    assert bout.refusal("setup") == "invalid_request"

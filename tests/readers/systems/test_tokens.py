import pytest

from tests.support.sheets import guesses, ose_character, ose_monster, read
from tussle.rules import Encounter, InvalidInput, Setup, resolve


@pytest.mark.parametrize(("disposition", "side"), [(1, "friendly"), (0, "neutral"), (-1, "hostile")])
def test_the_side_is_the_placed_tokens_disposition(disposition, side):
    lurker = read("ose", ose_monster(), token={"disposition": disposition})
    assert (lurker["side"], guesses(lurker)) == (side, set())


def test_a_hostile_character_in_a_file_may_only_have_foundrys_default():
    assert guesses(read("ose", {**ose_character(), "prototypeToken": {"disposition": -1}})) == {"side"}


def test_a_character_whose_token_turns_hostile_changes_sides():
    entries = [{**read("ose", ose_character(), token={"disposition": way}), "id": "brom"} for way in (1, -1)]
    assert resolve(Encounter(), Setup(), combatants=entries).position.combatant("brom").side == "hostile"


def test_a_name_is_kept_exactly_as_it_is_written():
    assert read("ose", ose_monster(name="Kobold, Größer "))["name"] == "Kobold, Größer "


@pytest.mark.parametrize(
    "token", [{"displayName": 0}, {"displayName": 20}, {"displayName": 40}, {"disposition": -2}, {"hidden": True}]
)
def test_a_monsters_name_is_secret_where_players_cannot_see_it(token):
    assert read("ose", ose_monster(), token={"displayName": 50, **token})["public_name"] == "Unknown creature"


@pytest.mark.parametrize(
    ("actor", "token"),
    [
        (ose_monster(), {"displayName": 30}),
        (ose_monster(), {"displayName": 0, "player_owned": True}),
        (ose_monster(), {}),
        (ose_character(), {"displayName": 0}),
    ],
)
def test_other_names_are_not_secret(actor, token):
    assert read("ose", actor, token=token)["public_name"] is None


def test_the_referees_villain_on_a_character_sheet_can_have_a_secret_name():
    token = {"displayName": 0, "player_owned": False, "disposition": -1}
    assert read("ose", ose_character(), token=token)["public_name"] == "Unknown creature"


def test_numbered_copies_stay_apart_under_a_secret_name():
    lurker = read("ose", ose_monster(), token={"name": "Mire Lurker (2)", "displayName": 0})
    assert (lurker["name"], lurker["public_name"]) == ("Mire Lurker (2)", "Unknown creature 2")


def test_a_disguised_token_goes_by_its_own_name_and_is_guessed_by_its_actors():
    ogre = read("ose", ose_monster(name="Ogre"), token={"name": "Old woman", "displayName": 50})
    assert (ogre["name"], ogre["size"]) == ("Old woman", "large")


@pytest.mark.parametrize(
    ("left", "full", "defeated"),
    [
        (0, 14, True),
        (-3, 14, True),
        ("0", "14", True),
        (1, 14, False),
        (0, 0, False),
        (None, None, False),
        (None, 14, False),
    ],
)
def test_only_hit_points_that_were_rolled_and_lost_are_defeat(left, full, defeated):
    assert read("ose", ose_monster({"hp.value": left, "hp.max": full}))["defeated"] is defeated


def test_a_correction_wins_and_is_no_guess():
    lurker = read("ose", ose_monster(), corrections={"size": "huge", "descending_armor_class": 2, "strength": 15})
    assert (lurker["size"], lurker["armor_class"], lurker["strength"]) == ("huge", 17, 15)
    assert lurker["assumed"] == ["dexterity", "incorporeal", "breathes"]


def test_other_guesses_build_on_a_correction():
    lurker = read("ose", ose_monster(), corrections={"hit_dice": "12+1", "incorporeal": True})
    assert (lurker["hit_dice"], lurker["size"], lurker["breathes"]) == (12, "huge", False)


def test_a_corrected_strength_brings_its_own_modifier():
    brom = read("ose", ose_character(), corrections={"strength": 5})
    combatant = resolve(Encounter(), Setup(), combatants=[{**brom, "id": "brom"}]).position.combatant("brom")
    assert (combatant.strength_modifier, combatant.damage_bonus) == (-2, -2)


def test_a_correction_that_makes_no_sense_is_named():
    with pytest.raises(InvalidInput, match='Did you mean "huge"') as raised:
        read("ose", ose_monster(), corrections={"size": "hug"})
    assert raised.value.path == ("tussle", "corrections", "size")


def test_reading_again_clears_what_is_gone():
    before = read("ose", ose_monster(), token={"displayName": 0})
    after = read("ose", ose_monster(items=[]), token={"displayName": 50})
    entries = [{**before, "id": "it"}, {**after, "id": "it"}]
    combatant = resolve(Encounter(), Setup(), combatants=entries).position.combatant("it")
    assert (combatant.weapon, combatant.public_name) == (None, "Mire Lurker")

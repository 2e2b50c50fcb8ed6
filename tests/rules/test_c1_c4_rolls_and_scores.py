import pytest

from tests.rules.bout import AXE, BOW, CLAWS, KNIFE


@pytest.mark.parametrize(("face", "outcome"), [(11, "missed"), (12, "landed")])
def test_c1_a_roll_hits_when_it_reaches_the_armour_class(bout, face, outcome):
    bout.set("ada", attack_bonus=4)
    bout.set("gnoll", armor_class=15)
    assert bout.do("grab", "ada", "gnoll", f"ada attack {face}", modifier=-1) == outcome


def test_c1_descending_numbers_count_down_from_19(bout):
    bout.set("ada", thac0=14)
    bout.set("gnoll", descending_armor_class=-3)
    bout.do("grab", "ada", "gnoll", "ada attack 5")
    assert (bout.bonus("ada"), bout.roll("ada").against) == (5, 22)


@pytest.mark.parametrize(
    ("natural_rolls", "face", "modifier", "outcome"),
    [(True, 20, -15, "landed"), (True, 1, 15, "missed"), (False, 20, -15, "missed"), (False, 1, 15, "landed")],
)
def test_c1_a_natural_20_hits_and_a_natural_1_misses_unless_ruled_out(bout, natural_rolls, face, modifier, outcome):
    bout.rule(natural_rolls=natural_rolls)
    assert bout.do("grab", "ada", "gnoll", f"ada attack {face}", modifier=modifier) == outcome


@pytest.mark.parametrize(("bonus", "damage"), [(2, 6), (-9, 1)])
def test_c2_weapon_damage_adds_the_bonus_and_is_at_least_1(bout, bonus, damage):
    bout.set("ada", damage_bonus=bonus, weapon={"kind": "large", "damage": "1d8+1"})
    bout.do("attack", "ada", "gnoll", "ada attack 10 damage 3")
    assert bout.damage == {"gnoll": damage}


@pytest.mark.parametrize(("face", "damage"), [(7, 3), (1, 1)])
def test_c2_halving_rounds_down_but_not_to_0(bout, face, damage):
    bout.grip("ada", "gnoll")
    bout.do("attack", "ada", "gnoll", f"ada attack 20 damage {face}", weapon=AXE)
    assert bout.damage == {"gnoll": damage}


@pytest.mark.parametrize(("kind", "dice"), [("large", "1d6"), ("natural", "1d6"), ("punch", "1d2")])
def test_c2_a_weapon_without_dice_has_those_of_its_kind(bout, kind, dice):
    bout.do("attack", "ada", "gnoll", "ada attack 10 damage 1", weapon={"kind": kind})
    assert str(bout.roll("ada", "damage").dice) == dice


def test_c2_a_touch_weapon_without_dice_does_no_damage(bout):
    bout.set("ada", damage_bonus=2)
    assert bout.do("attack", "ada", "gnoll", "ada attack 10", weapon={"kind": "touch"}) == "hit"
    assert bout.damage == {}


def test_c2_a_weapon_needs_a_kind(bout):
    assert bout.refusal("attack", "ada", "gnoll", weapon={"damage": "1d6"}) == "invalid_request"


def test_c2_nothing_limits_the_actions_in_a_round(bout):
    assert [bout.do("attack", "ada", "gnoll", "ada attack 2") for _ in range(5)] == ["missed"] * 5


@pytest.mark.parametrize(
    ("lowest", "highest", "modifier"),
    [(0, 3, -3), (4, 5, -2), (6, 8, -1), (9, 12, 0), (13, 15, 1), (16, 17, 2), (18, 25, 3)],
)
def test_c3_strength_gives_the_modifier_and_the_damage_bonus(bout, lowest, highest, modifier):
    for strength in (lowest, highest):
        bout.set("ada", strength=strength)
        bout.do("setup")
        ada = bout.position.combatant("ada")
        assert (ada.strength_modifier, ada.damage_bonus) == (modifier, modifier)


def test_c3_a_given_modifier_or_bonus_wins(bout):
    bout.set("ada", strength=18, strength_modifier=1)
    bout.set("bo", strength=18, damage_bonus=0)
    bout.do("setup")
    ada, bo = bout.position.combatant("ada"), bout.position.combatant("bo")
    assert (ada.strength_modifier, ada.damage_bonus, bo.strength_modifier, bo.damage_bonus) == (1, 1, 3, 0)


def test_c3_missing_dexterity_and_constitution_are_10(bout):
    ada = bout.position.combatant("ada")
    assert (ada.dexterity, ada.constitution) == (10, 10)


@pytest.mark.parametrize(("weapon", "usable"), [(AXE, False), (KNIFE, False), (BOW, False), (CLAWS, True)])
def test_c4_a_pinned_weapon_arm_stops_only_what_is_wielded(bout, weapon, usable):
    bout.set("gnoll", weapon=weapon)
    bout.maneuver("pin", "ada", "gnoll", 5)
    assert (bout.position.usable_weapon("gnoll") is not None) == usable


@pytest.mark.parametrize("weapon", [AXE, CLAWS])
def test_c4_the_disarmed_can_use_no_weapon(bout, weapon):
    bout.set("gnoll", weapon=weapon)
    bout.adjust("gnoll", add=["disarmed"])
    bout.do("attack", "gnoll", "ada", "gnoll attack 10 damage 2")
    assert str(bout.roll("gnoll", "damage").dice) == "1d2"

import pytest


@pytest.mark.parametrize(("strength", "against"), [(17, 12), (5, 8)])
def test_b4_both_roll_in_the_round_of_the_grab_against_armour_plus_strength_modifier(bout, strength, against):
    bout.set("gnoll", strength=strength)
    bout.grip("ada", "gnoll")
    bout.end_round()
    assert (bout.rollers, bout.roll("ada").against) == ({"ada", "gnoll"}, against)


def test_b4_a_pin_gained_in_this_round_changes_none_of_its_rolls(bout):
    bout.hold("ada", "gnoll", binding=12)
    bout.end_round("ada attack 10 binding 6, gnoll attack 10 binding 2")
    assert (bout.bonus("gnoll"), bout.binding("ada")) == (0, 2)


def test_b4_the_default_is_to_bind_the_foe_of_the_oldest_grip(bout):
    bout.grip("hag", "ada")
    bout.grip("ada", "gnoll")
    bout.end_round("ada attack 10 binding 3")
    assert (bout.binding("hag"), bout.binding("gnoll")) == (3, 0)


def test_b4_the_pinned_break_by_default_even_after_declaring_only_a_modifier(bout):
    bout.hold("ada", "gnoll")
    bout.do("declare", "gnoll", modifier=1)
    bout.adjust("gnoll", binding=20)
    bout.end_round("gnoll attack 14")
    assert bout.shows("gnoll") == set()


def test_b4_holding_makes_no_roll_and_stands_from_round_to_round(bout):
    bout.pin("ada", "gnoll")
    bout.do("declare", "ada", intent="hold")
    for _ in range(2):
        bout.end_round()
        assert bout.rollers == {"gnoll"}


def test_b4_harm_does_1d3_with_no_bonus_and_no_binding(bout):
    bout.pin("ada", "gnoll")
    bout.set("ada", damage_bonus=3)
    bout.do("declare", "ada", intent="harm")
    bout.end_round("ada attack 6 damage 2")
    assert (bout.damage, bout.binding("gnoll"), str(bout.roll("ada", "damage").dice)) == ({"gnoll": 2}, 20, "1d3")


@pytest.mark.parametrize("intent", ["harm", "throw"])
def test_b4_harm_and_throw_need_his_own_hold_on_a_pinned_foe(bout, intent):
    bout.hold("ada", "gnoll")
    assert bout.refusal("declare", "ada", intent=intent) == "no_pin"
    bout.adjust("gnoll", binding=20)
    bout.grip("bo", "gnoll")
    assert bout.refusal("declare", "bo", intent=intent) == "no_pin"


def test_b4_a_declaration_needs_a_grip_with_that_foe(bout):
    assert bout.refusal("declare", "ada", intent="bind") == "not_wrestling"
    bout.grip("ada", "gnoll")
    assert bout.refusal("declare", "ada", "hag", intent="bind") == "not_wrestling"


def test_b4_a_declaration_is_forgotten_with_its_grip(bout):
    bout.grip("ada", "gnoll")
    bout.do("declare", "ada", intent="hold")
    bout.do("release", "ada")
    bout.grip("ada", "gnoll")
    assert bout.position.intent("ada", "gnoll") == "bind"


def test_b4_a_declaration_is_forgotten_with_the_pin_that_it_needs(bout):
    bout.pin("ada", "gnoll")
    bout.do("declare", "ada", intent="harm")
    bout.adjust("gnoll", binding=1)
    bout.adjust("gnoll", binding=20)
    assert bout.position.intent("ada", "gnoll") == "bind"


def test_b4_declaring_again_against_the_same_foe_keeps_what_it_omits(bout):
    bout.grip("ada", "gnoll")
    bout.grip("ada", "hag")
    bout.do("declare", "ada", "hag", modifier=3)
    bout.do("declare", "ada", intent="escape")
    bout.end_round()
    assert (bout.roll("ada").target, bout.bonus("ada")) == ("hag", 3)


def test_b4_declaring_against_another_foe_starts_afresh(bout):
    bout.grip("ada", "gnoll")
    bout.grip("ada", "hag")
    bout.do("declare", "ada", "gnoll", intent="escape", modifier=3)
    bout.do("declare", "ada", "hag")
    bout.end_round("ada attack 10 binding 2")
    assert (bout.bonus("ada"), bout.binding("hag")) == (0, 2)

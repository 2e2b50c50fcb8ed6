import pytest


@pytest.mark.parametrize(("binding", "pinned"), [(12, False), (13, True)])
def test_b1_the_held_are_pinned_by_more_binding_than_strength(bout, binding, pinned):
    bout.hold("ada", "gnoll", binding)
    assert ("pinned" in bout.shows("gnoll")) == pinned


def test_b1_binding_from_all_sources_is_pooled(bout):
    bout.grip("ada", "gnoll")
    bout.grip("bo", "gnoll")
    bout.snare("hag", "gnoll", 4)
    bout.end_round("ada attack 15 binding 4, bo attack 15 binding 5")
    assert (bout.binding("gnoll"), bout.position.is_pinned("gnoll")) == (13, True)


def test_b1_leftover_binding_pins_nobody_until_a_new_hold(bout):
    bout.adjust("gnoll", binding=30)
    bout.grip("ada", "gnoll")
    assert bout.shows("gnoll") == {"grappling"}
    bout.end_round("ada attack 10 binding 1")
    assert bout.shows("gnoll") == {"grappling", "held", "pinned"}


def test_b1_two_wrestlers_can_pin_each_other(bout):
    bout.hold("ada", "gnoll", binding=12)
    bout.adjust("ada", binding=12)
    bout.end_round("ada attack 10 binding 1, gnoll attack 10 binding 1")
    assert bout.shows("ada") == bout.shows("gnoll") == {"grappling", "held", "pinned"}


def test_b1_a_restraint_is_no_hold(bout):
    bout.maneuver("bearhug", "ada", "gnoll", 5)
    bout.adjust("gnoll", binding=30)
    assert "pinned" not in bout.shows("gnoll")


def test_b1_the_pinned_keep_their_restraints_and_may_recover_and_break_free_but_not_kill(bout):
    bout.maneuver("choke", "gnoll", "bo", 5)
    bout.maneuver("pin", "hag", "gnoll", 5)
    bout.pin("ada", "gnoll")
    assert "choked" in bout.shows("bo")
    assert bout.do("recover", "gnoll", condition="prone") == "done"
    assert bout.do("break_free", "gnoll", dice="gnoll effect 5") == "succeeded"
    assert bout.refusal("coup_de_grace", "gnoll", "bo") == "pinned"


def test_b2_a_grab_makes_a_grip_with_no_hold_binding_or_damage(bout):
    bout.set("gnoll", strength=18)
    assert bout.do("grab", "ada", "gnoll", "ada attack 10") == "landed"
    assert (bout.shows("ada"), bout.shows("gnoll")) == ({"grappling"}, {"grappling"})
    assert (bout.binding("gnoll"), bout.damage) == (0, {})


@pytest.mark.parametrize("parties", [("ada", "gnoll"), ("gnoll", "ada")])
def test_b2_two_who_have_a_grip_cannot_grab_each_other(bout, parties):
    bout.grip("ada", "gnoll")
    assert bout.refusal("grab", *parties) == "already_wrestling"


def test_b2_a_grab_takes_no_penalty_for_wrestling_or_for_entering_a_clinch(bout):
    bout.grip("ada", "gnoll")
    bout.grip("bo", "hag")
    assert bout.do("grab", "ada", "bo", "ada attack 5") == "missed"
    assert bout.bonus("ada") == 0

import pytest

CURABLE = ["prone", "unconscious", "suffocating", "crippled", "disarmed"]


@pytest.mark.parametrize("condition", CURABLE)
def test_c6_a_lasting_condition_outlives_the_hold_and_ends_with_recovery(bout, condition):
    bout.maneuver("pin", "ada", "gnoll", 5)
    bout.adjust("gnoll", add=[condition])
    bout.do("release", "ada")
    assert bout.shows("gnoll") == {condition}
    bout.do("recover", "hag", "gnoll", condition=condition)
    assert bout.shows("gnoll") == set()


def test_c6_nobody_recovers_from_death(bout):
    assert bout.refusal("recover", "ada", "bo", condition="dead") == "invalid_request"


def test_c6_nobody_aids_his_own_suffocation(bout):
    bout.adjust("ada", add=["suffocating"])
    assert bout.refusal("recover", "ada", condition="suffocating") == "invalid_target"
    assert bout.do("recover", "ada", "ada", condition="prone") == "done"


@pytest.mark.parametrize("condition", CURABLE)
def test_c6_recovering_from_what_one_lacks_is_done(bout, condition):
    assert bout.do("recover", "ada", condition=condition) == "done"


def test_c6_prone_changes_no_roll(bout):
    bout.adjust("ada", add=["prone"])
    for actor, target in [("ada", "gnoll"), ("gnoll", "ada")]:
        bout.do("attack", actor, target, f"{actor} attack 5")
        assert bout.bonus(actor) == 0


def test_c6_adjust_removes_then_adds_then_sets_binding(bout):
    bout.hold("ada", "gnoll")
    bout.adjust("gnoll", remove=["unconscious"], add=["unconscious"], binding=9)
    assert (bout.shows("gnoll"), bout.binding("gnoll")) == ({"unconscious"}, 9)


def test_c6_setting_binding_to_0_ends_no_grip(bout):
    bout.hold("ada", "gnoll", binding=0)
    assert bout.shows("gnoll") == {"grappling", "held"}


def test_c6_binding_set_on_the_free_fades_after_the_following_round(bout):
    bout.adjust("ada", binding=7)
    bout.end_round()
    assert bout.binding("ada") == 7
    bout.end_round()
    assert bout.binding("ada") == 0


@pytest.mark.parametrize(("size", "can_move"), [("small", True), ("medium", False), ("large", False)])
def test_c7_a_holder_or_restrainer_of_his_size_or_larger_stops_him(bout, size, can_move):
    bout.set("ada", size=size)
    bout.hold("ada", "gnoll")
    bout.maneuver("bearhug", "ada", "hag", 5)
    assert [bout.position.can_move(who) for who in ("gnoll", "hag", "ada")] == [can_move, can_move, True]


def test_c7_the_pinned_the_snared_and_the_dead_cannot_move(bout):
    bout.set("ada", size="small")
    bout.pin("ada", "gnoll")
    bout.snare("ada", "hag", 0)
    bout.adjust("bo", add=["dead"])
    assert not any(bout.position.can_move(who) for who in ("gnoll", "hag", "bo"))


def test_c7_a_grab_or_a_fall_stops_nobody(bout):
    bout.grip("ada", "gnoll")
    bout.adjust("gnoll", add=["prone"])
    assert bout.position.can_move("gnoll")


def test_c8_only_lasting_conditions_and_those_who_have_them_stay(bout):
    bout.pin("ada", "gnoll")
    bout.snare("bo", "gnoll", 3)
    bout.maneuver("choke", "bo", "gnoll", 2)
    bout.adjust("gnoll", add=["prone"])
    bout.do("end_fight")
    assert bout.position.statuses() == {"gnoll": ["prone"]}
    assert (bout.binding("gnoll"), bout.encounter.round, set(bout.last.left)) == (0, 1, {"ada", "bo", "hag"})


def test_c8_openings_and_spent_counters_are_cleared(bout):
    bout.set("gnoll", weapon={"kind": "natural"})
    bout.do("grab", "ada", "gnoll", "gnoll attack 2, ada attack 2")
    bout.maneuver("pin", "ada", "gnoll", 1)
    for who in ("ada", "gnoll"):
        bout.adjust(who, add=["prone"])
    bout.do("end_fight")
    bout.do("grab", "ada", "gnoll", "gnoll attack 2, ada attack 2")
    assert bout.bonus("gnoll") == 0


def test_c8_the_suffocating_are_named_and_the_unconscious_are_past_too_soon(bout):
    bout.adjust("gnoll", add=["unconscious", "suffocating"])
    bout.do("end_fight")
    assert [event.target for event in bout.last.events if event.type == "suffocation.continues"] == ["gnoll"]
    bout.set("ada", strength=12)
    assert bout.do("coup_de_grace", "ada", "gnoll") == "done"

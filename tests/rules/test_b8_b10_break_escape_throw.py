import pytest


@pytest.fixture
def breaking(bout):
    """The gnoll, held with 9 Binding, means to break from Ada, who has 5."""
    bout.hold("ada", "gnoll", binding=9)
    bout.adjust("ada", binding=5)
    bout.do("declare", "gnoll", intent="break")
    return bout


def test_b8_a_break_ends_the_grip_and_halves_both_once(breaking):
    breaking.end_round("gnoll attack 10")
    assert (breaking.position.clinches(), breaking.binding("gnoll"), breaking.binding("ada")) == ([], 4, 2)


def test_b8_a_break_is_an_escape_if_that_foe_hit_him(breaking):
    breaking.end_round("gnoll attack 10 binding 4, ada attack 10 binding 2")
    assert (breaking.shows("gnoll"), breaking.binding("gnoll")) == ({"grappling", "held"}, 7)


def test_b8_a_foes_hit_on_somebody_else_spoils_no_break(breaking):
    breaking.grip("ada", "hag")
    breaking.do("declare", "ada", "hag")
    breaking.end_round("gnoll attack 10, ada attack 10 binding 2")
    assert (breaking.position.clinches(), breaking.binding("ada")) == ([["ada", "hag"]], 2)


def test_b8_two_breaks_against_each_other_are_both_escapes(breaking):
    breaking.do("declare", "ada", intent="break")
    breaking.rule(clinch_lapses=False)
    breaking.end_round("gnoll attack 10 binding 1, ada attack 10 binding 1")
    assert (breaking.binding("gnoll"), breaking.binding("ada")) == (8, 4)


def test_b8_the_snared_are_halved_too_and_keep_the_rest(breaking):
    breaking.snare("bo", "gnoll", 1)
    breaking.end_round("gnoll attack 10")
    breaking.end_round()
    assert breaking.binding("gnoll") == 5


def test_b9_an_escape_counts_after_this_rounds_binding(bout):
    bout.hold("ada", "gnoll", binding=2)
    bout.do("declare", "gnoll", intent="escape")
    bout.end_round("ada attack 10 binding 5, gnoll attack 10 binding 6")
    assert (bout.binding("gnoll"), bout.shows("gnoll")) == (1, {"grappling", "held"})


def test_b9_reaching_0_ends_his_grips_and_the_snares_on_him_and_nothing_else(bout):
    bout.hold("ada", "gnoll", binding=2)
    bout.grip("gnoll", "bo")
    bout.snare("bo", "gnoll", 2)
    bout.snare("gnoll", "hag", 2)
    bout.maneuver("pin", "hag", "gnoll", 5)
    bout.do("declare", "gnoll", intent="escape")
    bout.end_round("gnoll attack 10 binding 6")
    assert (bout.binding("gnoll"), bout.shows("gnoll")) == (0, {"held", "limb_pinned"})
    assert "snared" in bout.shows("hag")


@pytest.mark.parametrize(("declared", "pushed"), [({}, 0), ({"distance": 7}, 7)])
def test_b10_a_throw_does_1d4_fells_him_and_ends_all_his_grips(bout, declared, pushed):
    bout.pin("ada", "gnoll")
    bout.grip("bo", "gnoll")
    bout.set("ada", damage_bonus=3)
    bout.do("declare", "ada", intent="throw", **declared)
    bout.end_round("ada attack 6 damage 4")
    assert (bout.shows("gnoll"), bout.binding("gnoll"), bout.damage) == ({"prone"}, 10, {"gnoll": 4})
    assert (bout.last.impacts["gnoll"].pushed, str(bout.roll("ada", "damage").dice)) == (pushed, "1d4")


@pytest.mark.parametrize("distance", [-1, 11])
def test_b10_a_throw_goes_0_to_10_feet(bout, distance):
    bout.pin("ada", "gnoll")
    assert bout.refusal("declare", "ada", intent="throw", distance=distance) == "invalid_request"


def test_b10_simultaneous_throws_add_up(bout):
    for who in ("ada", "bo"):
        bout.pin(who, "gnoll")
        bout.do("declare", who, intent="throw", distance=10)
    bout.end_round("ada attack 6 damage 1, bo attack 6 damage 2")
    assert (bout.damage, bout.last.impacts["gnoll"].pushed, bout.binding("gnoll")) == ({"gnoll": 3}, 20, 10)
    assert bout.last.impacts["gnoll"].pushed_by == "ada"


def test_b10_restraints_and_snares_survive_a_throw(bout):
    bout.pin("ada", "gnoll")
    bout.maneuver("pin", "bo", "gnoll", 5)
    bout.snare("bo", "gnoll", 1)
    bout.do("declare", "ada", intent="throw")
    bout.end_round("ada attack 6 damage 1")
    assert bout.shows("gnoll") == {"prone", "held", "pinned", "snared", "limb_pinned"}

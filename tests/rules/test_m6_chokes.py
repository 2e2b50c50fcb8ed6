import pytest

CHOKED = {"held", "choked"}
OUT = {*CHOKED, "unconscious", "prone"}


def choke(bout, total):
    return bout.maneuver("choke", "ada", "gnoll", 1, effect_modifier=total - 1)


def rounds_until_death(bout):
    for rounds in range(1, 20):
        bout.end_round()
        assert bout.damage == {"gnoll": 1}
        if "dead" in bout.shows("gnoll"):
            return rounds
    return None


@pytest.mark.parametrize(
    ("total", "shown", "damage"),
    [(2, CHOKED, {"gnoll": 1}), (4, CHOKED, {"gnoll": 1}), (5, OUT, {}), (6, OUT, {}), (7, {*OUT, "suffocating"}, {})],
)
def test_m6_every_row_from_2_up_restrains(bout, total, shown, damage):
    assert choke(bout, total) == "succeeded"
    assert (bout.shows("gnoll"), bout.damage) == (shown, damage)


def test_m6_a_1_ends_only_the_chokers_restraints_and_gives_an_opening(bout):
    bout.maneuver("pin", "bo", "gnoll", 5)
    choke(bout, 2)
    assert choke(bout, 1) == "failed"
    bout.do("attack", "gnoll", "ada", "gnoll attack 1")
    assert (bout.shows("gnoll"), bout.bonus("gnoll")) == ({"held", "limb_pinned"}, 2)


def test_m6_damage_needs_more_strength_than_the_targets_constitution(bout):
    bout.set("gnoll", constitution=12)
    choke(bout, 3)
    assert bout.damage == {}


def test_m6_a_crushed_neck_can_leave_him_standing(bout):
    bout.rule(crushed_neck_knocks_out=False)
    choke(bout, 7)
    assert bout.shows("gnoll") == {*CHOKED, "suffocating"}


@pytest.mark.parametrize("total", [5, 7])
def test_m6_what_does_not_breathe_is_only_squeezed(bout, total):
    bout.set("gnoll", breathes=False)
    choke(bout, total)
    assert (bout.shows("gnoll"), bout.damage) == (CHOKED, {"gnoll": 1})


def test_m6_not_breathing_is_no_help_against_other_maneuvers(bout):
    bout.set("gnoll", breathes=False)
    assert bout.maneuver("bearhug", "ada", "gnoll", 5) == "succeeded"


@pytest.mark.parametrize(("ruled", "rounds"), [(None, 10), (2, 2)])
def test_m6_the_suffocating_take_1_a_round_though_released_and_die_in_a_turn(bout, ruled, rounds):
    bout.rule(rounds_per_turn=ruled)
    choke(bout, 7)
    bout.do("release", "ada")
    assert rounds_until_death(bout) == rounds


@pytest.mark.parametrize(("aided", "rounds"), [(False, 9), (True, 10)])
def test_m6_aid_restarts_the_count_and_a_second_crushing_does_not(bout, aided, rounds):
    choke(bout, 7)
    bout.end_round()
    if aided:
        bout.do("recover", "hag", "gnoll", condition="suffocating")
    choke(bout, 7)
    assert rounds_until_death(bout) == rounds


def test_m6_a_coup_de_grace_waits_for_the_round_after_he_first_passed_out(bout):
    assert bout.refusal("coup_de_grace", "bo", "gnoll") == "not_unconscious"
    choke(bout, 5)
    assert bout.refusal("coup_de_grace", "bo", "gnoll") == "too_soon"
    bout.end_round()
    choke(bout, 5)
    bout.do("coup_de_grace", "bo", "gnoll")
    assert (bout.shows("gnoll"), bout.shows("ada"), bout.rollers) == ({"dead", "prone"}, set(), set())

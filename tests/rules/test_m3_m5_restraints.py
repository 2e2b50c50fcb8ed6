import pytest

from tests.rules.bout import AXE


def attack_bonus(bout, actor, target):
    bout.do("attack", actor, target, f"{actor} attack 1")
    return bout.bonus(actor)


@pytest.mark.parametrize(
    ("name", "total", "shown", "damage"),
    [
        *[(name, total, set(), {}) for name in ("pin", "bearhug") for total in (1, 2, 4)],
        *[(name, total, {"held", "limb_pinned"}, {}) for name in ("pin", "immobilize") for total in (5, 7)],
        *[("bearhug", total, {"held", "bearhugged"}, {"gnoll": 1}) for total in (5, 6)],
        ("bearhug", 7, {"held", "bearhugged", "crippled"}, {}),
    ],
)
def test_m3_every_row_for_a_stronger_actor(bout, name, total, shown, damage):
    bout.set("ada", strength=15)
    assert bout.maneuver(name, "ada", "gnoll", 1, effect_modifier=total - 2) == ("succeeded" if shown else "failed")
    assert (bout.shows("gnoll"), bout.damage, "grappling" in bout.shows("ada")) == (shown, damage, bool(shown))
    assert (attack_bonus(bout, "gnoll", "ada") > 0) == (total == 1)


def test_m3_an_equals_bearhug_does_no_damage(bout):
    bout.maneuver("bearhug", "ada", "gnoll", 5)
    assert bout.damage == {}


def test_m3_a_bearhug_costs_2_and_crushed_ribs_1_on_attacks_against_anyone(bout):
    for who in ("ada", "bo"):
        bout.maneuver("bearhug", who, "gnoll", 6, effect_modifier=1)
    assert attack_bonus(bout, "gnoll", "hag") == -3


def test_m3_a_restraint_has_no_binding_grip_or_lapse(bout):
    bout.maneuver("pin", "ada", "gnoll", 5)
    bout.end_round()
    assert (bout.rollers, bout.binding("gnoll"), bout.shows("gnoll")) == (set(), 0, {"held", "limb_pinned"})


def test_m3_a_new_pin_replaces_only_that_holders_limb(bout):
    bout.set("gnoll", weapon=AXE)
    for who in ("ada", "bo"):
        bout.maneuver("pin", who, "gnoll", 5)
    bout.maneuver("pin", "ada", "gnoll", 5, limb="leg")
    assert bout.position.usable_weapon("gnoll") is None
    bout.maneuver("pin", "bo", "gnoll", 5, limb="other_arm")
    assert bout.position.usable_weapon("gnoll") is not None


def test_m3_an_opening_is_plus_2_once_against_that_foe_and_does_not_stack(bout):
    for _ in range(2):
        bout.maneuver("pin", "ada", "gnoll", 1)
    assert [attack_bonus(bout, "gnoll", target) for target in ("bo", "ada", "ada")] == [0, 2, 0]


def test_m3_an_opening_serves_a_wrestling_roll_and_closes_with_the_round(bout):
    bout.grip("ada", "gnoll")
    for target in ("gnoll", "hag"):
        bout.maneuver("pin", "ada", target, 1)
    bout.end_round()
    assert (bout.bonus("gnoll"), attack_bonus(bout, "hag", "ada")) == (2, 0)


def test_m3_a_follow_up_spends_no_opening(bout):
    bout.maneuver("pin", "ada", "gnoll", 5)
    bout.do("break_free", "gnoll", dice="gnoll effect 1")
    bout.maneuver("trip", "ada", "gnoll", 3)
    assert attack_bonus(bout, "ada", "gnoll") == 2


def test_m4_any_maneuver_on_his_own_captive_needs_only_the_d6(bout):
    bout.maneuver("pin", "ada", "gnoll", 5)
    assert bout.do("maneuver", "ada", "gnoll", "ada effect 5", maneuver="trip") == "succeeded"
    assert bout.do("maneuver", "bo", "gnoll", "bo attack 2", maneuver="trip") == "missed"


@pytest.mark.parametrize(("name", "shown"), [("bearhug", {"held", "limb_pinned"}), ("choke", set())])
def test_m4_a_failed_follow_up_keeps_the_restraint_except_for_a_chokes_1(bout, name, shown):
    bout.maneuver("pin", "ada", "gnoll", 5)
    assert bout.maneuver(name, "ada", "gnoll", 1) == "failed"
    assert bout.shows("gnoll") == shown


@pytest.mark.parametrize(
    ("strength", "face", "outcome"), [(12, 4, "failed"), (12, 5, "succeeded"), (13, 4, "succeeded")]
)
def test_m5_breaking_free_takes_a_5_with_1_for_being_stronger(bout, strength, face, outcome):
    bout.maneuver("pin", "ada", "gnoll", 5)
    bout.set("gnoll", strength=strength)
    assert bout.do("break_free", "gnoll", dice=f"gnoll effect {face}") == outcome


def test_m5_it_ends_all_the_restraints_of_the_oldest_holder_though_he_renewed_them(bout):
    for holder, name in [("bo", "pin"), ("ada", "bearhug"), ("bo", "pin")]:
        bout.maneuver(name, holder, "gnoll", 5)
    bout.maneuver("choke", "bo", "gnoll", 2)
    bout.do("break_free", "gnoll", dice="gnoll effect 6")
    assert bout.shows("gnoll") == {"held", "bearhugged"}


def test_m5_anyones_bearhug_and_crushed_ribs_count_and_a_total_of_1_gives_an_opening(bout):
    bout.maneuver("bearhug", "bo", "gnoll", 6, effect_modifier=1)
    bout.maneuver("pin", "ada", "gnoll", 5)
    assert bout.do("break_free", "gnoll", "ada", "gnoll effect 5", effect_modifier=-1) == "failed"
    assert (bout.bonus("gnoll", "effect"), attack_bonus(bout, "ada", "gnoll")) == (-4, 2)


@pytest.mark.parametrize(("ruled", "outcome"), [(None, "succeeded"), (False, "failed")])
def test_m5_a_natural_6_frees_unless_ruled_out(bout, ruled, outcome):
    bout.maneuver("bearhug", "ada", "gnoll", 5)
    bout.rule(natural_six_breaks_free=ruled)
    assert bout.do("break_free", "gnoll", dice="gnoll effect 6") == outcome


def test_m5_it_needs_a_restraint_of_that_holder(bout):
    bout.hold("ada", "gnoll")
    assert bout.refusal("break_free", "gnoll") == "not_restrained"
    bout.maneuver("pin", "bo", "gnoll", 5)
    assert bout.refusal("break_free", "gnoll", "ada") == "not_restrained"

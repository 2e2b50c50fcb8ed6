import pytest

from tests.rules.bout import AXE


def prone(bout):
    return {who for who in ("ada", "gnoll") if "prone" in bout.shows(who)}


def test_m1_a_maneuver_has_a_natural_weapons_modifiers_and_never_strays(bout):
    bout.set("ada", weapon={**AXE, "attack_modifier": 5})
    bout.grip("ada", "hag")
    bout.grip("bo", "gnoll")
    assert bout.do("maneuver", "ada", "gnoll", "ada attack 14", maneuver="trip", modifier=1) == "missed"
    assert (bout.bonus("ada"), bout.interrupted) == (-5, set())


@pytest.mark.parametrize("name", ["tackle", "trip", "pin", "bearhug", "choke", "disarm"])
@pytest.mark.parametrize("score", ["strength", "dexterity"])
def test_m1_the_higher_score_adds_1_dexterity_for_a_trip_and_strength_for_the_rest(bout, name, score):
    bout.set("ada", **{score: 13})
    bout.set("gnoll", weapon=AXE)
    bout.maneuver(name, "ada", "gnoll", 2)
    assert bout.bonus("ada", "effect") == int((score == "dexterity") == (name == "trip"))


def test_m1_a_total_below_1_counts_as_1(bout):
    bout.set("gnoll", weapon=AXE)
    assert bout.maneuver("disarm", "ada", "gnoll", 3, effect_modifier=-6) == "fumbled"


@pytest.mark.parametrize(
    ("name", "effect", "shown"),
    [
        ("tackle", 6, {"prone"}),
        ("bearhug", 6, {"held", "bearhugged"}),
        ("choke", 2, {"held", "choked"}),
        ("choke", 6, {"held", "choked", "unconscious", "prone"}),
    ],
)
def test_m1_a_gentle_maneuver_does_no_damage_and_crushes_nothing(bout, name, effect, shown):
    bout.set("ada", strength=15)
    bout.maneuver(name, "ada", "gnoll", effect, gentle=True)
    assert (bout.shows("gnoll"), bout.damage, prone(bout) & {"ada"}) == (shown, {}, set())


@pytest.mark.parametrize(
    ("name", "total", "outcome", "fallen", "damage"),
    [
        *[("tackle", total, "failed", {"ada"}, {}) for total in (1, 2, 4)],
        *[("tackle", total, "succeeded", {"ada", "gnoll"}, {}) for total in (5, 6)],
        ("tackle", 7, "succeeded", {"gnoll"}, {"gnoll": 1}),
        ("takedown", 9, "succeeded", {"gnoll"}, {"gnoll": 1}),
        ("trip", 1, "failed", {"ada"}, {}),
        *[("trip", total, "failed", set(), {}) for total in (2, 4)],
        *[("trip", total, "succeeded", {"gnoll"}, {}) for total in (5, 7)],
    ],
)
def test_m2_every_row_for_an_outmatched_actor(bout, name, total, outcome, fallen, damage):
    bout.set("ada", strength=9, dexterity=9)
    assert bout.maneuver(name, "ada", "gnoll", 1, effect_modifier=total - 1) == outcome
    assert (prone(bout), bout.damage, bout.interrupted) == (fallen, damage, {"gnoll"})


@pytest.mark.parametrize(("name", "effect"), [("tackle", 1), ("tackle", 3), ("trip", 1)])
def test_m2_an_equal_keeps_his_feet(bout, name, effect):
    bout.maneuver(name, "ada", "gnoll", effect)
    assert prone(bout) == set()


@pytest.mark.parametrize(("effect", "fallen"), [(1, {"ada"}), (2, set())])
def test_m2_falling_can_be_kept_to_the_first_row(bout, effect, fallen):
    bout.set("ada", strength=9)
    bout.rule(lose_footing="row_one_only")
    bout.maneuver("tackle", "ada", "gnoll", effect)
    assert prone(bout) == fallen


def test_m2_no_other_maneuver_interrupts(bout):
    bout.maneuver("choke", "ada", "gnoll", 6)
    assert bout.interrupted == set()

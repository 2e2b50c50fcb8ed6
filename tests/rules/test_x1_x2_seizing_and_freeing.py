import pytest

from tests.rules.bout import AXE, BOW, KNIFE

COILS = {"damage": "1d4", "each_round": "2d4"}


def seize(bout, actor, target, binding=6, **attack):
    """A seizure with no rolls, which adds that much Binding."""
    bout.set(actor, seizing_attack={"binding": str(binding), **attack})
    assert bout.do("seize", actor, target, attack_roll=False) == "seized"


def swallow(bout, actor, target):
    bout.set(actor, size="huge")
    seize(bout, actor, target, preset="swallow")


def test_a_hit_deals_its_damage_and_seizes_with_no_damage_bonus(bout):
    bout.set("gnoll", seizing_attack=COILS, damage_bonus=3)
    bout.set("ada", fighter=True, weapon=AXE)
    assert bout.do("seize", "gnoll", "ada", "gnoll attack 10 damage 2 binding 5") == "seized"
    assert (bout.damage, bout.binding("ada")) == ({"ada": 2}, 5)
    assert (bout.shows("ada"), bout.shows("gnoll")) == ({"held", "seized"}, {"grappling"})


@pytest.mark.parametrize(
    ("face", "modifier", "outcome"), [(9, 0, "missed"), (13, 0, "hit"), (14, 0, "seized"), (20, -9, "seized")]
)
def test_it_seizes_by_its_margin_or_on_a_twenty(bout, face, modifier, outcome):
    bout.set("gnoll", size="large", seizing_attack={"preset": "swallow", "binding": "3", "damage": "2"})
    assert bout.do("seize", "gnoll", "ada", f"gnoll attack {face}", modifier=modifier) == outcome
    assert bout.damage == ({} if outcome == "missed" else {"ada": 2})


def test_ongoing_damage_starts_in_the_next_round_and_an_escape_comes_first(bout):
    seize(bout, "gnoll", "ada", **COILS)
    bout.end_round()
    assert bout.damage == {}
    bout.end_round("gnoll damage 3 4")
    assert bout.damage == {"ada": 7}
    bout.end_round("ada attack 10 binding 6")
    assert (bout.damage, bout.shows("ada"), bout.shows("gnoll")) == ({}, set(), set())


def test_the_struggle_is_against_the_seizers_armour_and_strength_and_spends_no_opening(bout):
    bout.set("gnoll", armor_class=13, strength=18)
    seize(bout, "gnoll", "ada")
    bout.maneuver("pin", "gnoll", "ada", 1, effect_modifier=-1)
    bout.end_round("ada attack 15", pause=True)
    assert (bout.roll("ada").against, bout.bonus("ada")) == (16, 0)


def test_a_stirge_pins_nobody_and_does_not_stop_a_man_moving(bout):
    bout.set("gnoll", size="tiny")
    seize(bout, "gnoll", "ada", binding=30)
    assert (bout.shows("ada"), bout.position.can_move("ada")) == ({"held", "seized"}, True)
    assert bout.position.following() == {"gnoll": "ada"}


def test_the_seized_attack_as_wrestlers_and_the_seizer_does_not(bout):
    seize(bout, "gnoll", "ada")
    assert bout.refusal("attack", "ada", "gnoll") == "cannot_punch"
    bout.do("attack", "ada", "gnoll", "ada attack 20 damage 7", weapon=AXE)
    assert (bout.bonus("ada"), bout.damage) == (-4, {"gnoll": 3})
    bout.do("attack", "gnoll", "bo", "gnoll attack 20 damage 7", weapon=AXE)
    assert (bout.bonus("gnoll"), bout.damage) == (0, {"bo": 7})


def test_the_refusals_of_a_seizure(bout):
    assert bout.refusal("seize", "gnoll", "ada") == "no_seizing_attack"
    seize(bout, "gnoll", "ada")
    assert bout.refusal("seize", "gnoll", "bo") == "no_free_limb"
    bout.set("hag", seizing_attack={"preset": "engulf"})
    assert bout.refusal("seize", "hag", "bo") == "too_big"


@pytest.mark.parametrize("condition", ["unconscious", "tied", "dead"])
def test_a_helpless_seizer_lets_go_and_the_binding_is_halved(bout, condition):
    seize(bout, "gnoll", "ada", binding=9)
    bout.adjust("gnoll", add=[condition])
    assert (bout.shows("ada"), bout.binding("ada")) == (set(), 4)


def test_a_seizure_outlasts_its_victims_unconsciousness_but_not_their_death(bout):
    seize(bout, "gnoll", "ada")
    bout.adjust("ada", add=["unconscious"])
    assert "seized" in bout.shows("ada")
    bout.adjust("ada", add=["dead"])
    assert (bout.shows("ada"), bout.shows("gnoll")) == ({"dead"}, set())


def test_swallowing_ends_every_other_tie_and_puts_the_victim_out_of_reach(bout):
    bout.hold("ada", "hag")
    swallow(bout, "gnoll", "ada")
    assert (bout.shows("ada"), bout.shows("hag"), bout.binding("hag")) == ({"held", "seized", "swallowed"}, set(), 3)
    for actor, target in [("ada", "hag"), ("hag", "ada"), ("gnoll", "ada")]:
        assert bout.refusal("attack", actor, target, weapon=KNIFE) == "out_of_reach"
    assert bout.refusal("grab", "ada", "gnoll") == bout.refusal("snare", None, "ada", binding="2") == "out_of_reach"
    assert bout.do("release", "gnoll", "ada") == "done"


def test_the_swallowed_strike_with_no_stray_and_no_table(bout):
    swallow(bout, "gnoll", "ada")
    bout.grip("bo", "gnoll")
    assert bout.do("attack", "ada", "gnoll", "ada attack 2", weapon=KNIFE) == "missed"
    bout.do("attack", "ada", "gnoll", "ada attack 12", weapon={"kind": "small", "damage": "6", "table": "trip"})
    assert (bout.damage, bout.shows("gnoll")) == ({"gnoll": 6}, {"grappling"})


def test_a_friend_pulls_binding_off_until_none_is_left(bout):
    bout.set("gnoll", armor_class=12, strength=13)
    seize(bout, "gnoll", "ada", binding=8)
    assert bout.do("free", "bo", "ada", "bo attack 12") == "missed"
    assert bout.do("free", "bo", "ada", "bo attack 13 binding 5") == "loosened"
    assert bout.do("free", "bo", "ada", "bo attack 13 binding 3") == "freed"
    assert bout.refusal("free", "bo", "ada") == "not_caught"


def test_freeing_passes_over_the_actors_own_snare(bout):
    bout.snare("bo", "ada", 4, armor_class=5)
    assert bout.refusal("free", "bo", "ada") == "not_caught"
    bout.snare("hag", "ada", 4, armor_class=15)
    bout.do("free", "bo", "ada", "bo attack 2")
    assert bout.roll("bo").against == 15


def test_a_blade_cuts_a_snare_by_its_damage_even_for_oneself(bout):
    bout.snare("hag", "ada", 6)
    assert bout.refusal("free", "ada", "ada") == "invalid_target"
    bout.set("ada", weapon=BOW)
    assert bout.refusal("free", "ada", "ada", cut=True) == "no_blade"
    bout.set("ada", weapon=AXE)
    assert bout.do("free", "ada", "ada", "ada attack 10 damage 6", cut=True) == "freed"
    assert bout.damage == {}


def test_one_big_blow_costs_a_limb_until_the_fight_ends(bout):
    for _ in range(2):
        seize(bout, "gnoll", "ada", binding=3, preset="tentacles", limbs=2)
    bout.set("ada", weapon=AXE)
    assert bout.do("free", "ada", "ada", "ada attack 14 damage 5", cut=True) == "loosened"
    assert (bout.bonus("ada"), bout.damage, bout.binding("ada")) == (-4, {"gnoll": 5}, 6)
    assert bout.do("free", "ada", "ada", "ada attack 14 damage 6", cut=True) == "loosened"
    assert bout.refusal("seize", "gnoll", "bo") == "no_free_limb"
    bout.do("end_fight", stay=["gnoll", "bo"])
    assert bout.position.free_limbs("gnoll") == 2


def test_coils_cannot_be_cut_off(bout):
    seize(bout, "gnoll", "ada")
    bout.set("bo", weapon=AXE)
    assert bout.refusal("free", "bo", "ada", cut=True) == "nothing_to_cut"


def test_a_cut_that_defeats_the_seizer_frees(bout):
    bout.set("gnoll", hit_points=2)
    seize(bout, "gnoll", "ada", preset="tentacles")
    bout.set("bo", weapon=KNIFE)
    assert bout.do("free", "bo", "ada", "bo attack 10 damage 2", cut=True) == "freed"

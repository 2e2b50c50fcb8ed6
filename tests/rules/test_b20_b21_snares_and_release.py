import pytest

from tussle.rules.binding.presets import SNARE_PRESETS


@pytest.mark.parametrize(("face", "outcome", "binding"), [(9, "missed", 0), (10, "landed", 7)])
def test_b20_a_snare_is_rolled_against_plain_armour_and_binds_with_no_bonus(bout, face, outcome, binding):
    bout.set("ada", damage_bonus=3)
    bout.set("gnoll", strength=18)
    dice = f"ada attack {face}" + (" binding 3 4" if binding else "")
    assert bout.do("snare", "ada", "gnoll", dice, binding="2d6") == outcome
    assert bout.binding("gnoll") == binding


def test_b20_a_snare_holds_with_no_grip_even_for_0_and_never_lapses(bout):
    bout.do("snare", "ada", "gnoll", "ada binding 1", binding="1d4-3", attack_roll=False)
    bout.end_round()
    assert (bout.shows("gnoll"), bout.binding("gnoll"), bout.shows("ada")) == ({"held", "snared"}, 0, set())


def test_b20_snares_stack_and_the_oldest_gives_the_armour_class(bout):
    bout.snare("ada", "gnoll", 4, armor_class=15)
    bout.snare("ada", "gnoll", 4)
    bout.end_round("gnoll attack 15 binding 5")
    assert (bout.roll("gnoll").against, bout.binding("gnoll")) == (15, 3)
    bout.end_round("gnoll attack 15 binding 3")
    assert bout.shows("gnoll") == set()


def test_b20_rolls_against_a_snare_take_his_own_penalties(bout):
    bout.snare("ada", "gnoll", 13)
    bout.maneuver("bearhug", "bo", "gnoll", 6, effect_modifier=1)
    bout.end_round()
    assert (bout.bonus("gnoll"), bout.roll("gnoll").against) == (-8, 10)


def test_b20_a_snared_wrestler_rolls_against_his_foe_instead(bout):
    bout.snare("ada", "gnoll", 1)
    bout.grip("gnoll", "bo")
    bout.end_round()
    assert [roll.target for roll in bout.last.rolls if roll.by == "gnoll"] == ["bo"]


def test_b20_the_unconscious_and_the_defeated_do_not_struggle(bout):
    bout.adjust("gnoll", add=["unconscious"])
    bout.set("hag", defeated=True)
    for who in ("gnoll", "hag"):
        bout.snare("ada", who, 1)
    bout.end_round()
    assert bout.rollers == set()


def test_b20_a_release_halves_binding_only_when_nothing_else_has_him(bout):
    bout.snare("ada", "gnoll", 5)
    bout.snare("bo", "gnoll", 4)
    bout.maneuver("pin", "hag", "gnoll", 5)
    bout.do("release", "ada")
    assert bout.binding("gnoll") == 9
    bout.do("release", "bo")
    assert bout.binding("gnoll") == 4


@pytest.mark.parametrize("preset", SNARE_PRESETS)
def test_b20_a_preset_fills_in_the_snare(bout, preset):
    kind = SNARE_PRESETS[preset]
    action = {"type": "snare", "actor": "ada", "target": "gnoll", "preset": preset}
    rolls = bout.send({"action": action, "dice": [{"by": "ada", "for": "attack", "faces": [20]}]}).rolls
    assert [str(roll.dice) for roll in rolls] == ["1d20"] * kind.attack_roll + [kind.binding]
    bout.end_round()
    assert bout.roll("gnoll").against == kind.armor_class


def test_b20_whatever_the_action_gives_wins_over_its_preset(bout):
    bout.snare("ada", "gnoll", 3, preset="net", armor_class=0)
    bout.end_round()
    assert (bout.binding("gnoll"), bout.roll("gnoll").against) == (3, 0)


def test_b20_a_snare_needs_dice_or_a_preset(bout):
    assert bout.refusal("snare", "ada", "gnoll") == "invalid_request"


def test_b21_a_release_drops_one_target_or_all(bout):
    bout.grip("ada", "gnoll")
    bout.maneuver("pin", "ada", "hag", 5)
    bout.snare("ada", "bo", 1)
    bout.do("release", "ada", "hag")
    assert [who for who, shown in bout.position.statuses().items() if shown] == ["ada", "bo", "gnoll"]
    bout.do("release", "ada")
    assert not any(bout.position.statuses().values())


def test_b21_the_others_grasp_keeps_the_grip(bout):
    bout.grip("ada", "gnoll")
    bout.end_round("gnoll attack 10 binding 5")
    bout.do("release", "gnoll")
    assert (bout.shows("ada"), bout.shows("gnoll"), bout.binding("ada")) == ({"grappling"}, {"grappling"}, 5)


def test_b21_there_has_to_be_something_of_his_own_to_drop(bout):
    bout.grip("ada", "gnoll")
    assert bout.refusal("release", "gnoll") == "nothing_to_release"
    assert bout.refusal("release", "ada", "hag") == "nothing_to_release"

import pytest

from tests.rules.bout import AXE, BOW, CLAWS, KNIFE

OFFENCES = [("attack", {}), ("grab", {}), ("snare", {"binding": "1"}), ("maneuver", {"maneuver": "trip"})]


@pytest.mark.parametrize(("kind", "fields"), OFFENCES)
def test_b11_the_pinned_cannot_go_on_the_offensive(bout, kind, fields):
    bout.pin("ada", "gnoll")
    assert bout.refusal(kind, "gnoll", "bo", **fields) == "pinned"


@pytest.mark.parametrize(("kind", "fields"), OFFENCES)
def test_b11_every_roll_against_the_pinned_is_at_plus_4_with_no_counter_or_stray(bout, kind, fields):
    bout.pin("ada", "gnoll")
    bout.set("gnoll", weapon=CLAWS)
    assert bout.do(kind, "hag", "gnoll", "hag attack 2", **fields) == "missed"
    assert bout.bonus("hag") == 4


def test_b11_the_pinned_wrestle_at_minus_5_and_are_wrestled_at_plus_4(bout):
    bout.pin("ada", "gnoll")
    bout.end_round()
    assert (bout.bonus("gnoll"), bout.bonus("ada")) == (-5, 4)


@pytest.fixture
def melee(bout):
    """Ada and Zed, whose capital sorts first, wrestle the gnoll. The hag stands outside with an axe."""
    bout.set("Zed", strength=12)
    bout.set("hag", weapon=AXE)
    bout.grip("ada", "gnoll")
    bout.grip("Zed", "gnoll")
    return bout


@pytest.mark.parametrize(("face", "victim"), [(1, "Zed"), (2, "ada")])
def test_b12_a_blow_into_a_clinch_is_at_minus_4_and_strays_in_order_of_id(melee, face, victim):
    assert melee.do("attack", "hag", "gnoll", f"hag attack 13 stray {face} damage 5") == "strayed"
    assert (melee.bonus("hag"), melee.damage) == (-4, {victim: 5})


def test_b12_the_stray_dies_last_face_is_for_nobody(melee):
    assert melee.do("attack", "hag", "gnoll", "hag attack 13 stray 3") == "missed"
    assert str(melee.roll("hag", "stray").dice) == "1d3"


def test_b12_the_intended_target_can_have_a_face(melee):
    melee.rule(stray_includes_target=True)
    assert melee.do("attack", "hag", "gnoll", "hag attack 13 stray 3 damage 5") == "strayed"
    assert (melee.damage, str(melee.roll("hag", "stray").dice)) == ({"gnoll": 5}, "1d4")


def test_b12_does_not_apply_inside_the_clinch_even_with_no_grip_on_the_target(melee):
    assert melee.do("attack", "ada", "Zed", "ada attack 2", weapon=KNIFE) == "missed"
    assert melee.bonus("ada") == -2


def test_b12_a_blow_from_another_clinch_has_both_penalties_and_strays_for_half(melee):
    melee.grip("hag", "bo")
    melee.do("attack", "hag", "gnoll", "hag attack 2 stray 2 damage 5")
    assert (melee.bonus("hag"), melee.damage) == (-8, {"ada": 2})


def test_b12_a_restraint_is_no_clinch(bout):
    bout.maneuver("pin", "ada", "gnoll", 5)
    bout.do("attack", "bo", "gnoll", "bo attack 2")
    assert bout.bonus("bo") == 0


@pytest.mark.parametrize(("side", "bonus"), [(None, 2), ("rivals", 0)])
def test_b13_joining_somebody_of_ones_own_side_is_at_plus_2(bout, side, bonus):
    bout.grip("gnoll", "ada")
    bout.set("bo", side=side)
    bout.grip("bo", "gnoll")
    assert bout.bonus("bo") == bonus


@pytest.mark.parametrize(
    ("weapon", "penalty", "damage"),
    [(CLAWS, -2, 6), (KNIFE, -2, 6), (AXE, -4, 3), (BOW, -4, 2), ({"kind": "touch", "damage": "1d4"}, 0, 6)],
)
def test_b14_a_wrestlers_weapon_is_hampered_by_its_kind(bout, weapon, penalty, damage):
    bout.set("ada", weapon=weapon, damage_bonus=2)
    bout.grip("ada", "gnoll")
    bout.do("attack", "ada", "bo", "ada attack 20 damage 4")
    assert (bout.bonus("ada"), bout.damage) == (penalty, {"bo": damage})


def test_b14_a_wrestler_punches_only_if_he_can_and_then_at_minus_2(bout):
    bout.grip("ada", "gnoll")
    assert bout.refusal("attack", "ada", "gnoll") == "cannot_punch"
    bout.set("ada", can_punch=True)
    bout.do("attack", "ada", "gnoll", "ada attack 2")
    assert bout.bonus("ada") == -2


def test_b14_a_weapon_named_in_the_action_serves_even_the_disarmed(bout):
    bout.adjust("ada", add=["disarmed"])
    bout.do("attack", "ada", "gnoll", "ada attack 8 damage 8", weapon={**AXE, "attack_modifier": 2})
    assert bout.damage == {"gnoll": 8}

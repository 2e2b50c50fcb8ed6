import pytest

from tests.rules.bout import CLAWS, KNIFE


@pytest.fixture
def giant(bout):
    """Ada holds a huge gnoll, with more Binding than his Strength."""
    bout.set("gnoll", size="huge")
    bout.pin("ada", "gnoll")
    return bout


@pytest.fixture
def clung(giant):
    giant.do("declare", "ada", on_pin="cling")
    giant.end_round()
    assert giant.shows("ada") == {"grappling", "clinging"}
    return giant


@pytest.mark.parametrize(("gap", "pinned"), [(None, False), (1, False), (3, True)])
def test_b16_a_foe_larger_by_the_gap_is_not_pinned(giant, gap, pinned):
    giant.rule(really_large_gap=gap)
    giant.do("setup")
    assert giant.position.is_pinned("gnoll") == pinned


def test_b16_a_snare_pins_him(giant):
    giant.snare("bo", "gnoll", 0)
    giant.end_round()
    assert giant.shows("gnoll") == {"grappling", "held", "pinned", "snared"}


def test_b16_one_holder_who_is_large_enough_pins_him_and_clinging_survives(clung):
    clung.set("bo", size="large")
    clung.pin("bo", "gnoll")
    assert ("pinned" in clung.shows("gnoll"), "clinging" in clung.shows("ada")) == (True, True)


def test_b16_a_large_restrainer_does_not_pin_him(giant):
    giant.set("bo", size="huge")
    giant.maneuver("pin", "bo", "gnoll", 5)
    assert "pinned" not in giant.shows("gnoll")


def test_b16_a_trip_is_one_fall_rolled_by_the_first_tripper_in_order_of_id(bout):
    bout.set("gnoll", size="huge")
    for who in ("hag", "bo", "ada"):
        bout.hold(who, "gnoll")
    bout.do("declare", "ada", on_pin="cling")
    bout.adjust("gnoll", binding=13)
    bout.end_round("bo damage 3")
    assert (bout.shows("gnoll"), bout.binding("gnoll"), bout.damage) == ({"prone"}, 6, {"gnoll": 3})
    assert bout.shows("ada") == set()


def test_b16_on_pin_covers_only_the_declared_foe(giant):
    giant.grip("ada", "hag")
    giant.do("declare", "ada", "hag", on_pin="cling")
    giant.end_round("ada damage 1")
    assert giant.shows("gnoll") == {"prone"}


@pytest.mark.parametrize(("kind", "fields"), [("attack", {"weapon": CLAWS}), ("maneuver", {"maneuver": "trip"})])
def test_b16_the_foe_cannot_attack_a_clinger(clung, kind, fields):
    assert clung.refusal(kind, "gnoll", "ada", **fields) == "clinging"


def test_b16_the_foe_strikes_no_defenders_blow_at_a_clinger(clung):
    clung.set("gnoll", weapon=CLAWS)
    clung.rule(armed_defender="automatic_hit")
    clung.maneuver("pin", "ada", "gnoll", 2)
    assert clung.damage == {}


def test_b16_the_foe_can_snare_a_clinger_who_clings_even_when_pinned(clung):
    clung.snare("gnoll", "ada", 20)
    assert {"pinned", "clinging"} <= clung.shows("ada")


def test_b16_the_foes_wrestling_hit_on_a_clinger_is_an_escape(clung):
    clung.end_round("gnoll attack 10 binding 1 1 1")
    assert (clung.binding("gnoll"), clung.binding("ada")) == (17, 0)


def test_b16_such_a_hit_is_an_escape_whatever_he_declares_after_the_roll(clung):
    clung.end_round("gnoll attack 10", pause=True)
    clung.do("declare", "gnoll", intent="hold")
    clung.end_round("gnoll binding 1 1 1")
    assert clung.binding("gnoll") == 17


def test_b16_a_clinger_attacks_as_any_wrestler(clung):
    clung.do("attack", "ada", "gnoll", "ada attack 2", weapon=KNIFE)
    assert clung.bonus("ada") == -2


def test_b16_a_clinger_cannot_trip_but_a_newcomer_can(clung):
    assert clung.refusal("declare", "ada", on_pin="trip") == "already_clinging"
    clung.grip("bo", "gnoll")
    clung.end_round("bo attack 10 binding 1 damage 2")
    assert (clung.shows("gnoll"), clung.shows("ada")) == ({"prone"}, set())


def test_b16_clinging_ends_when_binding_no_longer_exceeds_strength(clung):
    clung.adjust("gnoll", binding=12)
    assert (clung.shows("ada"), clung.shows("gnoll")) == ({"grappling"}, {"grappling", "held"})


def test_b16_a_clinch_lapses_in_the_round_in_which_the_clinger_is_shaken_loose(clung):
    clung.end_round("gnoll attack 10 binding 3 3 2")
    assert (clung.shows("ada"), clung.binding("gnoll")) == (set(), 6)


def test_b16_clinging_ends_on_release_though_the_grip_stays(bout):
    bout.set("gnoll", size="huge")
    bout.hold("gnoll", "ada")
    bout.adjust("gnoll", binding=20)
    bout.do("declare", "ada", on_pin="cling")
    bout.end_round("ada attack 10 binding 1")
    bout.do("release", "ada")
    assert (bout.shows("ada"), bout.shows("gnoll")) == ({"grappling", "held"}, {"grappling"})


def test_b16_trips_are_simultaneous(giant):
    giant.adjust("gnoll", binding=1)
    giant.set("imp", size="tiny", strength=12)
    giant.hold("imp", "ada")
    for who in ("ada", "gnoll"):
        giant.adjust(who, binding=20)
    giant.end_round("imp damage 1, ada damage 2")
    assert giant.damage == {"ada": 1, "gnoll": 2}


def test_b16_strength_merged_with_an_attack_ends_the_cling_that_would_bar_it(clung):
    clung.set("gnoll", strength=20)
    assert clung.do("attack", "gnoll", "ada", "gnoll attack 2", weapon=CLAWS) == "missed"

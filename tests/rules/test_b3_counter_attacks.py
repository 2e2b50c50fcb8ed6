import pytest

from tests.rules.bout import AXE, BOW, CLAWS


def test_b3_a_counter_that_hits_does_its_damage_and_the_grab_is_not_rolled(bout):
    bout.set("gnoll", weapon=AXE)
    assert bout.do("grab", "ada", "gnoll", "gnoll attack 10 damage 7") == "countered"
    assert (bout.damage, bout.shows("gnoll")) == ({"ada": 7}, set())


@pytest.mark.parametrize("stats", [{"weapon": CLAWS}, {"weapon": AXE, "kind": "character", "fighter": True}])
def test_b3_armed_monsters_and_fighters_counter(bout, stats):
    bout.set("gnoll", **stats)
    assert bout.do("grab", "ada", "gnoll", "gnoll attack 9, ada attack 10") == "landed"


@pytest.mark.parametrize(
    "stats",
    [
        {"weapon": AXE, "kind": "character"},
        {"weapon": AXE, "counters": False},
        {"weapon": BOW},
        {"weapon": {"kind": "punch"}},
        {"touch_attack": {"name": "Frost", "damage": "1d4"}},
    ],
)
def test_b3_nobody_else_counters(bout, stats):
    bout.set("gnoll", **stats)
    bout.grip("ada", "gnoll")
    assert bout.rollers == {"ada"}


@pytest.mark.parametrize(("hit_dice", "counters"), [("1/2", 1), ("1-1", 1), ("2+3", 2), (3.5, 3)])
def test_b3_each_round_gives_a_counter_for_each_whole_hit_die(bout, hit_dice, counters):
    bout.set("gnoll", weapon=AXE, hit_dice=hit_dice)
    for _ in range(2):
        for _ in range(counters):
            bout.do("grab", "ada", "gnoll", "gnoll attack 1, ada attack 1")
        bout.do("grab", "ada", "gnoll", "ada attack 1")
        assert bout.rollers == {"ada"}
        bout.end_round()


def test_b3_per_grab_makes_all_the_counters_against_every_grab_until_one_hits(bout):
    bout.set("gnoll", weapon=AXE, hit_dice=3)
    bout.rule(counter_attacks="per_grab")
    assert bout.do("grab", "ada", "gnoll", "gnoll attack 1 attack 1 attack 1, ada attack 1") == "missed"
    assert bout.do("grab", "ada", "gnoll", "gnoll attack 1 attack 10 damage 1") == "countered"


def test_b3_counters_can_be_switched_off(bout):
    bout.set("gnoll", weapon=AXE)
    bout.rule(counter_attacks="off")
    bout.grip("ada", "gnoll")
    assert bout.rollers == {"ada"}


def test_b3_a_wrestlers_counter_has_a_wrestlers_penalties(bout):
    bout.grip("bo", "gnoll")
    bout.set("gnoll", weapon=AXE)
    bout.do("grab", "ada", "gnoll", "gnoll attack 14 damage 7")
    assert (bout.bonus("gnoll"), bout.damage) == (-4, {"ada": 3})


def test_b3_a_counter_that_strays_does_not_stop_the_grab(bout):
    bout.grip("ada", "hag")
    bout.set("gnoll", weapon=AXE)
    assert bout.do("grab", "ada", "gnoll", "gnoll attack 13 stray 1 damage 5, ada attack 10") == "landed"
    assert bout.damage == {"hag": 5}

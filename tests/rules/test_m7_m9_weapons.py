import pytest

from tests.rules.bout import AXE, BOW, CLAWS, KNIFE


@pytest.mark.parametrize(
    ("total", "fragile", "outcome"),
    [
        (1, True, "fumbled"),
        (2, True, "failed"),
        (4, True, "failed"),
        (5, True, "succeeded"),
        (6, True, "succeeded"),
        (7, False, "succeeded"),
        (7, True, "broken"),
    ],
)
def test_m7_every_row(bout, total, fragile, outcome):
    bout.set("gnoll", weapon=BOW)
    assert bout.maneuver("disarm", "ada", "gnoll", 1, effect_modifier=total - 1, fragile=fragile) == outcome
    assert ("disarmed" in bout.shows("gnoll"), bout.shows("ada"), bout.damage) == (total >= 5, set(), {})


@pytest.mark.parametrize(("weapon", "conditions"), [(None, []), (CLAWS, []), (KNIFE, ["disarmed"])])
def test_m7_there_has_to_be_a_weapon_in_hand_or_a_named_item(bout, weapon, conditions):
    bout.set("gnoll", weapon=weapon)
    bout.adjust("gnoll", add=conditions)
    assert bout.refusal("maneuver", "ada", "gnoll", maneuver="disarm") == "nothing_to_disarm"
    assert bout.maneuver("disarm", "ada", "gnoll", 5, item="wand") == "succeeded"


def test_m7_losing_an_item_leaves_him_his_weapon(bout):
    bout.set("gnoll", weapon=AXE)
    bout.maneuver("disarm", "ada", "gnoll", 5, item="wand")
    assert bout.shows("gnoll") == set()


@pytest.fixture
def guarded(bout):
    """The gnoll could not counter a grab, which makes no difference to M8."""
    bout.set("gnoll", weapon=AXE, kind="character", counters=False)
    bout.rule(armed_defender="automatic_hit")
    return bout


@pytest.mark.parametrize("name", ["tackle", "pin", "bearhug", "choke"])
@pytest.mark.parametrize(("mode", "dice"), [("free_attack", "attack 10 damage 5"), ("automatic_hit", "damage 5")])
def test_m8_an_armed_target_strikes_first_and_the_maneuver_goes_on(guarded, name, mode, dice):
    guarded.rule(armed_defender=mode)
    assert guarded.do("maneuver", "ada", "gnoll", f"gnoll {dice}, ada attack 10 effect 5", maneuver=name) == "succeeded"
    assert guarded.damage == {"ada": 5}


@pytest.mark.parametrize(
    ("name", "weapon", "mode"),
    [("trip", AXE, "free_attack"), ("disarm", AXE, "free_attack"), ("pin", BOW, "free_attack"), ("pin", AXE, None)],
)
def test_m8_gives_no_blow_by_default_or_against_a_trip_or_disarm_or_with_a_missile(guarded, name, weapon, mode):
    guarded.set("gnoll", weapon=weapon)
    guarded.rule(armed_defender=mode)
    guarded.maneuver(name, "ada", "gnoll", 3)
    assert guarded.rollers == {"ada"}


def test_m8_skips_follow_ups(guarded):
    guarded.do("maneuver", "ada", "gnoll", "gnoll damage 1, ada attack 10 effect 5", maneuver="bearhug")
    guarded.maneuver("choke", "ada", "gnoll", 3)
    assert guarded.rollers == {"ada"}


def test_m8_spends_no_counter(guarded):
    guarded.set("gnoll", fighter=True, counters=True)
    guarded.do("maneuver", "ada", "gnoll", "gnoll damage 1, ada attack 2", maneuver="pin")
    assert guarded.do("grab", "ada", "gnoll", "gnoll attack 10 damage 1") == "countered"


def test_m8_a_wrestlers_automatic_hit_is_halved(guarded):
    guarded.grip("ada", "gnoll")
    guarded.do("maneuver", "ada", "gnoll", "gnoll damage 7, ada attack 2", maneuver="pin")
    assert guarded.damage == {"ada": 3}


def test_m8_a_free_attack_can_stray(guarded):
    guarded.rule(armed_defender="free_attack")
    guarded.grip("ada", "hag")
    guarded.do("maneuver", "ada", "gnoll", "gnoll attack 13 stray 1 damage 7, ada attack 2", maneuver="pin")
    assert guarded.damage == {"hag": 7}


def test_m8_an_actor_whom_the_blow_knocks_out_has_missed_unrolled(guarded):
    guarded.set("gnoll", weapon={**AXE, "table": "choke"})
    assert guarded.do("maneuver", "ada", "gnoll", "gnoll damage 5", maneuver="tackle") == "missed"


@pytest.mark.parametrize(("face", "shown"), [(3, set()), (4, {"prone"})])
def test_m9_the_damage_total_is_looked_up_with_its_bonus_but_not_the_higher_scores(bout, face, shown):
    bout.set("ada", weapon={**AXE, "table": "trip"}, dexterity=18, damage_bonus=1)
    assert bout.do("attack", "ada", "gnoll", f"ada attack 10 damage {face}") == "hit"
    assert (bout.shows("gnoll"), bout.damage, bout.interrupted) == (shown, {"gnoll": face + 1}, {"gnoll"})


def test_m9_the_total_counts_before_halving_and_the_rows_damage_is_added(bout):
    bout.grip("ada", "gnoll")
    bout.do("attack", "ada", "gnoll", "ada attack 20 damage 7", weapon={**AXE, "table": "tackle"})
    assert ("prone" in bout.shows("gnoll"), bout.damage) == (True, {"gnoll": 4})


def test_m9_applies_to_a_counter(bout):
    bout.set("gnoll", weapon={**AXE, "table": "trip"})
    bout.do("grab", "ada", "gnoll", "gnoll attack 10 damage 5")
    assert bout.shows("ada") == {"prone"}


def test_m9_never_applies_to_a_stray(bout):
    bout.grip("bo", "gnoll")
    bout.do("attack", "ada", "gnoll", "ada attack 2 stray 1 damage 5", weapon={**AXE, "table": "trip"})
    assert bout.shows("bo") == bout.shows("gnoll") == {"grappling"}


@pytest.mark.parametrize("ghost", ["ada", "gnoll"])
def test_m9_never_applies_to_the_incorporeal(bout, ghost):
    bout.set(ghost, incorporeal=True)
    bout.do("attack", "ada", "gnoll", "ada attack 10 damage 5", weapon={**AXE, "table": "trip"})
    assert (bout.shows("gnoll"), bout.damage) == (set(), {"gnoll": 5})


@pytest.mark.parametrize(("weapon", "shown"), [(KNIFE, {"disarmed"}), (CLAWS, set())])
def test_m9_a_weapons_disarm_needs_something_to_take(bout, weapon, shown):
    bout.set("gnoll", weapon=weapon)
    assert bout.do("attack", "ada", "gnoll", "ada attack 10 damage 5", weapon={**AXE, "table": "disarm"}) == "hit"
    assert bout.shows("gnoll") == shown

import pytest

from tests.rules.bout import AXE


@pytest.fixture
def tangle(bout):
    """Ada holds the gnoll, chokes Bo, has snared the hag, and is herself in Bo's snare and the hag's bearhug."""
    bout.hold("ada", "gnoll", binding=9)
    bout.maneuver("choke", "ada", "bo", 2)
    bout.maneuver("bearhug", "hag", "ada", 5)
    bout.snare("ada", "hag", 7)
    bout.snare("bo", "ada", 2)
    return bout


@pytest.mark.parametrize("condition", ["unconscious", "dead"])
def test_c5_the_unconscious_and_the_dead_cannot_act_or_be_grabbed(bout, condition):
    bout.adjust("ada", add=[condition])
    assert bout.refusal("attack", "ada", "gnoll") == "cannot_act"
    assert bout.refusal("grab", "gnoll", "ada") == "invalid_target"


def test_c5_neither_the_dead_nor_oneself_is_a_target(bout):
    bout.adjust("gnoll", add=["dead"])
    assert bout.refusal("attack", "ada", "gnoll") == "invalid_target"
    assert bout.refusal("attack", "ada", "ada") == "invalid_target"


def test_c5_the_unconscious_are_attacked_at_no_bonus(bout):
    bout.adjust("gnoll", add=["unconscious"])
    bout.do("attack", "ada", "gnoll", "ada attack 5")
    assert bout.bonus("ada") == 0


def test_c5_passing_out_ends_his_grips_and_his_restraints_on_others(tangle):
    tangle.adjust("ada", add=["unconscious"])
    assert (tangle.shows("gnoll"), tangle.binding("gnoll"), tangle.shows("bo")) == (set(), 4, set())
    assert tangle.shows("ada") == {"unconscious", "held", "bearhugged", "snared"}
    assert "snared" in tangle.shows("hag")


@pytest.mark.parametrize(("kind", "fields"), [("adjust", {"add": ["dead"]}), ("remove", {})])
def test_c5_death_or_removal_ends_everything_that_involves_him(tangle, kind, fields):
    tangle.do(kind, target="ada", **fields)
    assert {status for shown in tangle.position.statuses().values() for status in shown} <= {"dead"}
    assert (tangle.binding("gnoll"), tangle.binding("hag")) == (4, 3)


def test_c5_the_dead_are_neither_unconscious_nor_suffocating(bout):
    bout.adjust("ada", add=["unconscious", "suffocating", "prone", "dead"])
    assert bout.shows("ada") == {"dead", "prone"}
    bout.adjust("ada", add=["unconscious", "suffocating", "disarmed"])
    assert bout.shows("ada") == {"dead", "prone", "disarmed"}


def test_c5_the_referee_can_revive_or_remove_the_dead(bout):
    for who in ("ada", "bo"):
        bout.adjust(who, add=["dead"])
    bout.adjust("ada", remove=["dead"])
    bout.do("remove", target="bo")
    assert (bout.shows("ada"), [*bout.last.left]) == (set(), ["bo"])


def test_c5_the_defeated_let_go_as_soon_as_that_is_merged_and_show_no_status(tangle):
    tangle.set("ada", defeated=True)
    tangle.do("setup")
    assert (tangle.shows("gnoll"), tangle.binding("gnoll"), tangle.shows("bo")) == (set(), 4, set())
    assert tangle.shows("ada") == {"held", "bearhugged", "snared"}


def test_c5_the_defeated_let_go_before_anything_is_rolled(bout):
    bout.pin("ada", "gnoll")
    bout.set("ada", defeated=True)
    bout.do("attack", "bo", "gnoll", "bo attack 5")
    assert bout.bonus("bo") == 0


def test_c5_the_defeated_count_as_unconscious_except_for_a_coup_de_grace(bout):
    bout.set("gnoll", defeated=True)
    bout.end_round()
    assert not bout.position.can_move("gnoll")
    assert bout.refusal("attack", "gnoll", "ada") == "cannot_act"
    assert bout.refusal("grab", "ada", "gnoll") == "invalid_target"
    assert bout.refusal("coup_de_grace", "ada", "gnoll") == "not_unconscious"


def test_c5_the_defeated_strike_no_defenders_blow(bout):
    bout.set("gnoll", defeated=True, weapon=AXE)
    bout.rule(armed_defender="automatic_hit")
    bout.maneuver("tackle", "ada", "gnoll", 5)
    assert bout.damage == {}


def test_c5_turning_incorporeal_ends_nothing(bout):
    bout.pin("ada", "gnoll")
    bout.set("gnoll", incorporeal=True)
    bout.end_round()
    assert "pinned" in bout.shows("gnoll")

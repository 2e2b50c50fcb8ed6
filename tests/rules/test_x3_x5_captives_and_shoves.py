import pytest

from tests.rules.bout import AXE, Bout
from tussle.rules import CoupDeGrace, Refusal, read_table, resolve


def tie(bout, actor, target):
    bout.pin(actor, target)
    assert bout.do("tie_up", actor, target) == "done"


def test_tying_needs_a_subdued_foe_of_a_manageable_size_and_ends_the_grip(bout):
    assert bout.refusal("tie_up", "ada", "gnoll") == "not_helpless"
    tie(bout, "ada", "gnoll")
    assert (bout.shows("gnoll"), bout.shows("ada"), bout.position.can_move("gnoll")) == ({"tied"}, set(), False)
    assert bout.refusal("tie_up", "ada", "gnoll") == "already_tied"
    bout.set("hag", size="huge", defeated=True)
    assert bout.refusal("tie_up", "ada", "hag") == "too_big"


def test_the_tied_can_do_little_and_are_easy_to_hit(bout):
    tie(bout, "ada", "gnoll")
    assert bout.refusal("attack", "gnoll", "gnoll") == bout.refusal("recover", "gnoll", condition="tied") == "tied"
    assert bout.refusal("grab", "ada", "gnoll") == "invalid_target"
    assert bout.do("use_ability", "gnoll", ability="spell") == "blocked"
    assert bout.do("recover", "gnoll", condition="prone") == "done"
    bout.snare("ada", "gnoll", 30)
    bout.do("attack", "bo", "gnoll", "bo attack 1")
    assert bout.bonus("bo") == 4
    bout.end_round()
    assert bout.rollers == set()


@pytest.mark.parametrize(
    ("face", "modifier", "outcome"), [(5, 0, "failed"), (6, 0, "succeeded"), (6, -1, "failed"), (4, 2, "succeeded")]
)
def test_ropes_are_slipped_on_a_plain_total_of_six(bout, face, modifier, outcome):
    bout.adjust("gnoll", add=["tied", "crippled"])
    assert bout.do("break_free", "gnoll", dice=f"gnoll effect {face}", effect_modifier=modifier) == outcome
    assert ("tied" in bout.shows("gnoll")) == (outcome == "failed")


def test_a_carry_outlasts_the_fight_and_the_death_of_the_carried(bout):
    tie(bout, "ada", "gnoll")
    bout.do("carry", "ada", "gnoll")
    assert bout.refusal("carry", "bo", "gnoll") == "caught"
    bout.adjust("gnoll", add=["dead"])
    bout.do("end_fight")
    assert (sorted(bout.position.stances), bout.position.following()) == (["ada", "gnoll"], {"gnoll": "ada"})
    bout.do("release", "ada", "gnoll")
    assert bout.shows("gnoll") == {"tied", "dead"}
    assert bout.refusal("release", "ada", "gnoll") == "invalid_target"


@pytest.mark.parametrize(
    "interrupt",
    [
        lambda bout: bout.do("recover", "bo", "gnoll", condition="tied"),
        lambda bout: bout.snare("hag", "gnoll", 1),
        lambda bout: bout.snare("hag", "ada", 30),
        lambda bout: bout.do("remove", target="ada"),
        lambda bout: bout.do("clear", target="gnoll", status="carried"),
        lambda bout: (bout.set("ada", hit_points=0), bout.do("setup")),
    ],
)
def test_what_ends_a_carry(bout, interrupt):
    bout.adjust("gnoll", add=["tied"])
    bout.do("carry", "ada", "gnoll")
    interrupt(bout)
    assert "carried" not in bout.shows("gnoll")


def test_an_equal_is_dragged_only_when_pinned_and_the_snared_never(bout):
    bout.hold("ada", "gnoll")
    assert bout.position.following() == {}
    bout.adjust("gnoll", binding=20)
    assert bout.position.following() == {"gnoll": "ada"}
    bout.snare("bo", "gnoll", 1)
    assert bout.position.following() == {}


def test_a_shove_pushes_its_target_out_of_a_clinch(bout):
    bout.hold("gnoll", "bo")
    assert bout.maneuver("shove", "ada", "gnoll", 6, effect_modifier=1) == "succeeded"
    assert (bout.last.impacts["gnoll"].pushed, bout.interrupted) == (10, {"gnoll"})
    assert (bout.shows("gnoll"), bout.shows("bo"), bout.binding("bo")) == ({"prone"}, set(), 3)


def test_the_snared_fall_where_they_stand(bout):
    bout.snare("bo", "gnoll", 1)
    bout.maneuver("shove", "ada", "gnoll", 6, effect_modifier=1)
    assert (bout.last.impacts["gnoll"].pushed, bout.shows("gnoll")) == (0, {"held", "snared", "prone"})


def test_a_campaigns_own_shove_takes_the_built_in_ones_place():
    bout = Bout({"shove": read_table("shove", {"rows": [{"from": 1, "outcome": "fumbled"}]})})
    assert bout.maneuver("shove", "ada", "gnoll", 6) == "fumbled"


def test_the_pinned_give_no_coup_de_grace_except_in_a_log_of_version_1(bout):
    bout.adjust("hag", add=["unconscious"])
    bout.set("ada", weapon=AXE)
    bout.pin("gnoll", "ada")
    with pytest.raises(Refusal, match="pinned"):
        resolve(bout.encounter, CoupDeGrace("ada", "hag"))
    assert resolve(bout.encounter, CoupDeGrace("ada", "hag"), rules_version=1).outcome == "done"

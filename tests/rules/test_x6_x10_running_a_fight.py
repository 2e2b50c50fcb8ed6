import pytest

from tests.rules.bout import AXE
from tussle.rules import InvalidInput, Position, Snare, legal_actions, read_action, read_snare, resolve


def grabs(target, *actors):
    return [{"type": "grab", "actor": actor, "target": target} for actor in actors]


def test_a_group_skips_what_is_refused_and_is_undone_as_one(bout):
    before = bout.encounter
    bout.do("group", dice="ada attack 10, bo attack 8", actions=grabs("gnoll", "ada", "ada", "bo"))
    assert bout.last.outcomes == ["landed", "already_wrestling", "landed"]
    bout.do("undo")
    assert bout.encounter == before


def test_a_group_of_refusals_gets_the_first_and_a_malformed_member_refuses_the_whole(bout):
    assert bout.refusal("group", actions=[*grabs("ada", "ada"), {"type": "release", "actor": "bo"}]) == "invalid_target"
    assert bout.refusal("group", dice="ada attack 10", actions=grabs("gnoll", "ada", "nobody")) == "unknown_combatant"


@pytest.mark.parametrize(
    "members",
    [
        grabs("gnoll", "ada"),
        grabs("gnoll", *["ada"] * 51),
        [*grabs("gnoll", "ada"), {"type": "undo"}],
        [*grabs("gnoll", "ada"), {"type": "snare", "target": "bo", "binding": "2"}],
        [*grabs("gnoll", "ada"), {"type": "group", "actions": grabs("gnoll", "ada", "bo")}],
    ],
)
def test_a_group_has_2_to_50_members_with_actors(members):
    with pytest.raises(InvalidInput):
        read_action({"type": "group", "actions": members})


def test_a_trap_needs_no_roll_to_hit_and_nobody_can_release_it(bout):
    assert bout.do("snare", None, "ada", "ada binding 2 3", preset="net") == "landed"
    assert (bout.shows("ada"), bout.binding("ada")) == ({"held", "snared"}, 5)
    assert bout.refusal("release", "gnoll") == "nothing_to_release"


def test_a_campaigns_snare_is_a_preset_and_a_combatants_list_only_shortens_the_offers(bout):
    snares = {"glue": read_snare("glue", {"binding": "7", "attack_roll": False})}
    bout.set("ada", snares=["glue", "unknown"])
    bout.do("setup")
    offered = legal_actions(Position(bout.encounter, snares=snares), "ada", ["gnoll"])
    assert [action.preset for action in offered if action.type == "snare"] == ["glue"]
    assert resolve(bout.encounter, Snare("ada", "gnoll", preset="glue"), snares=snares).position.binding("gnoll") == 7
    assert bout.do("snare", "ada", "gnoll", "ada attack 1", preset="net") == "missed"


def test_damage_lowers_hit_points_and_undo_adds_it_to_what_is_left(bout):
    bout.set("gnoll", hit_points=5)
    bout.hold("gnoll", "bo")
    bout.do("attack", "ada", "gnoll", "ada attack 20 damage 8", weapon=AXE)
    assert (bout.position.combatant("gnoll").hit_points, bout.shows("bo")) == (-3, set())
    bout.set("gnoll", defeated=False)
    assert bout.refusal("attack", "gnoll", "ada") == "cannot_act"
    bout.set("gnoll", hit_points=1)
    bout.do("setup")
    bout.do("undo")
    assert (bout.position.combatant("gnoll").hit_points, bout.shows("bo")) == (9, {"grappling", "held"})


def test_an_actor_who_falls_to_a_defenders_blow_finishes_the_maneuver_and_then_lets_go(bout):
    bout.rule(armed_defender="automatic_hit")
    bout.set("ada", hit_points=1)
    bout.set("gnoll", weapon=AXE)
    assert (
        bout.do("maneuver", "ada", "gnoll", "gnoll damage 1, ada attack 20 effect 5", maneuver="choke") == "succeeded"
    )
    assert bout.shows("gnoll") == {"unconscious", "prone"}


def test_the_named_stay_or_leave_whatever_their_condition(bout):
    bout.adjust("gnoll", add=["prone"])
    assert bout.refusal("end_fight", stay=["ada"], leave=["ada"]) == "invalid_request"
    assert bout.refusal("end_fight", leave=["nobody"]) == "unknown_combatant"
    bout.do("end_fight", stay=["ada"], leave=["gnoll", "gnoll"])
    assert [*bout.position.stances] == ["ada"]


def test_size_limits_refuse_a_maneuver_and_silence_a_weapons_table(bout):
    bout.rule(rule_set="brawl")
    bout.set("gnoll", size="huge")
    bout.do("attack", "ada", "gnoll", "ada attack 20 damage 6", weapon={**AXE, "table": "trip"})
    assert bout.shows("gnoll") == set()
    assert bout.refusal("maneuver", "ada", "gnoll", maneuver="takedown") == "too_big"


@pytest.mark.parametrize(("hit_dice", "tied", "out"), [(2, False, False), (2, True, True), (1, False, True)])
def test_a_knock_out_can_need_a_pin(bout, hit_dice, tied, out):
    bout.rule(knockout_needs_pin=True)
    bout.set("gnoll", hit_dice=hit_dice)
    bout.adjust("gnoll", add=["tied"] if tied else [])
    bout.maneuver("choke", "ada", "gnoll", 6)
    assert ("unconscious" in bout.shows("gnoll")) == out


def test_overbearing_and_being_prone_add_to_the_other_modifiers(bout):
    bout.rule(rule_set="dungeon", overbearing=1)
    bout.grip("ada", "gnoll")
    bout.adjust("gnoll", add=["prone"])
    bout.grip("bo", "gnoll")
    assert bout.bonus("bo") == 2 + 1 + 2
    bout.end_round()
    assert (bout.bonus("ada"), bout.bonus("gnoll"), bout.shows("gnoll")) == (1 + 2, -2, {"grappling", "prone"})

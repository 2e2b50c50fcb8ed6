import subprocess
import sys
from fractions import Fraction

import pytest

from tests.support.fights import Fight
from tussle.odds import TooLarge, action_odds, duel_odds, pile_odds
from tussle.odds.answers import Premises, answer_action, answer_duel
from tussle.odds.wording import percent
from tussle.rules import Declare, Encounter, EndRound, Grab, InvalidInput, Maneuver, Refusal, Snare

MEN = [{"id": who, "name": who.upper(), "strength": 11, "armor_class": 11} for who in "abc"]
GUARD = {"id": "b", "fighter": True, "weapon": {"kind": "large"}}


def fight_after(*actions, combatants=MEN):
    """Every d20 shows 15, and every d6 of Binding 4."""
    fight = Fight()
    dice = [
        {"by": who, "for": purpose, "faces": [face]}
        for who in "abc"
        for purpose, face in (("attack", 15), ("binding", 4))
    ]
    for action in actions:
        fight.send({"action": action, "combatants": combatants, "dice": dice})
    return fight.encounter


def grab(actor, target):
    return {"type": "grab", "actor": actor, "target": target}


def summary(encounter, action, **premises):
    return answer_action(Premises(encounter, **premises), action)["summary"]


def test_odds_need_only_the_standard_library():
    check = "import sys; before = {*sys.modules}; import tussle.odds.answers; print(*{*sys.modules} - before)"
    loaded = subprocess.run([sys.executable, "-c", check], capture_output=True, text=True, check=True).stdout.split()
    assert {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names == {"tussle"}


def test_a_supplied_die_counts_as_fallen():
    counter_missed = [{"by": "b", "for": "attack", "faces": [2]}]
    ask = {"combatants": [*MEN, GUARD]}
    assert action_odds(Encounter(), Grab("a", "b"), **ask).outcomes["landed"] == Fraction(1, 4)
    assert action_odds(Encounter(), Grab("a", "b"), dice=counter_missed, **ask).outcomes["landed"] == Fraction(1, 2)


def test_a_supplied_quick_strength_is_not_averaged():
    ask = {"combatants": [MEN[0], {"id": "b"}, {"id": "bystander"}]}
    strong = [{"by": "b", "for": "strength", "faces": [6, 6, 6]}]
    assert action_odds(Encounter(), Maneuver("a", "b", "tackle"), **ask).averaged == ("b",)
    odds = action_odds(Encounter(), Maneuver("a", "b", "tackle"), dice=strong, **ask)
    assert (odds.averaged, odds.outcomes["succeeded"]) == ((), Fraction(11, 20) * Fraction(2, 6))


def test_a_choke_lists_its_rows_and_the_statuses_that_they_bring():
    odds = action_odds(Encounter(), Maneuver("a", "b", "choke"), combatants=MEN)
    assert sorted(odds.rows.values()) == [Fraction(1, 12), Fraction(2, 12), Fraction(3, 12)]
    assert odds.statuses["b", "unconscious"] == Fraction(1, 6)


def test_a_crowd_of_bystanders_changes_no_chance_and_meets_no_limit():
    web, crowd = Snare("a", "b", preset="web"), [{"id": f"extra {number}"} for number in range(490)]
    pair = [{"id": "a"}, {"id": "b", "size": "large"}]
    assert action_odds(Encounter(), web, combatants=pair + crowd) == action_odds(Encounter(), web, combatants=pair)


def test_the_end_of_a_round_is_done_or_paused():
    pile = fight_after(grab("a", "b"), grab("c", "b"))
    assert action_odds(pile, EndRound()).outcomes == {"done": 1}
    assert action_odds(pile, EndRound(pause=True)).outcomes == {"awaiting_choices": 1}


def test_a_duel_with_no_grip_supposes_the_grab_and_gives_its_chance():
    supposed = duel_odds(Encounter(), "a", "b", combatants=[*MEN, GUARD])
    begun = duel_odds(fight_after(grab("a", "b")), "a", "b")
    assert (supposed.grab, begun.grab) == (Fraction(1, 4), None)
    assert supposed.rounds == begun.rounds


def test_a_paused_duel_keeps_the_rolls_already_made():
    paused = fight_after(
        grab("a", "b"), {"type": "adjust", "target": "b", "binding": 9}, {"type": "end_round", "pause": True}
    )
    assert duel_odds(paused, "a", "b").rounds[0].pins == Fraction(4, 6)
    assert summary(paused, Declare("b", intent="escape")).startswith("Escape: already hit")


def test_a_duel_ends_when_one_who_suffocates_dies():
    choking = fight_after(grab("a", "b"), {"type": "adjust", "target": "b", "add": ["suffocating"]})
    rulings = {"rounds_per_turn": 3, "clinch_lapses": False}
    duel = duel_odds(choking, "a", "b", rounds=3, rulings=rulings, intents={"a": "hold", "b": "hold"})
    assert [each.ended for each in duel.rounds] == [0, 0, 1]


def test_winning_an_item_from_a_ghost_counts_as_a_pin():
    ghost = [MEN[0], {"id": "b", "incorporeal": True}]
    seized = Fight().send(
        {
            "action": grab("a", "b") | {"item": "ring"},
            "combatants": ghost,
            "dice": [{"by": "a", "for": "attack", "faces": [20]}, {"by": "b:ring", "for": "strength", "faces": [1, 1]}],
        }
    )
    assert duel_odds(seized.encounter, "a", "b:ring").rounds[0].pins == Fraction(11, 20) * Fraction(4, 6)
    assert summary(Encounter(), Grab("a", "b", "ring"), combatants=ghost).startswith("Grab 55%, pin within 3 rounds ")


def test_a_third_wrestler_makes_it_no_duel():
    with pytest.raises(InvalidInput) as raised:
        duel_odds(fight_after(grab("c", "b")), "a", "b")
    assert raised.value.code == "not_a_duel"


def test_an_intent_that_could_not_be_declared_is_refused():
    with pytest.raises(Refusal) as raised:
        duel_odds(fight_after(grab("a", "b")), "a", "b", intents={"a": "throw"})
    assert raised.value.code == "no_pin"


def test_a_pile_is_the_same_for_the_same_seed_and_reports_each_trial():
    ticks = []
    ask = {"joining": "ac", "combatants": MEN, "trials": 100}
    first = pile_odds(Encounter(), "b", progress=lambda: ticks.append(1), **ask)
    assert first == pile_odds(Encounter(), "b", **ask)
    assert first.rounds != pile_odds(Encounter(), "b", seed=2, **ask).rounds
    assert (len(ticks), first.margin) == (100, pytest.approx(0.098))


def test_a_pile_pins_in_its_first_round_as_often_as_two_dice_say():
    weakling = [*MEN, {"id": "b", "strength": 6, "strength_modifier": 0}]
    pile = pile_odds(Encounter(), "b", joining="ac", combatants=weakling, rounds=1, trials=2000)
    assert pile.rounds[0].pins == pile.pinned["b"] == pytest.approx(1 / 4 * 21 / 36, abs=pile.margin)


def test_a_pile_needs_somebody_in_it():
    with pytest.raises(Refusal, match="Nobody has a grip with b"):
        pile_odds(Encounter(), "b", combatants=MEN)


TITANS = [{"id": who, "size": "gigantic", "strength": 1000} for who in "ab"]
HYDRA = [MEN[0], GUARD | {"hit_dice": 1000}]
CROWD = [{"id": str(number)} for number in range(21)]


@pytest.mark.parametrize(
    ("ask", "limit"),
    [
        (lambda: duel_odds(Encounter(), "a", "b", combatants=MEN, rounds=51), "50 rounds"),
        (lambda: duel_odds(Encounter(), "a", "b", combatants=TITANS, rounds=50), "8,000,000 steps"),
        (lambda: action_odds(Encounter(), Snare("a", "b", "100d1000"), combatants=MEN), "500"),
        (
            lambda: action_odds(Encounter(), Grab("a", "b"), combatants=HYDRA, rulings={"counter_attacks": "per_grab"}),
            "150,000 steps",
        ),
        (lambda: pile_odds(Encounter(), "0", joining=map(str, range(1, 21)), combatants=CROWD), "20 wrestlers"),
        (lambda: pile_odds(Encounter(), "b", joining="a", combatants=MEN, trials=10**7), "1,000,000 trials"),
    ],
)
def test_too_much_work_is_refused_with_the_limit_named(ask, limit):
    with pytest.raises(TooLarge, match=limit):
        ask()


def test_a_grabs_summary_counts_the_grab_in_its_chance_of_a_pin():
    strong = [MEN[0] | {"strength": 18, "attack_bonus": 1}, MEN[1]]
    third = duel_odds(Encounter(), "a", "b", combatants=strong).rounds[2]
    expected = percent(Fraction(11, 20) * (third.pins + third.both))
    assert summary(Encounter(), Grab("a", "b"), combatants=strong) == f"Grab 55%, pin within 3 rounds {expected}"


def test_summaries_tell_each_intents_chances():
    pinned = fight_after(grab("a", "b"), {"type": "end_round"}, {"type": "adjust", "target": "b", "binding": 12})
    assert summary(pinned, Declare("b", intent="break")).startswith("Break: hit 25%, clinch ends within 3 rounds ")
    assert summary(pinned, Declare("a", intent="throw")).startswith("Throw: hit 70%, clinch ends within 3 rounds ")
    assert summary(pinned, Declare("a", intent="hold")).startswith("Hold: no roll, ")


def test_a_summary_marks_what_it_estimates():
    assert "pin within 3 rounds about " in summary(fight_after(grab("c", "b")), Grab("a", "b"))


def test_the_summary_of_a_rounds_end_tells_of_each_duel():
    assert summary(fight_after(grab("a", "b")), EndRound()) == "This round: clinch ends 25%, still wrestling 75%"


def test_the_summary_of_a_rounds_end_estimates_a_pile():
    told = summary(fight_after(grab("a", "b"), grab("c", "b")), EndRound())
    assert "B gets free" in told
    assert told.endswith("(estimated)")


def test_labels_say_how_a_really_large_foe_is_beaten():
    premises = Premises(combatants=[MEN[0], MEN[1] | {"size": "huge"}])
    assert answer_duel(premises, "a", "b", 1)["labels"]["pins"] == "A trips B"
    assert answer_duel(premises, "a", "b", 1, on_pin={"a": "cling"})["labels"]["pins"] == "A clings to B"


def test_only_the_impossible_is_0_percent_and_only_the_certain_100():
    assert [*map(percent, (0, 0.001, Fraction(1, 8), 0.999, 1))] == ["0%", "<1%", "13%", ">99%", "100%"]

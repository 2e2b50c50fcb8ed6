import pytest

from tests.support.cast import END_ROUND, GNOLL, GRAB, HILDA, PAIR, SETUP, dice

TRIP = {"type": "maneuver", "actor": "hilda", "target": "gnoll", "maneuver": "trip"}


def prompts(api, action, **beside):
    """Answers each question with the highest faces, as a client would, and returns the questions."""
    asked, rolled = [], []
    while "needed" in (reply := api.attempt("cave", action, dice=rolled, **beside).json):
        needed = reply["needed"]
        asked.append(reply["prompt"])
        rolled = [*reply["dice"], {"by": needed["by"], "for": needed["for"], "faces": needed["sides"]}]
    assert all(roll["faces"] == roll["sides"] for roll in reply["rolls"] if roll["by"] in beside["physical_dice"])
    return asked


@pytest.mark.parametrize(
    ("action", "expected"),
    [
        (TRIP, ["Hilda rolls 1d20 to hit Gnoll (Trip)", "Hilda rolls 1d6 for the effect on Gnoll (Trip)"]),
        (GRAB, ["Gnoll rolls 1d20 to hit Hilda (striking back)", "Gnoll rolls 1d6 for damage to Hilda"]),
        (
            {
                "type": "group",
                "actions": [{"type": "release", "actor": "hilda"}, TRIP | {"actor": "gnoll", "target": "hilda"}],
            },
            ["Gnoll rolls 1d20 to hit Hilda (Trip)", "Gnoll rolls 1d6 for the effect on Hilda (Trip)"],
        ),
    ],
)
def test_each_prompt_says_what_the_roll_is_for_and_at_whom(api, action, expected):
    combatants = [HILDA, GNOLL | {"weapon": {"kind": "large"}}]

    assert prompts(api, action, combatants=combatants, physical_dice=["hilda", "gnoll"]) == expected


def test_a_newcomer_is_named_and_asked_in_the_lists_order(api):
    newcomers = [{"id": "z", "name": "Aldric"}, {"id": "a", "name": "Zed", "size": "small"}]

    assert prompts(api, SETUP, combatants=newcomers, physical_dice=["a", "z"]) == [
        "Aldric rolls 3d6 for Strength",
        "Zed rolls 2d8 for Strength",
    ]


def test_a_round_asks_for_every_d20_and_then_for_binding_in_the_lists_order(api):
    api.act("cave", GRAB, combatants=PAIR, dice=dice(hilda_attack=15))
    api.act("cave", {"type": "declare", "actor": "gnoll", "intent": "escape"})

    assert prompts(api, END_ROUND, physical_dice=["hilda", "gnoll"]) == [
        "Hilda rolls 1d20 to bind Gnoll",
        "Gnoll rolls 1d20 to escape from Hilda",
        "Hilda rolls 1d6 for Binding on Gnoll",
        "Gnoll rolls 1d6 to shed Binding",
    ]


def test_the_services_own_rolls_are_not_made_again_between_questions(api):
    api.act("cave", GRAB, combatants=PAIR, dice=dice(hilda_attack=15))
    first = api.attempt("cave", END_ROUND, physical_dice=["gnoll"]).json

    assert [(roll["by"], roll["for"]) for roll in first["dice"]] == [("hilda", "attack")]
    assert api.attempt("cave", END_ROUND, physical_dice=["gnoll"], dice=first["dice"]).json["dice"] == first["dice"]

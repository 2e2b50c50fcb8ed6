import pytest

from tests.support.cast import END_ROUND, GNOLL, GRAB, HILDA, PAIR, SETUP, UNDO, dice, pin_the_gnoll, throw_the_gnoll
from tussle.api.schemas.replies import EncounterSchema, ReplySchema

pytestmark = pytest.mark.both_databases


def test_a_grab_comes_back_as_statuses_rolls_and_cards(api):
    reply = api.act("cave", GRAB, combatants=PAIR, dice=dice(hilda_attack=11))

    assert ReplySchema().validate(reply) == {}
    assert (reply["encounter"], reply["revision"], reply["round"], reply["outcome"]) == ("cave", 1, 1, "landed")
    assert reply["tokens"]["gnoll"]["statuses"] == ["grappling"]
    (roll,) = reply["rolls"]
    assert (roll["total"], roll["against"], roll["supplied"]) == (13, 13, True)
    assert roll["modifiers"] == [{"value": 2, "rule": "C1", "label": "Attack bonus"}]
    assert sorted(card["audience"] for card in reply["cards"]) == ["public", "referee"]


def test_a_throw_is_reported_once_and_the_state_shows_only_what_lasts(api):
    pin_the_gnoll(api)
    thrown = throw_the_gnoll(api)["tokens"]["gnoll"]
    state = api.get("/v1/encounters/cave")

    assert (thrown["damage"], thrown["pushed"], thrown["pushed_by"]) == (3, 10, "hilda")
    assert EncounterSchema().validate(state) == {}
    assert (state["revision"], state["round"]) == (5, 4)
    assert state["tokens"]["gnoll"] == thrown | {"damage": 0, "pushed": 0, "pushed_by": None}


def test_the_state_says_who_holds_whom_and_what_each_may_intend(api):
    pin_the_gnoll(api)
    state = api.get("/v1/encounters/cave")

    assert state["clinches"] == [["gnoll", "hilda"]]
    assert state["links"] == [{"from": "hilda", "to": "gnoll", "kind": "hold"}]
    assert state["wrestlers"]["gnoll"]["intent"] == "break"
    assert "throw" in state["wrestlers"]["hilda"]["intents"]
    assert "throw" not in state["wrestlers"]["gnoll"]["intents"]


def test_every_action_that_a_reply_offers_is_accepted(api):
    offered = pin_the_gnoll(api)["legal"]

    assert set(offered) == {"hilda", "gnoll"}
    assert {action["type"] for action in offered["gnoll"]} == {"declare", "use_ability"}
    for action in offered["hilda"] + offered["gnoll"]:
        api.act("cave", action)
        api.act("cave", UNDO)


def test_a_refused_request_changes_nothing_at_all(api):
    pin_the_gnoll(api)
    before = api.get("/v1/encounters/cave"), api.get("/v1/changes")

    refused = api.attempt(
        "cave", GRAB, combatants=[HILDA | {"strength": 3}, {"id": "imp"}], rulings={"natural_rolls": False}
    )

    assert (refused.status_code, refused.json["code"]) == (409, "already_wrestling")
    assert refused.json["detail"].startswith("Hilda and Gnoll are already wrestling")
    assert (api.get("/v1/encounters/cave"), api.get("/v1/changes")) == before


def test_an_encounter_does_not_exist_until_an_action_is_accepted(api):
    assert api.attempt("cave", GRAB).json["code"] == "unknown_combatant"
    assert api.request("GET", "/v1/encounters/cave").json["code"] == "unknown_encounter"


def test_undo_goes_back_to_any_depth_and_passes_over_setup(api):
    api.act("cave", SETUP, combatants=PAIR)
    fights = [api.get("/v1/encounters/cave")["tokens"]]
    for action in (GRAB, END_ROUND, END_ROUND):
        api.act("cave", action, dice=dice(hilda_attack=15, hilda_binding=6, gnoll_attack=2))
        api.act("cave", SETUP)
        fights.append(api.get("/v1/encounters/cave")["tokens"])

    undos = [api.act("cave", UNDO) for _ in range(3)]

    assert [(undo["revision"], undo["undoes"]) for undo in undos] == [(8, 6), (9, 4), (10, 2)]
    assert [undo["tokens"] for undo in undos] == fights[2::-1]
    assert api.attempt("cave", UNDO).json["code"] == "nothing_to_undo"
    assert [entry["revision"] for entry in api.get("/v1/encounters/cave/log")["entries"] if entry["undone"]] == [
        2,
        4,
        6,
    ]


def test_the_referee_is_told_how_long_the_suffocating_have_to_live(api):
    choking = {"type": "adjust", "target": "gnoll", "add": ["suffocating"]}
    replies = [api.act("cave", choking, combatants=PAIR, rulings={"rounds_per_turn": 2})]
    replies += [api.act("cave", END_ROUND) for _ in range(2)]

    assert [reply["tokens"]["gnoll"]["rounds_to_live"] for reply in replies] == [2, 1, None]
    assert replies[-1]["tokens"]["gnoll"]["statuses"] == ["dead"]


def test_a_new_round_offers_the_choker_his_coup_de_grace(api):
    choke = GRAB | {"type": "maneuver", "maneuver": "choke"}
    api.act("cave", choke, combatants=PAIR, dice=dice(hilda_attack=20, hilda_effect=4))

    assert GRAB | {"type": "coup_de_grace"} in api.act("cave", END_ROUND)["legal"]["hilda"]


def test_whoever_leaves_is_listed_one_last_time(api):
    pin_the_gnoll(api)
    leaving = api.act("cave", {"type": "remove", "target": "hilda"})["tokens"]["hilda"]

    assert (leaving["statuses"], leaving["left"]) == ([], True)
    assert "hilda" not in api.act("cave", END_ROUND)["tokens"]


def test_an_option_comes_from_the_encounter_then_the_campaign(api):
    natural_one = {"combatants": PAIR, "dice": dice(hilda_attack=1)}
    sure_grab = GRAB | {"modifier": 30}
    assert api.act("a", sure_grab, **natural_one)["outcome"] == "missed"

    changed = api.request("PATCH", "/v1/options", json={"natural_rolls": False}).json

    assert changed["stated"] == {"natural_rolls": False}
    assert api.act("b", sure_grab, **natural_one)["outcome"] == "landed"
    assert api.act("c", sure_grab, **natural_one, rulings={"natural_rolls": True})["outcome"] == "missed"
    assert api.request("PATCH", "/v1/options", json={"natural_rolls": None}).json["options"]["natural_rolls"] is True


def test_physical_dice_are_asked_for_without_rolling_the_others_again(api):
    armed = GNOLL | {"weapon": {"kind": "large"}}
    beside = {"combatants": [HILDA, armed], "physical_dice": ["hilda"]}

    asked = api.attempt("cave", GRAB, **beside, dice=dice(gnoll_attack=2)).json

    assert asked["code"] == "dice_needed"
    assert asked["needed"] == {"by": "hilda", "for": "attack", "dice": "1d20", "sides": [20]}
    assert asked["dice"] == dice(gnoll_attack=2)
    assert api.act("cave", GRAB, **beside, dice=asked["dice"] + dice(hilda_attack=20))["outcome"] == "landed"

import pytest

from tests.support.cast import END_ROUND, GRAB, PAIR, SETUP, UNDO, dice, pin_the_gnoll

IMP = {"id": "imp", "name": "Imp", "strength": 5}


def cave(api):
    return api.get("/v1/encounters/cave")


def fight(api):
    return {part: cave(api)[part] for part in ("tokens", "combatants", "descending", "links", "rulings", "round")}


def take_back(api):
    undo = cave(api)["undo"]
    api.act("cave", undo["action"])
    return undo["takes_back"]


@pytest.mark.both_databases
def test_set_up_and_actions_are_taken_back_in_order_each_to_the_state_before_it(api):
    api.act("cave", SETUP, combatants=PAIR)
    steps = {
        "Hilda's “Grab” on Gnoll": (GRAB, {"dice": dice(hilda_attack=15)}),
        "adding Imp": (SETUP, {"combatants": [IMP]}),
        "the end of round 1": (END_ROUND, {"dice": dice(hilda_attack=15, hilda_binding=6, gnoll_attack=2)}),
        "the change to Gnoll": (SETUP, {"combatants": [{"id": "gnoll", "thac0": 18, "strength": None}]}),
        "the change to this encounter's options": (SETUP, {"rulings": {"natural_rolls": False}}),
        "the change to the hit points of Imp": (SETUP, {"combatants": [{"id": "imp", "hit_points": 3}]}),
        "the defeat of Hilda": (SETUP, {"combatants": [{"id": "hilda", "defeated": True}]}),
        "the removal of Hilda": ({"type": "remove", "target": "hilda"}, {}),
        "the end of the fight": ({"type": "end_fight"}, {}),
    }
    before = {}
    for words, (action, beside) in steps.items():
        before[words] = fight(api)
        api.act("cave", action, **beside)

    for words in reversed(steps):
        assert (take_back(api), fight(api)) == (words, before[words])
    assert cave(api)["undo"] is None


def test_a_plain_undo_still_passes_over_set_up(api):
    pin_the_gnoll(api)
    api.act("cave", SETUP, combatants=[IMP])

    assert api.act("cave", UNDO)["undoes_type"] == "end_round"
    assert "imp" in cave(api)["tokens"]
    assert cave(api)["undo"] == {"action": UNDO, "takes_back": "the end of round 1"}


def test_only_the_latest_set_up_can_be_named(api):
    api.act("cave", SETUP, combatants=PAIR)
    for action, beside in ((SETUP, [IMP]), (END_ROUND, []), (SETUP, [IMP | {"size": "tiny"}]), (SETUP, [{"id": "x"}])):
        api.act("cave", action, combatants=beside)

    refused = [api.attempt("cave", UNDO | {"setup": revision}).json.get("code") for revision in (1, 2, 3, 4, 99, 5, 5)]
    assert refused == [*["nothing_to_undo"] * 5, None, "nothing_to_undo"]


def test_a_set_up_that_changes_nothing_is_passed_over(api):
    pin_the_gnoll(api)
    api.act("cave", SETUP, combatants=PAIR)

    assert cave(api)["undo"]["action"] == UNDO


def test_players_are_told_of_an_undone_set_up_only_if_it_changed_a_status(api):
    pin_the_gnoll(api)
    seen = []
    for entry in (IMP, {"id": "hilda", "defeated": True}):
        api.act("cave", SETUP, combatants=[entry])
        seen.append(api.act("cave", cave(api)["undo"]["action"])["visibility"])

    assert seen == ["referee", "public"]
    assert "undo" not in api.get("/v1/encounters/cave", key=api.make_key("viewer"))


def test_a_log_with_undone_set_up_imports_and_can_be_undone_further(api):
    pin_the_gnoll(api)
    api.act("cave", SETUP, combatants=[IMP | {"descending_armor_class": 4}])
    api.act("cave", SETUP, combatants=[{"id": "hilda", "defeated": True}])
    take_back(api)
    before, exported = fight(api), api.get("/v1/encounters/cave/export")
    api.request("DELETE", "/v1/encounters/cave")

    assert api.request("POST", "/v1/encounters/cave/import", json=exported).status_code == 201
    assert fight(api) == before
    assert take_back(api) == "adding Imp"


@pytest.mark.both_databases
def test_a_shortened_export_never_starts_between_a_set_up_and_its_undo(api):
    pin_the_gnoll(api)
    api.act("cave", SETUP, combatants=[IMP])
    api.act("cave", END_ROUND)
    take_back(api)
    take_back(api)
    api.act("cave", END_ROUND)

    for last in range(1, 6):
        exported = api.get(f"/v1/encounters/cave/export?last={last}")
        assert [entry["revision"] for entry in exported["log"]] == ([4, 5, 6, 7, 8] if last == 5 else [8])
        assert api.request("POST", f"/v1/encounters/copy{last}/import", json=exported).status_code == 201

"""`format_1.json` was written by the first release. It is never regenerated: every release has to read it."""

import json
from pathlib import Path

import pytest

from tussle.rules import EndRound, InvalidInput, Roller, Undo, dump_encounter, load_encounter, resolve
from tussle.rules.stored import dump_checkpoint, load_checkpoint

FORMAT_1 = json.loads(Path(__file__).with_name("format_1.json").read_text(encoding="utf-8"))


def test_a_paused_round_in_the_first_format_can_be_finished_and_undone():
    paused = load_encounter(FORMAT_1["encounter"])
    ended = resolve(paused, EndRound(), dice=Roller([{"by": "ada", "for": "damage", "faces": [2]}]))
    assert ended.position.statuses()["gnoll"] == ["held", "pinned", "snared", "limb_pinned", "prone"]
    assert (ended.impacts["gnoll"].pushed, ended.position.combatant("hag:ring").strength) == (5, 5)
    undone = resolve(ended.encounter, Undo(), checkpoint=load_checkpoint(FORMAT_1["checkpoint"]))
    assert (undone.encounter, undone.impacts["gnoll"].damage) == (paused, -2)


def test_the_age_of_grips_survives_a_store_that_sorts_keys(bout):
    bout.grip("ada", "hag")
    bout.grip("ada", "bo")
    bout.encounter = load_encounter(json.loads(json.dumps(dump_encounter(bout.encounter), sort_keys=True)))
    assert bout.position.foe_of("ada") == "hag"


def test_a_stored_undo_does_not_bring_back_a_condition_that_somebody_entered_with(bout):
    bout.set("cy", strength=12, conditions=["prone"])
    bout.do("recover", "cy", condition="prone")
    before = bout.encounter
    bout.grip("ada", "hag")
    stored = json.loads(json.dumps(dump_checkpoint(bout.last.checkpoint)))
    assert resolve(bout.encounter, Undo(), checkpoint=load_checkpoint(stored)).encounter == before
    assert list(stored["stances"]) == ["cy"]


def test_a_newer_format_is_turned_away_with_advice():
    with pytest.raises(InvalidInput, match="Upgrade") as raised:
        load_encounter({**FORMAT_1["encounter"], "format": 3})
    assert raised.value.code == "newer_format"


@pytest.mark.parametrize("data", [None, [], {}, {"format": 1}, {**FORMAT_1["encounter"], "sheets": [7]}])
def test_what_is_no_stored_encounter_is_turned_away(data):
    with pytest.raises(InvalidInput):
        load_encounter(data)

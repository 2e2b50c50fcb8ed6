import re
from collections import Counter
from dataclasses import replace

import pytest

from tests.presentation.cards.fights import BROM, CORA, ORC, SWORD, Fight, Page, card
from tussle.presentation.audience import public_reply
from tussle.presentation.cards.rolls import PURPOSE_WORDS
from tussle.presentation.wording import GROUPS, WORDINGS, offer_label, sentence
from tussle.rules import legal_actions
from tussle.rules.actions import ACTIONS
from tussle.rules.actions.recover import RECOVERABLE
from tussle.rules.dice import PURPOSES
from tussle.rules.events import EVENT_TYPES
from tussle.rules.statuses import RECORDS

PRONOUNS = re.compile(r"\b(he|him|his|himself|she|her|hers|herself)\b", re.IGNORECASE)
TOKENS = {"a": {"name": "Ann", "strength": 9}, "b": {"name": "Bo", "strength": 12}}
EVERY_FIELD = {"actor": "a", "target": "b", "intended": "a", "owner": "a", "members": ["a", "b"], "cause": "attack"}
EVERY_FIELD |= {"weapon": "axe", "name": "net", "label": "Trip", "damage": 2, "amount": 3, "round": 1, "rounds_left": 2}
EVERY_FIELD |= {"intent": "bind", "outcome": "failed", "ability": "spell", "condition": "prone"}
EVERY_FIELD |= {"holder": "b", "distance": 5, "text": "{actor} is pinned."}


@pytest.mark.parametrize("kind", EVENT_TYPES)
def test_every_type_of_event_has_a_sentence_with_no_pronoun(kind):
    told = sentence({"type": kind, **EVERY_FIELD}, TOKENS)
    assert re.fullmatch(r"[A-Z][^{}\x00-\x1f]+\.", told)
    assert not PRONOUNS.search(told)


def events_of(wording):
    return [*wording.lead, *wording.normal, *wording.minor]


@pytest.mark.parametrize("kind", ACTIONS)
def test_every_action_has_a_wording_with_a_sentence_for_each_of_its_events(kind):
    assert WORDINGS[kind].group in GROUPS
    assert set(ACTIONS[kind].events) <= set(events_of(WORDINGS[kind]))


def test_no_event_is_worded_twice_and_no_sentence_is_left_over():
    worded = Counter(kind for wording in WORDINGS.values() for kind in events_of(wording))
    assert [kind for kind, times in worded.items() if times > 1 or kind not in EVENT_TYPES] == []


def test_a_card_with_nothing_to_tell_never_borrows_the_sentence_of_another_action(monkeypatch):
    def sentences():
        return card(Fight({"id": "orc", "kind": "monster"}).act("setup"))["text"].splitlines()[1:]

    assert sentences() == ["The referee sizes up the combatants."]
    monkeypatch.setitem(WORDINGS, "setup", replace(WORDINGS["setup"], uneventful=None))
    assert sentences() == []


@pytest.mark.parametrize("status", RECORDS.values(), ids=RECORDS)
def test_every_status_has_the_words_that_its_kind_needs(status):
    assert status.forbids.endswith(".")
    assert bool(status.caused_by) == (status.kind != "lasting")
    assert status.link or status.kind != "restraint"
    assert bool(status.self_help) == bool(status.aid) == (status.name in RECOVERABLE)
    assert set(status.supersedes) <= set(RECORDS)


def test_every_purpose_of_a_roll_has_its_words():
    assert set(PURPOSE_WORDS) == set(PURPOSES)


def test_an_unknown_event_has_no_sentence():
    assert sentence({"type": "yodel.heard"}, TOKENS) is None


def test_a_monsters_quick_strength_has_a_sentence_for_the_referee_alone():
    reply = Fight({"id": "orc", "name": "Orc", "kind": "monster"}).act("setup", dice="orc strength 6 5 4")
    public = public_reply(reply)
    assert sentence(reply["events"][0], reply["tokens"]) == "Orc rolls a Quick Strength of 16."
    assert sentence(public["events"][0], public["tokens"]) is None
    assert "Orc" not in card(reply)["text"]


def test_random_fights_word_every_event_and_every_legal_action():
    wraith = {"id": "wraith", "name": "Wraith", "incorporeal": True}
    imp = {"id": "imp", "name": "Imp", "kind": "monster", "size": "tiny", "touch_attack": {"damage": "1d2"}}
    imp |= {"seizing_attack": {"preset": "tentacles", "each_round": "1d2", "sever": 2}, "hit_points": 30}
    seen = set()
    for seed, mode in enumerate(("none", "free_attack", "automatic_hit") * 4):
        fight = Fight(BROM, CORA, ORC | {"weapon": SWORD}, wraith, imp, seed=seed, armed_defender=mode)
        for reply in fight.at_random(80):
            seen.update(event["type"] for event in reply["events"])
            assert all(sentence(event, reply["tokens"]) for event in reply["events"])
            for each in reply["cards"]:
                assert not PRONOUNS.search(each["text"] + each["html"])
                assert not re.search(r"\bNone\b|\bsomeone\b(?! gives)|[{}]", each["text"])
        for who in fight.encounter.stances:
            labels = [offer_label(each.to_dict(), str, {}) for each in legal_actions(fight.position, who)]
            assert all(labels)
            assert len(set(labels)) == len(labels)
    assert len(seen) > 0.7 * len(EVENT_TYPES)


@pytest.mark.parametrize(
    ("action", "label"),
    [
        ({"type": "grab", "target": "b"}, "Grab Bo"),
        ({"type": "declare", "target": "b", "intent": "throw", "distance": 10}, "Throw Bo 10 feet"),
        ({"type": "maneuver", "target": "b", "maneuver": "pin", "limb": "leg"}, "Pin Bo's leg"),
        ({"type": "maneuver", "target": "b", "maneuver": "butt"}, "Head@butt Bo"),
        ({"type": "snare", "target": "b", "preset": "net"}, "Net on Bo"),
        ({"type": "recover", "target": "a", "condition": "prone"}, "Stand up"),
        ({"type": "recover", "target": "b", "condition": "suffocating"}, "Aid Bo"),
        ({"type": "end_round"}, "End round"),
    ],
)
def test_an_offer_names_the_move_and_its_target(action, label):
    assert offer_label({"actor": "a", **action}, lambda who: TOKENS[who]["name"], {"butt": "Head@butt"}) == label


def test_a_row_with_no_text_still_says_how_it_went():
    fight = Fight(tables={"headbutt": {"rows": [{"from": 1, "outcome": "succeeded"}]}})
    reply = fight.act("maneuver", "brom", "orc", "brom attack 20", maneuver="headbutt")
    assert "Brom tries Headbutt on Orc, and succeeds." in Page(card(reply)).text


def test_notes_say_who_holds_and_what_that_forbids_in_public_names():
    fight = Fight(BROM, ORC | {"public_name": "Stranger"})
    brom = fight.act("maneuver", "orc", "brom", "orc attack 20, orc effect 5", maneuver="pin", limb="leg")["tokens"][
        "brom"
    ]
    assert brom["notes"] == {
        "held": "Held by Stranger. Cannot move away, cast spells or ready devices.",
        "limb_pinned": "Leg pinned by Stranger. Cannot use that limb until free.",
    }
    assert brom["stuck"] == "Brom is held by Stranger and cannot move."


def test_a_larger_captive_is_not_told_to_stay_put():
    fight = Fight(BROM, ORC | {"size": "large"})
    reply = fight.act("maneuver", "brom", "orc", "brom attack 20, brom effect 5", maneuver="bearhug")
    assert "Big enough to move" in reply["tokens"]["orc"]["notes"]["held"]
    assert "Big enough to move" in card(reply)["text"]


def test_the_defeated_are_stuck_with_no_status_to_blame():
    token = Fight(ORC | {"defeated": True}).act("setup")["tokens"]["orc"]
    assert token["stuck"] == "Orc is out of the fight and cannot move."

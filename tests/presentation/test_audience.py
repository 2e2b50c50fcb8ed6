"""What players may and may not learn."""

import json
import re

import pytest

from tests.presentation.cards.fights import BROM, CORA, ORC, Fight, card
from tussle.presentation.audience import public_reply, public_state
from tussle.presentation.replies import describe_encounter

# Numbers that no die or sum in these fights can reach.
MIMIC = {"id": "m1", "name": "Doppelganger", "public_name": "Innkeeper", "kind": "monster", "armor_class": -771}
MIMIC |= {"strength": 397, "strength_modifier": 0, "weapon": {"name": "DOPPELGANGER claws", "kind": "natural"}}
MIMIC |= {"touch_attack": {"name": "Doppelganger's chill"}, "assumed": ["size"]}
WRAITH = {"id": "m2", "name": "Wraith 2", "public_name": "Shadow", "kind": "monster", "incorporeal": True}
SLAM = {"label": "Doppelganger slam", "rows": [{"from": 1, "outcome": "failed", "text": "Doppelgangers hit {target}."}]}
SECRETS = re.compile(r"doppelganger|wraith|771|397|790", re.IGNORECASE)


def without_ids(told):
    """A stand-in's id has its item's name in it, and ids are public."""
    return re.sub(r"m2:Wraith('|&#39;)s ring", "", json.dumps(told))


@pytest.mark.parametrize("seed", range(6))
def test_no_secret_name_armour_class_or_strength_reaches_players_in_a_random_fight(seed):
    fight, referees = Fight(BROM, CORA, MIMIC, WRAITH, tables={"slam": SLAM}, seed=seed), ""
    for reply in fight.at_random(80):
        assert not SECRETS.findall(without_ids(public_reply(reply)))
        assert not SECRETS.findall(without_ids(public_state(describe_encounter(fight.position))))
        referees += "".join(each["text"] for each in reply["cards"] if each["audience"] == "referee")
    assert {"Doppelganger", "771", "397"} <= set(SECRETS.findall(referees))


def test_an_item_does_not_give_its_owner_away_even_after_he_has_left():
    fight = Fight(BROM, WRAITH)
    seized = fight.act("grab", "brom", "m2", "brom attack 20", item="Wraith's ring")
    assert "Brom grabs Shadow's ring" in card(seized)["text"]
    fight.act("remove", target="m2")
    fight.combatants = (BROM,)
    assert not SECRETS.findall(without_ids(public_reply(fight.act("end_round", dice="brom attack 20"))))


def test_a_field_that_is_not_on_the_list_stays_with_the_referee():
    reply = Fight().act("grab", "brom", "orc")
    for part in (reply, reply["action"], reply["tokens"]["brom"], reply["rolls"][0], reply["events"][0]):
        part["novelty"] = 1
    assert "novelty" not in json.dumps(public_reply(reply))


def test_players_keep_their_own_numbers():
    public = public_reply(Fight().act("attack", "orc", "brom"))
    assert (public["rolls"][0]["against"], public["tokens"]["brom"]["strength"]) == (14, 16)
    assert not {"strength", "binding", "assumed"} & public["tokens"]["orc"].keys()


def test_a_monsters_quick_strength_is_not_among_the_public_dice():
    reply = Fight(BROM, {"id": "orc", "kind": "monster"}).act("grab", "brom", "orc", "brom attack 14")
    public = public_reply(reply)
    assert [roll["for"] for roll in public["rolls"]] == ["attack"]
    assert [event.get("rolls") for event in public["events"][:2]] == [None, [0]]
    assert (len(card(reply)["dice"]), len(card(reply, "referee")["dice"])) == (1, 2)


@pytest.mark.parametrize(("strength", "total"), [(18, 7), (10, 4)])
def test_players_get_only_the_total_of_a_roll_that_a_monsters_strength_adds_to(strength, total):
    fight = Fight(BROM, ORC | {"strength": strength, "weapon": {"kind": "natural", "damage": "1d6"}})
    struck = fight.act("attack", "orc", "brom", "orc attack 20, orc damage 4")
    fight.act("grab", "orc", "brom", "orc attack 20, brom attack 1")
    bound = fight.act("end_round", dice="orc attack 20, orc binding 4, brom attack 1")

    for reply in (struck, bound):
        (roll,) = (each for each in public_reply(reply)["rolls"] if each["for"] != "attack")
        assert (roll["total"], roll["faces"], roll["modifiers"], roll["dice"]) == (total, [], [], "")
        assert [4] not in [each["faces"] for each in card(reply)["dice"]]
        assert "Damage bonus" not in card(reply)["html"] + card(reply)["text"]
        assert ("Damage bonus" in card(reply, "referee")["html"]) == (strength == 18)


def test_a_monsters_binding_stays_secret_when_the_referee_sets_it():
    assert "397" not in json.dumps(public_reply(Fight().act("adjust", target="orc", binding=397)))


@pytest.mark.parametrize("visibility", ["referee", "whisper"])
def test_of_a_hidden_action_players_learn_only_how_the_tokens_stand(visibility):
    reply = Fight().act("maneuver", "brom", "orc", "brom attack 20, brom effect 6", visibility, maneuver="tackle")
    public = public_reply(reply)
    assert (public["cards"], public["rolls"], public["events"], public["legal"]) == ([], [], [], {})
    assert not {"action", "outcome"} & public.keys()
    assert (public["tokens"]["orc"]["statuses"], public["tokens"]["orc"]["damage"]) == (["prone"], 0)


@pytest.mark.parametrize(
    ("name", "weapon", "told"),
    [
        ("Orc", "Orc's torch", "Stranger's torch"),
        ("Orc (3)", "axe of the orcs", "axe of the Stranger"),
        ("食人魔", "食人魔的爪", "Stranger的爪"),
        ("A.*(", "axe", "axe"),
    ],
)
def test_a_secret_name_is_hidden_inside_other_text(name, weapon, told):
    orc = ORC | {"name": name, "public_name": "Stranger", "weapon": {"name": weapon, "kind": "large"}}
    assert public_reply(Fight(BROM, orc).act("attack", "orc", "brom"))["events"][0]["weapon"] == told


def test_a_monster_named_target_does_not_spoil_a_tables_text():
    fight = Fight(BROM, ORC | {"name": "Target", "public_name": "Dummy"})
    reply = fight.act("maneuver", "brom", "orc", "brom attack 20, brom effect 5", maneuver="trip")
    assert "Brom trips Dummy." in card(reply)["text"]

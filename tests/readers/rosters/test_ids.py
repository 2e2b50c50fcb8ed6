import json

import pytest

from tests.support.sheets import ose_monster


def told(roster):
    return [(each["id"], each["name"], each.get("public_name")) for each in roster.combatants]


def test_namesakes_are_numbered_around_the_numbers_in_use(read):
    roster = read("Name,Count\nOrc,2\nOrc 2,1\nORC,1\nGoblin,0")
    assert [(who, name) for who, name, _ in told(roster)] == [
        ("orc-1", "Orc 1"),
        ("orc-3", "Orc 3"),
        ("orc-2", "Orc 2"),
        ("orc-4", "ORC 4"),
    ]


def test_a_plural_beside_a_count_gives_singular_names_and_ids_as_written(read):
    assert told(read("Name,Count\nGoblins,2\nGoblin,1")) == [
        ("goblins-1", "Goblin 1", None),
        ("goblins-2", "Goblin 2", None),
        ("goblin", "Goblin 3", None),
    ]


@pytest.mark.parametrize("stored_as", ["Goblins", "Goblin"])
@pytest.mark.parametrize(("known_as", "stem"), [("", "goblins"), ("Shapes", "shapes")])
def test_loading_a_plural_again_updates_those_stored_under_either_name(read, stored_as, known_as, stem):
    present = {f"{stem}-{number}": {"name": f"{stored_as} {number}"} for number in (1, 2)}
    roster = read(f"Name,Known as,Count\nGoblins,{known_as},2", present=present)
    assert [who for who, _, _ in told(roster)] == list(present)


def test_different_names_never_share_an_id(read):
    assert [who for who, _, _ in told(read("Name\nRene\nRené\n🐉\n🐍"))] == [
        "rene",
        "rene-2",
        "combatant",
        "combatant-2",
    ]


def test_someone_in_disguise_is_numbered_among_those_he_passes_for(read):
    assert told(read("Name,Known as\nBandit,\nDoppelganger,Bandit\nBandit,")) == [
        ("bandit-1", "Bandit 1", None),
        ("bandit-2", "Doppelganger", "Bandit 2"),
        ("bandit-3", "Bandit 3", None),
    ]


def test_a_secret_actors_id_comes_from_its_public_name(read):
    actor = ose_monster()
    actor["prototypeToken"]["disposition"] = -2
    assert told(read(json.dumps(actor), "a.json", system="ose")) == [
        ("unknown-creature", "Mire Lurker", "Unknown creature")
    ]


@pytest.mark.parametrize(("who", "name"), [("doppelganger1", "Elder Doppelganger"), ("IMP-1", "Imp"), ("鬼", "鬼")])
def test_a_stated_id_that_spells_out_a_secret_name_is_refused(refusal, who, name):
    assert "gives the secret name away" in refusal(f"id,Name,Known as\n{who},{name},Innkeeper")


def test_a_stated_id_is_kept_and_cannot_be_given_twice(read, refusal):
    assert told(read("id,Name,Known as\nOld.Man,Old Vampire,Old Man")) == [("Old.Man", "Old Vampire", "Old Man")]
    assert 'row 3: The id "a" is also in roster.csv: row 2' in refusal("id,Name\na,Ann\na,Al")


def test_someone_present_keeps_his_id_and_a_newcomer_takes_nobodys(read):
    present = {"Actor.x1": {"name": "Brom"}, "stranger": {"name": "Vampire"}}
    roster = read("Name,Known as\nbrom,\nWerewolf,Stranger", present=present)
    assert [who for who, _, _ in told(roster)] == ["Actor.x1", "stranger-2"]


def test_a_name_cannot_be_made_secret_while_its_id_tells_it(refusal):
    message = refusal("Name,Known as\nVampire,Stranger", present={"vampire": {"name": "Vampire"}})
    assert "tussle act remove id:vampire" in message


def test_a_roster_has_at_most_as_many_as_an_encounter(refusal):
    assert "at most 500" in refusal("Name,Count\nOrc,300\nRat,300")

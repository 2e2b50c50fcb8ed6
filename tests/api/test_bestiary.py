"""Reading pasted text, saving it to the bestiary, and adding it to an encounter."""

import base64
from contextlib import closing

import pytest

from tussle.store import bestiary, open_store
from tussle.store.backup import back_up
from tussle.store.restoring import restore

ROOM = """3 Lantern Wolves: AC 5 [14], HD 2+2 (hp 9, 11, 14), Att 1 × bite (1d6+1), THAC0 17 [+2]
Goblins (2): AC 6 [13], HD 1-1 (3hp), Att 1 × spear (1d6), THAC0 19 [0]
Goblin Chief: AC 4 [15], HD 3 (15hp), Att 1 × axe (1d8), THAC0 17 [+2]"""
PARTY = "Name,Kind,AC,THAC0,HP\nBrom,PC,3 [16],17,22\nWren,PC,7 [12],19,9"


def post(api, path, **body):
    return api.request("POST", f"/v1/{path}", json=body)


def read(api, text):
    return post(api, "rosters/read", text=text).json


def names(reply):
    return [token["name"] for token in reply.json["tokens"].values()]


def typed(api, line, **beside):
    return api.request("POST", "/v1/encounters/cave/lines", json={"line": line}, **beside)


@pytest.fixture
def stocked(api):
    post(api, "bestiary", creatures=read(api, ROOM)["creatures"])
    post(api, "bestiary", creatures=read(api, PARTY)["creatures"], party="Salt and Pepper")
    return api


def test_reading_gives_each_kind_and_each_one_in_ascending_forms_and_changes_nothing(api):
    room, party = read(api, ROOM), read(api, PARTY)

    assert [(each["combatant"]["name"], each["count"]) for each in room["creatures"]][:2] == [
        ("Lantern Wolf", 3),
        ("Goblin", 2),
    ]
    assert [(each["name"], each["hit_points"]) for each in room["combatants"]][2:4] == [
        ("Lantern Wolf 3", 14),
        ("Goblin 1", 3),
    ]
    assert party["combatants"][0].items() >= {"armor_class": 16, "attack_bonus": 2}.items()
    assert api.get("/v1/encounters")["encounters"] == []


def test_a_dropped_file_is_decoded_and_a_doubt_names_the_setting_that_settles_it(api):
    file = base64.b64encode("Name;AC\nZoë;5\nAl;10".encode("utf-16")).decode()
    doubtful, settled = (post(api, "rosters/read", file=file, ac=ac).json for ac in (None, "descending"))

    assert ([each["needs"] for each in doubtful["unread"]], doubtful["combatants"]) == (["ac"], [])
    assert [(each["name"], each["armor_class"]) for each in settled["combatants"]] == [("Zoë", 14), ("Al", 9)]


@pytest.mark.parametrize("body", [{}, {"text": "a", "file": "YQ=="}, {"file": "?"}, {"text": "a" * 200_001}])
def test_a_malformed_source_is_refused(api, body):
    assert post(api, "rosters/read", **body).status_code == 422


def test_what_is_past_an_encounters_limit_is_named(api):
    found = read(api, "Ants (400): AC 3, HD 1\nBees (400): AC 7, HD 1")
    assert (len(found["combatants"]), [each["place"] for each in found["unread"]]) == (400, ["line 2"])


def test_what_was_read_is_added_in_one_request_and_again_as_reinforcements(api):
    creatures = read(api, ROOM)["creatures"]
    first = post(api, "encounters/cave/combatants", creatures=creatures)
    second = post(api, "encounters/cave/combatants", creatures=creatures[1:])

    assert first.json["tokens"]["lantern-wolf-2"]["hit_points"] == 11
    assert set(names(second)) - set(names(first)) == {"Goblin 3", "Goblin 4", "Goblin Chief 2"}


def test_reinforcements_go_on_from_the_highest_number(stocked):
    typed(stocked, "add 6 goblins")
    typed(stocked, "remove goblin 2")
    reply = post(stocked, "encounters/cave/combatants", saved=[{"name": "goblin", "count": 2}])

    assert list(reply.json["tokens"]) == [f"goblin-{number}" for number in (1, 3, 4, 5, 6, 7, 8)]


@pytest.mark.parametrize(
    ("line", "added"),
    [
        ("Add two lantern wolves.", ["Lantern Wolf 1", "Lantern Wolf 2"]),
        ("add goblin x2", ["Goblin 1", "Goblin 2"]),
        ("add goblins (2)", ["Goblin 1", "Goblin 2"]),
        ("add 2 more goblins and the chief", ["Goblin 1", "Goblin 2", "Goblin Chief"]),
        ("add another wolf", ["Lantern Wolf"]),
        ("add salt and pepper", ["Brom", "Wren"]),
    ],
)
def test_a_typed_line_adds_by_name(stocked, line, added):
    assert sorted(names(typed(stocked, line))) == added


@pytest.mark.parametrize(
    ("line", "status", "detail"),
    [
        ("add 2 gobblins", 404, 'Did you mean "Goblin"'),
        ("add 2 goblins and a troll", 404, 'nothing called "a troll"'),
        ("add", 422, "Say what to add"),
        ("add 2d6 goblins", 422, "in place of 2d6"),
        ("add 0 goblins", 422, "from 1 up"),
        ("add 999999 goblins", 422, "at most 500"),
    ],
)
def test_a_line_that_cannot_be_added_says_why_and_adds_nobody(stocked, line, status, detail):
    reply = typed(stocked, line)

    assert (reply.status_code, detail in reply.json["detail"]) == (status, True), reply.json
    assert stocked.get("/v1/encounters")["encounters"] == []


def test_a_repeated_request_adds_nobody_twice(stocked):
    first, again = (typed(stocked, "add 2 goblins", headers={"Idempotency-Key": "a"}) for _ in range(2))

    assert again.json == first.json
    assert typed(stocked, "add 3 goblins", headers={"Idempotency-Key": "a"}).json["code"] == "idempotency_mismatch"


def test_a_party_that_is_there_already_is_neither_doubled_nor_healed(stocked):
    typed(stocked, "add salt and pepper")
    stocked.act("cave", {"type": "setup"}, combatants=[{"id": "brom", "hit_points": 5}])
    reply = typed(stocked, "add salt and pepper")

    assert (names(reply), reply.json["tokens"]["brom"]["hit_points"]) == (["Brom", "Wren"], 5)


def test_a_disguise_is_numbered_on_and_no_id_gives_it_away(api):
    spy = {"combatant": {"name": "Doppelganger", "public_name": "Guard", "kind": "monster"}}
    post(api, "encounters/cave/combatants", creatures=[{"combatant": {"name": "Guard", "kind": "monster"}}])

    assert list(post(api, "encounters/cave/combatants", creatures=[spy]).json["tokens"]) == ["guard", "guard-2"]


@pytest.mark.parametrize(
    ("search", "found"),
    [("gob", ["Goblin", "Goblin Chief"]), ("WOLVES", ["Lantern Wolf"]), ("chief gob", ["Goblin Chief"]), ("x", [])],
)
def test_the_bestiary_is_searched_by_name(stocked, search, found):
    assert [each["name"] for each in stocked.get(f"/v1/bestiary?search={search}")["entries"]] == found


def test_saving_someone_from_an_encounter_drops_their_number_and_replaces_the_entry(stocked):
    fallen = {"id": "goblin-3", "name": "Goblin 3", "kind": "monster", "thac0": 18, "hit_points": -2, "defeated": True}
    saved = post(stocked, "bestiary", creatures=[{"combatant": fallen}]).json

    assert saved["replaced"] == ["Goblin"]
    assert stocked.get("/v1/bestiary/goblin")["creatures"] == [
        {"combatant": {"name": "Goblin", "kind": "monster", "attack_bonus": 1, "assumed": []}, "count": 1}
    ]


def test_deleting_needs_the_whole_name(stocked):
    statuses = [stocked.request("DELETE", f"/v1/bestiary/{name}").status_code for name in ("chief", *["goblin"] * 2)]

    assert statuses == [404, 204, 404]
    assert [each["name"] for each in stocked.get("/v1/bestiary?search=gob")["entries"]] == ["Goblin Chief"]


def test_a_full_bestiary_refuses_more_and_loses_nothing(stocked, monkeypatch):
    monkeypatch.setattr(bestiary, "MOST_ENTRIES", 4)
    reply = post(stocked, "bestiary", creatures=[{"combatant": {"name": name}} for name in ("Goblin", "Imp")])

    assert (reply.status_code, len(stocked.get("/v1/bestiary")["entries"])) == (422, 4)


def test_a_player_learns_nothing_of_the_bestiary_by_typing(stocked):
    typed(stocked, "add salt and pepper")
    made = post(stocked, "keys", role="player", combatants=["brom"]).json
    replies = [typed(stocked, line, key=made["key"]) for line in ("add goblin", "add gobblin")]

    assert [(reply.status_code, "oblin" in reply.text) for reply in replies] == [(403, False)] * 2


@pytest.mark.both_databases
def test_the_bestiary_is_in_a_backup(stocked, store, tmp_path):
    restore(back_up(store, tmp_path / "backup.sqlite3"), tmp_path / "other")

    with closing(open_store(tmp_path / "other")) as restored, restored.read() as connection:
        ids = sorted(bestiary.names(connection, "default"))
        assert bestiary.get(connection, "default", ids) == stocked.get("/v1/bestiary")["entries"]
    assert len(ids) == 4

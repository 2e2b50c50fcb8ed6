"""What has to hold of every route. A new route fails the first test until it is listed in `requests_into`."""

import json

import pytest
from sqlalchemy import select

from tests.support.cast import END_ROUND, GNOLL, HEADBUTT, HILDA, pin_the_gnoll
from tests.support.receiver import Receiver
from tussle.store import campaigns, keys
from tussle.store.schema import metadata

MARK = "Zanzibar"  # In everything that the default campaign stores.
OPEN_TO_VIEWERS = {
    *("GET /v1/me", "GET /v1/changes", "GET /v1/options", "GET /v1/snares", "GET /v1/event-types", "GET /v1/tables"),
    *("GET /v1/catalogue", "GET /v1/tables/<name>", "GET /v1/systems/<system>", "GET /v1/encounters"),
    *("GET /v1/showing", "GET /v1/campaign"),
    *(f"GET /v1/encounters/<encounter_id>{rest}" for rest in ("", "/legal", "/log", "/log/<int:revision>")),
}
MAPPING = {"label": MARK, "paths": {"armor_class": "system.ac"}}


@pytest.fixture
def receiver():
    with Receiver() as started:
        yield started


@pytest.fixture
def requests_into(api, receiver):
    """For each route, a request that succeeds with the default campaign's key. What destroys comes last."""
    pin_the_gnoll(api)
    api.act("cave", {"type": "setup"}, combatants=[HILDA | {"name": MARK}, GNOLL])
    api.act(MARK, END_ROUND)
    api.request("PUT", "/v1/tables/nut", json=HEADBUTT | {"label": MARK})
    api.request("PUT", "/v1/snares/nut", json={"binding": "1d4", "label": MARK})
    api.request("PUT", "/v1/systems/homebrew/mapping", json=MAPPING)
    saved = {"combatant": {"name": "Nut", "side": MARK}}
    api.request("POST", "/v1/bestiary", json={"creatures": [saved]})
    api.request("POST", "/v1/lease", json={"holder": "tab"})
    key = api.request("POST", "/v1/keys", json={"role": "viewer", "name": MARK}).json["id"]
    hook = api.request("POST", "/v1/webhooks", json={"url": receiver.url, "format": "json", "name": MARK}).json["id"]
    places = {"encounter_id": "cave", "int:revision": 1, "name": "nut", "system": "homebrew", "holder": "tab"}
    places |= {"key_id": key, "webhook_id": hook}
    cave, webhook = "/v1/encounters/<encounter_id>", "/v1/webhooks/<webhook_id>"
    bodies = {
        **dict.fromkeys(sorted(OPEN_TO_VIEWERS)),
        **dict.fromkeys((f"GET {cave}/export", "GET /v1/keys", "GET /v1/webhooks", f"GET {webhook}/failures")),
        **dict.fromkeys((f"POST {webhook}/test", f"POST {webhook}/replay")),
        f"POST {cave}/odds": {"action": {"type": "maneuver", "maneuver": "trip", "actor": "hilda", "target": "gnoll"}},
        f"POST {cave}/odds/duel": {"actor": "hilda", "target": "gnoll", "rounds": 1},
        f"POST {cave}/odds/pile": {"target": "gnoll", "rounds": 1, "trials": 5},
        f"POST {cave}/lines": {"line": "end round"},
        "POST /hook/<key>": {"line": "undo"},
        f"POST {cave}/actions": {"action": {"type": "remove", "target": "gnoll"}},
        f"POST {cave}/combatants": {"saved": [{"name": "nut"}]},
        "PUT /v1/snares/<name>": {"binding": "2d4"},
        "DELETE /v1/snares/<name>": None,
        "POST /v1/rosters/read": {"text": "Rat: AC 7, HD 1"},
        "POST /v1/bestiary": {"creatures": [{"combatant": {"name": "Rat"}}]},
        **dict.fromkeys(("GET /v1/bestiary", "GET /v1/bestiary/<name>", "DELETE /v1/bestiary/<name>")),
        "POST /v1/systems/<system>/combatant": {"name": "Rat", "type": "npc", "system": {}},
        "PUT /v1/systems/<system>/mapping": MAPPING | {"label": "Other"},
        "PUT /v1/tables/<name>": HEADBUTT,
        "PATCH /v1/options": {"natural_rolls": False},
        "PUT /v1/showing": {"encounter": "cave"},
        "DELETE /v1/showing": None,
        "POST /v1/phone-links": {"link": "https://tussle.example/"},
        "POST /v1/keys": {"role": "viewer"},
        "POST /v1/bookmarks": {"name": "keep", "cursor": 1},
        "POST /v1/lease": {"holder": "tab"},
        "POST /v1/webhooks": {"url": receiver.url, "format": "json"},
        f"PATCH {webhook}": {"paused": True},
        **dict.fromkeys(
            (f"DELETE {webhook}", f"DELETE {cave}", "DELETE /v1/keys/<key_id>", "DELETE /v1/tables/<name>")
        ),
        **dict.fromkeys(("DELETE /v1/lease/<holder>", "DELETE /v1/systems/<system>/mapping")),
        f"POST {cave}/import": api.request("GET", f"/v1/encounters/{MARK}/export").json | {"encounter": "old"},
    }

    def send(key):
        for route, body in bodies.items():
            method, path = route.split()
            for name, value in (places | {"key": key}).items():
                path = path.replace(f"<{name}>", str(value))
            query = {"actor": "hilda"} if path.endswith("/legal") else None
            yield route, api.request(method, path, key=key, json=body, query_string=query)

    return send


def rows_of_the_default_campaign(store):
    with store.read() as connection:
        rows = [row._asdict() for table in metadata.sorted_tables for row in connection.execute(select(table))]
    return [row for row in rows if row.get("campaign", row.get("name")) != "other"]


def test_the_list_covers_every_route_with_a_request_that_works(api, requests_into):
    keyed = [rule for rule in api.app.url_map.iter_rules() if rule.rule.startswith(("/v1", "/hook"))]
    replies = dict(requests_into(api.key))

    assert replies.keys() == {f"{method} {rule}" for rule in keyed for method in rule.methods - {"HEAD", "OPTIONS"}}
    assert {route: reply.text for route, reply in replies.items() if reply.status_code >= 300} == {}
    assert sum(MARK in reply.text for reply in replies.values()) >= 10


@pytest.mark.both_databases
def test_one_campaigns_key_reaches_nothing_of_anothers(store, requests_into, receiver):
    with store.write() as connection:
        campaigns.ensure(connection, "other")
        key = keys.make(connection, "other", "referee", "")["key"]
    before = rows_of_the_default_campaign(store)

    for route, reply in requests_into(key):
        assert reply.status_code not in (401, 403, 500), route
        assert MARK not in reply.text, route
        assert rows_of_the_default_campaign(store) == before, route
    assert MARK in json.dumps(before, default=str)
    assert receiver.received == []


def test_every_route_needs_a_key(requests_into):
    assert {reply.status_code for _, reply in requests_into("wrong")} == {401}


def test_a_viewer_can_only_look(api, store, requests_into):
    key = api.make_key("viewer")
    before = rows_of_the_default_campaign(store)
    statuses = {route: reply.status_code for route, reply in requests_into(key)}

    assert statuses == {route: 200 if route in OPEN_TO_VIEWERS else 403 for route in statuses}
    assert rows_of_the_default_campaign(store) == before

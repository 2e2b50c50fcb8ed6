import pytest

from tussle.api.routes.odds import ActionOddsSchema, DuelOddsSchema, PileOddsSchema

GRAB = {"type": "grab", "actor": "brom", "target": "it"}
CAST = [
    {"id": "brom", "name": "Brom", "strength": 16, "armor_class": 14, "attack_bonus": 3},
    {"id": "ada", "name": "Ada", "strength": 12},
    {
        "id": "it",
        "name": "Doppelganger",
        "public_name": "Stranger",
        "kind": "monster",
        "strength": 11,
        "armor_class": 13,
    },
]
QUESTIONS = {
    "": {"action": {**GRAB, "type": "maneuver", "maneuver": "choke"}},
    "/duel": {"actor": "brom", "target": "it"},
    "/pile": {"target": "it", "joining": ["brom", "ada"], "trials": 50},
}
SCHEMAS = {"": ActionOddsSchema(), "/duel": DuelOddsSchema(), "/pile": PileOddsSchema()}

every_route = pytest.mark.parametrize("route", QUESTIONS)


def ask(api, route="", key=None, **body):
    return api.request("POST", f"/v1/encounters/crypt/odds{route}", key=key, json=body)


def problem(response):
    return response.status_code, response.json["code"]


@pytest.fixture
def table(api):
    api.act("crypt", {"type": "setup"}, combatants=CAST)
    return api


@every_route
def test_odds_can_be_asked_before_the_encounter_exists_and_do_not_start_it(api, route):
    response = ask(api, route, **QUESTIONS[route], combatants=CAST)
    assert response.status_code == 200
    assert SCHEMAS[route].validate(response.json) == {}
    assert api.get("/v1/encounters")["encounters"] == []


@every_route
def test_odds_change_nothing_stored(table, route):
    before = table.get("/v1/encounters/crypt"), table.get("/v1/changes")
    supposed = {"combatants": [{"id": "it", "strength": None}], "rulings": {"clinch_lapses": False}}
    assert ask(table, route, **QUESTIONS[route], **supposed).json["averaged"] == ["it"]
    assert (table.get("/v1/encounters/crypt"), table.get("/v1/changes")) == before


def test_a_grabs_odds_are_floats_with_a_summary(table):
    answer = ask(table, action=GRAB).json
    assert answer["outcomes"] == {"landed": 0.55, "missed": 0.45}
    assert answer["summary"].startswith("Grab 55%, pin within 3 rounds ")


@pytest.mark.parametrize(
    "body",
    [
        {"action": {"type": "break_free", "actor": "it"}},
        {"action": {**GRAB, "target": "nobody"}},
        {"action": {"type": "undo"}},
        {"action": {"type": "end_round", "round": 9}},
        {"action": GRAB, "dice": [{"by": "brom", "for": "attack", "faces": [21]}]},
        {"action": GRAB, "combatants": [{"id": "it", "weapon": {"kind": "large", "table": "missing"}}]},
    ],
)
def test_what_cannot_be_done_gets_the_real_actions_refusal(table, body):
    refused = ask(table, **body)
    assert refused.status_code in (409, 422)
    assert refused.json == table.attempt("crypt", **body).json


def test_the_short_summary_leaves_out_the_title(table):
    choke, grab = ask(table, **QUESTIONS[""]).json, ask(table, action=GRAB).json
    assert choke["summary"] == f"Choke: {choke['short_summary']}"
    assert grab["summary"] == grab["short_summary"]


def test_an_undo_that_can_be_done_is_certain(table):
    table.act("crypt", GRAB)
    assert ask(table, action={"type": "undo"}).json["outcomes"] == {"done": 1}


def test_the_campaigns_options_and_tables_count(table):
    rows = [{"from": 1, "outcome": "fumbled"}, {"from": 3, "outcome": "succeeded", "text": "{actor} flips {target}."}]
    assert table.request("PUT", "/v1/tables/flip", json={"rows": rows}).status_code < 300
    table.request("PATCH", "/v1/options", json={"natural_rolls": False})
    answer = ask(table, action={**GRAB, "type": "maneuver", "maneuver": "flip", "modifier": 20}).json
    assert answer["outcomes"] == pytest.approx({"succeeded": 5 / 6, "fumbled": 1 / 6})
    assert answer["rows"][0]["text"] == "Brom flips Doppelganger."


def test_a_duel_states_its_intents_and_its_rounds_add_up(table):
    answer = ask(table, "/duel", actor="brom", target="it", rounds=4, intents={"it": "escape"}).json
    assert [(each["id"], each["intent"]) for each in answer["wrestlers"]] == [("brom", "bind"), ("it", "escape")]
    assert [sum(row[key] for key in answer["labels"]) for row in answer["rounds"]] == pytest.approx([1] * 4)
    assert (answer["method"], answer["grab"]) == ("exact", 0.55)


def test_a_pile_is_labelled_as_an_estimate(table):
    answer = ask(table, "/pile", **QUESTIONS["/pile"], seed=5).json
    assert (answer["method"], answer["trials"], answer["seed"]) == ("estimate", 50, 5)
    assert answer["summary"].startswith("Estimate (±13.9%)")


def test_a_pile_is_no_duel(table):
    table.act("crypt", {**GRAB, "actor": "ada"}, dice=[{"by": "ada", "for": "attack", "faces": [20]}])
    assert problem(ask(table, "/duel", **QUESTIONS["/duel"])) == (422, "not_a_duel")


def test_too_large_a_pile_is_refused_with_the_limit_named(table):
    refused = ask(table, "/pile", **QUESTIONS["/pile"] | {"trials": 5000})
    assert problem(refused) == (422, "odds_too_large")
    assert "100,000: 3 wrestlers can have 3,333 trials of 10 rounds" in refused.json["detail"]


@every_route
@pytest.mark.parametrize("role", [("player", "brom"), ("viewer",)])
def test_others_get_odds_only_where_the_table_allows_and_never_a_secret_name(table, route, role):
    key = table.make_key(*role)
    assert problem(ask(table, route, key, **QUESTIONS[route])) == (403, "forbidden")
    assert problem(ask(table, route, key, **QUESTIONS[route], rulings={"public_odds": True})) == (403, "forbidden")
    table.request("PATCH", "/v1/options", json={"public_odds": True})
    shown = ask(table, route, key, **QUESTIONS[route]).text
    assert "Stranger" in shown
    assert "Doppelganger" not in shown
    assert "Doppelganger" in ask(table, route, **QUESTIONS[route]).text


@pytest.mark.parametrize(
    ("route", "extra"),
    [
        *((route, {"combatants": [{"id": "it", "strength": 3}]}) for route in QUESTIONS),
        *((route, {"rulings": {"natural_rolls": False}}) for route in QUESTIONS),
        ("", {"dice": [{"by": "brom", "for": "attack", "faces": [10]}]}),
        ("", {"action": {**GRAB, "modifier": 1}}),
        ("", {"action": {"type": "undo"}}),
    ],
)
def test_a_player_cannot_send_stats_options_or_dice(table, route, extra):
    table.request("PATCH", "/v1/options", json={"public_odds": True})
    assert problem(ask(table, route, table.make_key("player", "brom"), **QUESTIONS[route] | extra)) == (
        403,
        "forbidden",
    )


def test_a_refusal_tells_a_player_no_secret_name(table):
    table.request("PATCH", "/v1/options", json={"public_odds": True})
    refused = ask(table, "/duel", table.make_key("viewer"), actor="brom", target="it", intents={"brom": "harm"})
    assert problem(refused) == (409, "no_pin")
    assert "Stranger" in refused.text
    assert "Doppelganger" not in refused.text

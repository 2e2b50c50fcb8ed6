import ifaddr
import pytest

from tests.support.api import Api
from tests.support.cast import END_ROUND, GRAB, PAIR, SETUP, UNDO, dice


@pytest.fixture
def two_encounters(api):
    for encounter in ("cave", "lair"):
        api.act(encounter, SETUP, combatants=PAIR)


def seen(api):
    return api.get("/v1/campaign")["players_see"]


def show(api, encounter, **options):
    return api.request("PUT", "/v1/showing", json={"encounter": encounter}, **options)


@pytest.mark.both_databases
def test_until_one_is_shown_links_follow_public_play(api, two_encounters):
    assert seen(api) is None
    api.act("cave", END_ROUND)
    api.act("lair", END_ROUND)
    for action in (SETUP, UNDO, {"type": "adjust", "target": "gnoll"}, {"type": "end_fight"}):
        api.act("cave", action)
    api.act("cave", END_ROUND, visibility="referee")

    assert seen(api) == "lair"
    assert api.get("/v1/showing") == {"encounter": None}


def test_the_shown_encounter_stays_whatever_is_played_and_the_feed_is_not_told(api, two_encounters):
    feed = api.get("/v1/changes")
    assert show(api, "cave").json == {"encounter": "cave"}
    assert api.get("/v1/changes") == feed
    api.act("lair", END_ROUND)

    assert seen(api) == "cave"
    assert api.get("/v1/showing", key=api.make_key("viewer")) == {"encounter": "cave"}
    show(api, None)
    assert seen(api) is None
    api.request("DELETE", "/v1/showing")
    assert seen(api) == "lair"


def test_only_the_referee_shows_and_only_what_exists(api, two_encounters):
    assert show(api, "cave", key=api.make_key("player", "hilda")).status_code == 403
    assert show(api, "cavern").json["code"] == "unknown_encounter"
    assert api.get("/v1/campaign")["follows_play"]


def test_a_new_encounter_with_a_deleted_ones_name_is_not_shown(api, two_encounters):
    api.act("lair", END_ROUND)
    show(api, "cave")
    api.request("DELETE", "/v1/encounters/cave")
    api.act("cave", SETUP, combatants=PAIR)

    assert (seen(api), api.get("/v1/showing")) == (None, {"encounter": None})


def test_a_players_typed_line_lands_in_the_shown_encounter(api, two_encounters):
    show(api, "cave")
    api.request("POST", f"/hook/{api.make_key('player', 'hilda')}", json={"line": "hilda grabs gnoll"})

    assert [each["revision"] for each in api.get("/v1/encounters")["encounters"]] == [2, 1]


def test_the_mark_of_the_settings_changes_with_an_option_and_not_with_an_action(api, two_encounters):
    before = api.get("/v1/campaign")["settings"]
    api.act("cave", GRAB, dice=dice(hilda_attack=15))
    assert api.get("/v1/campaign")["settings"] == before
    api.request("PATCH", "/v1/options", json={"public_numbers": True})
    assert api.get("/v1/campaign")["settings"] != before


def phone_links(api, link):
    return api.request("POST", "/v1/phone-links", json={"link": link})


def test_a_loopback_link_is_given_each_network_address_only_if_the_service_listens_there(store, data_dir, monkeypatch):
    addresses = ["127.0.0.1", "172.17.0.1", "169.254.3.3", "10.0.0.7", ("fe80::1", 0, 0), "192.168.1.20"]
    adapter = ifaddr.Adapter("card", "card", [ifaddr.IP(each, 24, "card") for each in addresses])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter])
    link = "http://localhost:8733/#view=abc"

    assert phone_links(Api(store, data_dir), link).json == {"links": []}
    links = phone_links(Api(store, data_dir, host="0.0.0.0"), link).json["links"]
    assert [each["link"] for each in links] == [
        f"http://{address}:8733/#view=abc" for address in ("192.168.1.20", "10.0.0.7", "172.17.0.1")
    ]


def test_any_other_link_is_kept_and_gets_a_qr_code(api):
    (made,) = phone_links(api, "https://tussle.example/#view=abc").json["links"]

    assert made["link"] == "https://tussle.example/#view=abc"
    assert {len(row) for row in made["qr_code"]} == {len(made["qr_code"])}
    assert [row[:8] for row in made["qr_code"][:3]] == ["11111110", "10000010", "10111010"]


@pytest.mark.parametrize("link", ["view=abc", "http://[", "http://localhost:port/", "mailto:someone"])
def test_what_is_not_a_link_is_refused(api, link):
    assert phone_links(api, link).status_code == 422

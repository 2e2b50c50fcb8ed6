import pytest

from tests.support.cast import END_ROUND, SETUP, pin_the_gnoll

pytestmark = pytest.mark.both_databases


def test_the_feed_has_every_encounters_replies_in_order_and_in_pages(api):
    sent = [api.act(encounter, END_ROUND) for encounter in ("a", "b", "a", "c", "b")]
    seen, page = [], {"cursor": 0, "more": True}
    while page["more"]:
        page = api.get(f"/v1/changes?after={page['cursor']}&limit=2")
        assert len(page["changes"]) <= 2
        seen += page["changes"]

    assert [{name: change[name] for name in sent[0]} for change in seen] == sent
    assert api.get(f"/v1/changes?after={page['cursor']}")["changes"] == []


def test_the_feed_can_be_joined_at_the_present(api):
    reply = api.act("a", END_ROUND)

    assert api.get("/v1/changes?after=now") == {"changes": [], "deleted": [], "cursor": reply["cursor"], "more": False}


def test_the_feed_tells_of_a_deletion_once(api):
    cursor = api.act("a", END_ROUND)["cursor"]
    api.request("DELETE", "/v1/encounters/a")
    page = api.get(f"/v1/changes?after={cursor}")

    assert page["deleted"] == ["a"]
    assert api.get(f"/v1/changes?after={page['cursor']}")["deleted"] == []


def test_a_logged_reply_can_be_fetched_again(api):
    reply = pin_the_gnoll(api)

    assert api.get("/v1/encounters/cave/log/3")["cards"] == reply["cards"]
    assert [entry["revision"] for entry in api.get("/v1/encounters/cave/log?after=1")["entries"]] == [2, 3]
    assert api.request("GET", f"/v1/encounters/cave/log/{10**30}").status_code == 404


def test_encounters_are_listed_in_pages_without_the_deleted(api):
    for encounter in "abcd":
        api.act(encounter, SETUP)
    api.request("DELETE", "/v1/encounters/b")

    first = api.get("/v1/encounters?limit=2")
    second = api.get(f"/v1/encounters?limit=2&after={first['next']}")

    assert [each["id"] for each in first["encounters"] + second["encounters"]] == ["a", "c", "d"]
    assert second["next"] is None

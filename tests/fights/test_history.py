import pytest

from tests.support.cast import END_ROUND, SETUP, pin_the_gnoll
from tussle.store import log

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

    page = api.get("/v1/changes?after=now&epoch=another")

    assert (page["changes"], page["cursor"], page["more"]) == ([], reply["cursor"], False)


def test_the_feed_tells_of_a_deletion_once(api):
    cursor = api.act("a", END_ROUND)["cursor"]
    api.request("DELETE", "/v1/encounters/a")
    page = api.get(f"/v1/changes?after={cursor}")

    assert page["deleted"] == ["a"]
    assert api.get(f"/v1/changes?after={page['cursor']}")["deleted"] == []


def test_the_feed_tells_of_an_import_once(api):
    cursor = api.act("a", END_ROUND)["cursor"]
    for encounter in "bc":
        api.request("POST", f"/v1/encounters/{encounter}/import", json=api.get("/v1/encounters/a/export"))
    api.request("DELETE", "/v1/encounters/c")
    page = api.get(f"/v1/changes?after={cursor}")

    assert (page["imported"], page["deleted"]) == (["b"], ["c"])
    assert api.get(f"/v1/changes?after={page['cursor']}")["imported"] == []


@pytest.mark.parametrize(("path", "field"), [("/v1/changes", "changes"), ("/v1/encounters/a/log", "entries")])
def test_a_page_is_capped_by_its_real_size_and_always_has_one_reply(api, monkeypatch, path, field):
    api.act("a", SETUP, combatants=[{"id": f"orc{number}", "strength": 9} for number in range(20)])
    for _ in range(9):
        api.act("a", END_ROUND)

    monkeypatch.setattr(log, "PAGE_BYTES", 30_000)
    page = api.request("GET", path)
    assert 20_000 < len(page.data) <= 30_000
    assert page.json["more"]
    monkeypatch.setattr(log, "PAGE_BYTES", 10)
    assert len(api.get(path)[field]) == 1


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

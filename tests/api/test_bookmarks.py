import pytest

from tussle.store import bookmarks

pytestmark = pytest.mark.both_databases


@pytest.fixture
def epoch(api):
    for _ in range(3):
        api.act("cave", {"type": "setup"}, combatants=[{"id": "brom"}])
    return api.request("GET", "/v1/changes").json["epoch"]


def advance(api, name, cursor, epoch=""):
    reply = api.request("POST", "/v1/bookmarks", json={"name": name, "cursor": cursor, "epoch": epoch}).json
    return reply["cursor"], reply["epoch"]


def test_each_bookmark_only_moves_forward(api, epoch):
    assert [advance(api, "keep", cursor, epoch)[0] for cursor in (1, 3, 2)] == [1, 3, 3]
    assert advance(api, "road", 0) == (0, epoch)


def test_a_place_in_another_history_is_not_kept(api, epoch):
    assert [advance(api, "keep", 2, "older"), advance(api, "keep", 99)] == [(2, "older"), (99, "")]
    assert advance(api, "keep", 1, epoch) == advance(api, "keep", 2, "older") == (1, epoch)


def test_the_bookmark_least_lately_moved_makes_room(api, epoch, monkeypatch):
    monkeypatch.setattr(bookmarks, "MOST_BOOKMARKS", 2)
    for name, cursor in (("first", 1), ("second", 1), ("first", 2), ("third", 1)):
        advance(api, name, cursor)
    assert [advance(api, name, 0)[0] for name in ("first", "second")] == [2, 0]

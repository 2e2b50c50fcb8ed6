"""The engine's Python half, without a browser: chunks, trimming, backups and what needs the service."""

import base64
import random
import zlib
from pathlib import Path

import pytest

from tests.browser.kept import KeptEngine, scene_fight
from tests.support.cast import END_ROUND, SETUP, UNDO, pin_the_gnoll
from tussle.browser import trimming
from tussle.browser.chunks import PAGE, ChunkWriter
from tussle.problems import Problem
from tussle.store.backup import back_up

RELEASED = Path(__file__).parents[1] / "released"


@pytest.fixture
def kept(tmp_path):
    return KeptEngine(tmp_path / "engine")


@pytest.fixture
def short_history(monkeypatch):
    monkeypatch.setattr(trimming, "MOST_ENTRIES", 6)
    monkeypatch.setattr(trimming, "FEWEST_ENTRIES", 2)


def revisions(kept, encounter):
    return [entry["revision"] for entry in kept.get(f"/v1/encounters/{encounter}/log?limit=500")["entries"]]


def test_the_chunks_that_remain_always_give_back_the_file_and_stay_bounded():
    chance, writer, chunks, image = random.Random(1), ChunkWriter(), {}, bytearray(100 * PAGE)
    for turn in range(300):
        if turn % 40 == 39:
            image = image[: chance.randrange(20, 100) * PAGE] + bytes(chance.randrange(30) * PAGE)
        for _ in range(chance.choice([1, 1, 4, 40 if turn % 10 == 0 else 2])):
            start = chance.randrange(len(image) - 900)
            image[start : start + 900] = chance.choice([chance.randbytes(900), bytes(900)])
        chunk = writer.next_chunk(bytes(image))
        chunks = {number: text for number, text in chunks.items() if number >= chunk.oldest} | {
            chunk.number: chunk.text
        }
        if turn % 3 == 0:
            writer = ChunkWriter.after(chunks)
            assert writer.image == image
    assert sum(map(len, chunks.values())) < 4 * len(image)


def with_format(text, number):
    content = bytes([number]) + base64.b64decode(text)[1:-4]
    return base64.b64encode(content + zlib.crc32(content).to_bytes(4, "little")).decode()


@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (lambda chunks, _: chunks.pop(1), "storage_damaged"),
        (lambda chunks, _: chunks.pop(2), "storage_damaged"),
        (lambda chunks, _: chunks.update({3: chunks[3][:-8]}), "storage_damaged"),
        (lambda chunks, _: chunks.update({2: "<p>é</p>"}), "storage_damaged"),
        (lambda chunks, _: chunks.update({3: ""}), "storage_damaged"),
        (lambda chunks, rival: chunks.update({2: rival}), "storage_damaged"),
        (lambda chunks, _: chunks.update({3: with_format(chunks[3], 2)}), "storage_newer"),
    ],
)
def test_missing_damaged_forked_and_newer_chunks_are_refused(spoil, code):
    writer = ChunkWriter()
    chunks = {turn: writer.next_chunk(bytes([turn]) * PAGE + b"x" * PAGE).text for turn in (1, 2, 3)}
    spoil(chunks, ChunkWriter.after({1: chunks[1]}).next_chunk(b"y" * PAGE + b"x" * PAGE).text)

    with pytest.raises(Problem) as refused:
        ChunkWriter.after(chunks)
    assert refused.value.code == code


def test_only_a_change_is_stored(kept):
    assert kept.send("POST", "/v1/encounters/cave/actions", {"action": UNDO})[0] == 409
    assert (kept.get("/v1/encounters")["encounters"], kept.chunks) == ([], {})
    for _ in range(2):
        assert kept.send("POST", "/v1/encounters/cave/actions", {"action": SETUP}, **{"Idempotency-Key": "a"})[0] == 200
    assert list(kept.chunks) == [1]


@pytest.mark.thorough
def test_long_play_stays_within_its_bounds_and_every_fight_still_moves_to_the_service(kept, api, tmp_path):
    for seed in range(8, 16):  # In fight 13, the reply to one end of a round is over 100 kB.
        kept.play(scene_fight(seed, 40))
    reopened = KeptEngine(tmp_path / "reopened", kept.chunks)
    fights = [each["id"] for each in reopened.get("/v1/encounters")["encounters"]]

    assert (max(kept.written) < 20_000, kept.stored_bytes < 1_500_000, min(kept.chunks) > 100) == (True, True, True)
    assert 100 <= sum(len(revisions(reopened, fight)) for fight in fights) < 200
    assert len(fights) == 8
    for fight in fights:
        exported = reopened.get(f"/v1/encounters/{fight}/export")
        assert api.request("POST", f"/v1/encounters/{fight}/import", json=exported).status_code == 201
        assert api.get(f"/v1/encounters/{fight}")["tokens"] == kept.get(f"/v1/encounters/{fight}")["tokens"]


@pytest.mark.usefixtures("short_history")
def test_undo_stops_where_the_history_does(kept):
    for _ in range(10):
        kept.act("cave", END_ROUND)
    assert revisions(kept, "cave") == [5, 6, 7, 8, 9, 10]

    assert [kept.act("cave", UNDO)["undoes"] for _ in range(3)] == [10, 9, 8]
    assert kept.send("POST", "/v1/encounters/cave/actions", {"action": UNDO})[1]["code"] == "nothing_to_undo"
    assert kept.get("/v1/encounters/cave")["can_undo"] is False


@pytest.mark.usefixtures("short_history")
def test_an_old_fight_keeps_its_state_and_plays_on(kept, api):
    pin_the_gnoll(kept)
    pinned = kept.get("/v1/encounters/cave")
    for _ in range(6):
        kept.act("road", END_ROUND)

    assert (revisions(kept, "cave"), kept.get("/v1/encounters/cave")) == (
        [],
        pinned | {"can_undo": False, "undo": None},
    )
    kept.act("cave", END_ROUND)
    exported = kept.get("/v1/encounters/cave/export")
    assert (exported["start"]["revision"], len(exported["log"])) == (3, 1)
    assert api.request("POST", "/v1/encounters/cave/import", json=exported).status_code == 201
    assert kept.act("cave", UNDO)["tokens"]["gnoll"]["statuses"] == pinned["tokens"]["gnoll"]["statuses"]


@pytest.mark.usefixtures("short_history")
@pytest.mark.parametrize("file", ["database-0001.sqlite3", "database-rules-1.sqlite3"])
def test_a_backup_of_the_first_release_is_migrated_and_trimmed_by_its_own_rules(kept, api, file, caplog):
    kept.keep(kept.engine.restore(0, (RELEASED / file).read_bytes()))
    kept.reload()
    fights = [each["id"] for each in kept.get("/v1/encounters")["encounters"]]

    for _ in range(6):
        for fight in fights:
            exported = kept.get(f"/v1/encounters/{fight}/export")
            assert api.request("POST", f"/v1/encounters/{fight}/import?replace=1", json=exported).status_code == 201
        kept.act("road", END_ROUND)
    assert fights
    assert "does not replay" not in caplog.text


def test_no_key_or_webhook_of_a_restored_backup_is_kept(kept, api, tmp_path):
    pin_the_gnoll(api)
    api.request("POST", "/v1/keys", json={"role": "viewer", "name": "a secret name"})
    assert api.request("POST", "/v1/webhooks", json={"url": "http://127.0.0.1:9/a-secret-path"}).status_code == 201
    backup = back_up(api.store, tmp_path / "backup").read_bytes()
    kept.keep(kept.engine.restore(0, backup))
    image = ChunkWriter.after(kept.chunks).image

    assert [(secret in backup, secret in image) for secret in (b"secret name", b"secret-path")] == [(True, False)] * 2
    assert kept.get("/v1/encounters/cave")["tokens"] == api.get("/v1/encounters/cave")["tokens"]


@pytest.mark.parametrize("content", [b"", b"{}", b"SQLite format 3\0" + bytes(4096)])
def test_a_file_that_is_no_backup_changes_nothing(kept, content):
    pin_the_gnoll(kept)

    with pytest.raises(Problem, match="not a Tussle backup"):
        kept.engine.restore(3, content)
    assert kept.act("cave", END_ROUND)["revision"] == 4


def test_every_route_of_the_service_is_answered_or_explained(kept, api):
    """A route that the engine lacks would give "There is no such route"."""
    needing = set()
    for path, item in api.get("/openapi.json")["paths"].items():
        for method in item.keys() - {"parameters"}:
            sent = path.replace("{revision}", "1").replace("{", "").replace("}", "")
            result = kept.engine.answer(method.upper(), sent, {}, b"{}")
            assert b"no such route" not in result["body"], path
            if b"needs_service" in result["body"]:
                needing.add(path.removeprefix("/v1").split("/")[1])
    assert needing == {"webhooks", "keys", "lease", "hook", "foundry", "phone-links"}

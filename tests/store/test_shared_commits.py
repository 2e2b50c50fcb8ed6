"""Writers who are queued on SQLite share a commit. None is answered before it, and none can spoil another's work."""

import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

import pytest
from sqlalchemy import event
from sqlalchemy.exc import IntegrityError

from tests.support.service import wait_until
from tussle.problems import Problem
from tussle.store import campaigns, writer


@pytest.fixture(autouse=True)
def _share_without_time_limit(monkeypatch):
    monkeypatch.setattr(writer, "SHARED_FOR_SECONDS", 600)


@pytest.fixture
def pool():
    with ThreadPoolExecutor(8) as threads:
        yield threads


@pytest.fixture
def commits(store):
    made = []
    event.listen(store.engine, "commit", made.append)
    return made


def write(store, work):
    with store.write() as connection:
        work(connection)


def queue(store, pool, *works):
    """The functions run in this order, and none starts until all are queued."""
    writes = []
    with pytest.raises(InterruptedError), store.write():  # noqa: PT012 - it only holds the others up
        for work in works:
            writes.append(pool.submit(write, store, work))
            wait_until(lambda: len(store._writer._queue) == len(writes) + 1)
        raise InterruptedError
    return writes


def outcomes(writes):
    errors = [each.exception(30) for each in writes]
    return [error.code if isinstance(error, Problem) else error and type(error) for error in errors]


def stored(store):
    """The campaigns that another program would find in the file."""
    with closing(sqlite3.connect(store.file)) as other:
        return {name for (name,) in other.execute("SELECT name FROM campaigns WHERE name != 'default'")}


def add(name):
    return lambda connection: campaigns.ensure(connection, name)


def add_and_refuse(connection):
    campaigns.ensure(connection, "refused")
    raise Problem("stale", "Something else has happened since.")


def spoil_the_commit(connection):
    connection.exec_driver_sql("PRAGMA defer_foreign_keys=ON")
    connection.exec_driver_sql("INSERT INTO mappings VALUES ('no such campaign', 'ose', '{}')")


def fill_the_disk(connection):
    connection.exec_driver_sql("PRAGMA max_page_count=1")
    connection.exec_driver_sql("INSERT INTO revoked_keys VALUES (zeroblob(1e6))")


def test_queued_writers_share_one_commit(store, pool, commits):
    assert outcomes(queue(store, pool, add("a"), add("b"), add("c"))) == [None] * 3
    assert (stored(store), len(commits)) == ({"a", "b", "c"}, 1)


def test_nobody_joins_an_old_transaction(store, pool, commits, monkeypatch):
    monkeypatch.setattr(writer, "SHARED_FOR_SECONDS", 0)

    assert outcomes(queue(store, pool, add("a"), add("b"), add("c"))) == [None] * 3
    assert len(commits) == 3


def test_neither_a_success_nor_a_refusal_is_answered_before_the_commit(store, pool):
    reached, go_on = threading.Event(), threading.Event()
    writes = queue(store, pool, add("a"), add_and_refuse, lambda _: (reached.set(), go_on.wait(30)))
    assert reached.wait(30)

    early = wait(writes, timeout=0.2).done, stored(store)
    go_on.set()

    assert early == (set(), set())
    assert (outcomes(writes), stored(store)) == ([None, "stale", None], {"a"})


@pytest.mark.parametrize("place", range(3))
def test_a_refusal_takes_back_its_own_work_and_no_other(store, pool, place):
    works, expected = [add("a"), add("b")], [None, None]
    works.insert(place, add_and_refuse)
    expected.insert(place, "stale")

    assert outcomes(queue(store, pool, *works)) == expected
    assert stored(store) == {"a", "b"}


def test_a_failed_commit_fails_everyone_in_it_and_leaves_nothing_behind(store, pool):
    writes = queue(store, pool, add("a"), add_and_refuse, spoil_the_commit)

    assert outcomes(writes) == ["storage_unavailable", "storage_unavailable", IntegrityError]
    write(store, add("later"))
    assert stored(store) == {"later"}


def test_when_a_full_disk_rolls_back_earlier_writes_they_are_told_so(store, pool):
    writes = queue(store, pool, add("a"), fill_the_disk, add("b"))

    assert outcomes(writes) == ["storage_full", "storage_full", None]
    assert stored(store) == {"b"}


def test_a_writer_that_waits_too_long_leaves_the_queue(store, pool, monkeypatch):
    monkeypatch.setattr(store._writer, "_most_wait", 0.05)
    with store.write() as connection:
        campaigns.ensure(connection, "slow")
        assert outcomes([pool.submit(write, store, add("tired"))]) == ["storage_busy"]

    assert stored(store) == {"slow"}

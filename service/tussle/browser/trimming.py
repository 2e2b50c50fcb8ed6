"""Trimming old history, which only the built-in engine does: its database has to fit in a Foundry world."""

from itertools import accumulate

from sqlalchemy import Connection

from tussle.fights.history import start_after
from tussle.store import Store, encounters, starts

MOST_ENTRIES = 150
FEWEST_ENTRIES = 20  # However large they are.
_PAGE_FACTS = ("page_count", "freelist_count", "page_size")
_MOST_BYTES = 1_000_000
_MOST_BYTES_IN_ALL = 1_400_000  # With the rest of the file, which counts for half because it compresses better.


def trim(store: Store) -> None:
    """Keep the latest entries among all the encounters' logs. No encounter's present state changes."""
    with store.write() as connection:
        entries = starts.newest_first(connection)
        kept = _how_many_fit([size for *_, size in entries], _bytes_in_use(connection))
        last_to_go = {(campaign, encounter): revision for campaign, encounter, revision, _ in reversed(entries[kept:])}
        staying = {entry[:2] for entry in entries[:kept]}
        for key, revision in last_to_go.items():
            stored = encounters.get(connection, *key)
            if key in staying:
                _trim_up_to(connection, stored, revision)
            else:
                starts.put(connection, stored, starts.Start(stored.revision, stored.encounter))


def _bytes_in_use(connection: Connection) -> int:
    pages, free, size = (connection.exec_driver_sql(f"PRAGMA {name}").scalar_one() for name in _PAGE_FACTS)
    return int((pages - free) * size)


def _how_many_fit(sizes: list[int], file_size: int) -> int:
    room = min(_MOST_BYTES, _MOST_BYTES_IN_ALL - (file_size - sum(sizes)) // 2)
    fitting = sum(total <= room for total in accumulate(sizes[:MOST_ENTRIES]))
    return max(fitting, FEWEST_ENTRIES)


def _trim_up_to(connection: Connection, stored: encounters.StoredEncounter, last: int) -> None:
    if revisions := [revision for revision, _ in starts.possible(connection, stored) if revision <= last]:
        start = start_after(connection, stored, revisions[-1])
        if start.revision <= last:
            starts.put(connection, stored, start)

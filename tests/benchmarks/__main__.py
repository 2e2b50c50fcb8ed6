"""`python -m tests.benchmarks [NAME…]`: every figure of docs/developing/performance.md, each beside its floor.

It is a benchmark and not a test, so it wants a quiet machine. It exits with 1 if a figure misses what it must reach.
"""

import json
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil

from tests.benchmarks import clicks, engine, load, odds
from tests.support.cast import END_ROUND, UNDO
from tests.support.databases import SERVER, postgresql_database
from tussle.browser.build import engine_files
from tussle.foundry.archive import build_zip
from tussle.store import campaigns, keys, open_store
from tussle.store.startup import FILE_NAME

TABLES = 32


class Row(NamedTuple):
    measure: str
    detail: str
    figure: float
    must: float | None
    unit: str = "x"
    more_is_better: bool = False

    @property
    def holds(self):
        return self.must is None or (self.figure >= self.must if self.more_is_better else self.figure <= self.must)

    def __str__(self):
        must = "" if self.must is None else f"{'≥' if self.more_is_better else '≤'} {self.must:g}{self.unit}"
        result = f"{self.figure:.3g}{self.unit}{'' if self.holds else ' MISSED'}"
        return f"| {self.measure} | {self.detail} | {result} | {must} |"


def compared(measure, pairs, must, unit="ms", **more):
    """The median of the ratios of interleaved pairs, so that the machine's drift falls on both sides alike."""
    ours, theirs = (median(side) * (1000 if unit == "ms" else 1) for side in zip(*pairs, strict=True))
    detail = " against ".join(f"{each:.{2 if each < 10 else 0}f} {unit}" for each in (ours, theirs))
    return Row(measure, detail, median(one / other for one, other in pairs), must, **more)


def make_tables(folder, database=None):
    """A campaign and a stored key for each table, as a host has."""
    with closing(open_store(folder, database)) as store, store.write() as connection:
        names = [f"table-{number}" for number in range(TABLES)]
        return [
            campaigns.ensure(connection, name) and keys.make(connection, name, "referee", "")["key"] for name in names
        ]


def action(folder):
    key = make_tables(folder)[0]
    with load.floor() as floor, load.tussle(folder) as service:
        load.duel_median(service.port, key, "long", 750)
        sides = ((floor.port, "floor"), (service.port, "new-{}"), (service.port, "long"))
        runs = [[load.duel_median(port, key, name.format(run)) for port, name in sides] for run in range(9)]
    yield compared("A stored action, against a bare Flask echo", [(new, echo) for echo, new, _ in runs], 6.5)
    yield compared(
        "The same after 3,000 actions, against a new encounter", [(long, new) for _, new, long in runs], 1.25
    )


def throughput(folder):
    table_keys = make_tables(folder)
    with load.floor() as floor, load.tussle(folder) as service:
        runs = [
            [load.throughput([each.port], table_keys, f"run-{run}") for each in (service, floor)] for run in range(5)
        ]
    yield compared(
        f"Throughput of {TABLES} tables at once, against the echo's", runs, 0.12, "a second", more_is_better=True
    )


def processes(folder):
    if not SERVER:
        print("Set TEST_POSTGRES_URL to a PostgreSQL server to compare the two databases.", file=sys.stderr)
        return
    with postgresql_database() as url:
        on_sqlite, on_postgresql = make_tables(folder), make_tables(folder, url)
        flags = "--database", url
        with load.tussle(folder) as alone, load.tussle(folder, *flags) as one, load.tussle(folder, *flags) as other:
            sides = (([one.port, other.port], on_postgresql), ([alone.port], on_sqlite))
            runs = [[load.throughput(*side, f"run-{run}") for side in sides] for run in range(5)]
    yield compared("Throughput of two processes on PostgreSQL, against one on SQLite", runs, None, "a second")


def _fight(number):
    """Five heroes each grab or trip one of three new monsters, who are defeated and leave when the fight ends."""
    heroes, monsters = [f"hero-{each}" for each in range(5)], [f"monster-{number:03}-{each}" for each in range(3)]
    cast = [{"id": who, "strength": 14} for who in heroes] + [{"id": who, "kind": "monster"} for who in monsters]
    yield {"action": {"type": "setup"}, "combatants": cast, "rulings": {"natural_rolls": False}}
    for hero, monster in zip(heroes[:3], monsters, strict=True):
        yield {"action": {"type": "grab", "actor": hero, "target": monster, "modifier": 50}}
    yield {"action": END_ROUND}
    for hero, monster in zip(heroes[3:], monsters, strict=False):
        trip = {"type": "maneuver", "maneuver": "trip", "modifier": 50, "effect_modifier": 6}
        yield {"action": {**trip, "actor": hero, "target": monster}}
    yield {"action": {"type": "setup"}, "combatants": [{"id": who, "defeated": True} for who in monsters]}
    yield {"action": {"type": "end_fight", "stay": heroes, "leave": monsters}}


def year(folder):
    def pages():
        with closing(sqlite3.connect(folder / FILE_NAME)) as database:
            return (
                database.execute("PRAGMA page_count").fetchone()[0] * database.execute("PRAGMA page_size").fetchone()[0]
            )

    def ten_fights(first, scene):
        """The median seconds of an action, and its share of the database's growth in kB."""
        before, times = pages(), []
        for number in range(first, first + 10):
            times += load.timed(service.port, key, scene or f"new-{number}", map(json.dumps, _fight(number)))
        return median(times), (pages() - before) / len(times) / 1000

    key = make_tables(folder)[0]
    with load.tussle(folder) as service:
        for first in range(0, 250, 10):
            ten_fights(first, "old")
        runs = [(ten_fights(first, "old"), ten_fights(first, None)) for first in range(250, 320, 10)]
    times, sizes = ([(old[part], new[part]) for old, new in runs] for part in (0, 1))
    yield compared("An action after 250 fights on one scene, against one in a first fight", times, 1.25)
    yield compared("The disk that each of those takes", sizes, 1.25, "kB")


def _pile(size):
    """The requests that put so many wrestlers in one clinch, which is the hardest shape, and keep them there."""
    crowd = [{"id": f"w{number:03}", "strength": 900} for number in range(size)]
    yield {
        "action": {"type": "setup"},
        "combatants": crowd,
        "rulings": {"clinch_lapses": False, "natural_rolls": False},
    }
    for wrestler in crowd[1:]:
        yield {"action": {"type": "grab", "actor": wrestler["id"], "target": "w000", "modifier": 50}}


def crowd(folder):
    key, rounds = make_tables(folder)[0], [json.dumps({"action": each}) for each in (END_ROUND, UNDO)] * 5
    with load.tussle(folder) as service:
        for size in (200, 20):
            load.timed(service.port, key, size, map(json.dumps, _pile(size)))
        runs = [[median(load.timed(service.port, key, size, rounds)[::2]) for size in (200, 20)] for _ in range(7)]
    yield compared("End of round with 200 wrestlers, against 20", runs, 12)


def launch(folder):
    def seconds(server):
        with server as started:
            return started.launch_seconds

    first = [(seconds(load.tussle(folder / f"new-{run}")), seconds(load.floor())) for run in range(9)]
    yield compared("Launch to the page and an action on a first start, against bare Flask's", first, 5)
    later = [(seconds(load.tussle(folder / "new-0")), seconds(load.floor())) for _ in range(9)]
    yield compared("The same on a later start", later, 5)


def memory(folder):
    table_keys = make_tables(folder)
    with load.tussle(folder) as service:
        for number in range(1000):
            load.timed(service.port, table_keys[number % TABLES], number, load.DUEL)
        load.throughput([service.port], table_keys, "busy")
        load.fetch(service.port, "/openapi.json")  # The document is built at its first use.
        megabytes = psutil.Process(service.pid).memory_info().rss / 1e6
    yield Row("Memory while serving 1,000 encounters", "resident, after 32 tables at once", megabytes, 100, " MB")


def built_in(folder):
    yield Row("The module's archive, with the engine", "", len(build_zip(extra=engine_files())) / 1e6, 15, " MB")
    kept, most, after_3000 = engine.play_a_year(folder / "year")
    usual = f"{median(kept.written) / 1000:.1f} kB is the median of {len(kept.written):,}"
    yield Row("The most that the engine stores for one action", usual, max(kept.written) / 1000, 20, " kB")
    yield Row("The most that it keeps in a year", f"{len(kept.chunks)} chunks at the end", most / 1e6, 2, " MB")
    with engine.starts(folder / "site") as (ours, stock):
        runs = [(ours({}), stock(), ours(after_3000)) for _ in range(7)]
    yield compared("The engine's first reply, against stock Pyodide's start", [run[:2] for run in runs], 1)
    yield compared("The same after 3,000 actions", [(long, bare) for _, bare, long in runs], 1)


def foundry(folder):
    with clicks.tables(folder) as both:

        def runs():
            return [[clicks.seconds_to_icons(table) for table in both] for _ in range(7)]

        yield compared("A click's way to its icons on the built-in engine, against the service", runs(), 1.5)
        for table in both:
            clicks.play(table, 3000)
        yield compared("The same after 3,000 actions", runs(), 1.5)
        kept = f"{clicks.bytes_kept(both[0]) / 1e6:.2f} MB are kept at the end"
        most = clicks.largest_write(both[0]) / 1000
        yield Row("The most that one action adds to a world's compendium", kept, most, 20, " kB")


def chances(_):
    for each in odds.measure():
        detail = f"{each.ours * 1000:.1f} ms against {each.theirs * 1000:.1f} ms"
        yield Row(f"{each.name}: times as fast as {each.rival}", detail, each.ratio, each.goal or None, "x", True)


_ALL = (action, year, throughput, processes, crowd, launch, memory, chances, built_in, foundry)
MEASURES = {measure.__name__: measure for measure in _ALL}


def main(names):
    if unknown := set(names) - MEASURES.keys():
        return f"There is no benchmark {min(unknown)}. Choose from: {', '.join(MEASURES)}."
    sys.stdout.reconfigure(encoding="utf-8")
    print("| Measure | Medians | Result | Must be |\n|---|---|---|---|")
    missed = False
    for name in names or MEASURES:
        with tempfile.TemporaryDirectory() as folder:
            for row in MEASURES[name](Path(folder)):
                print(row, flush=True)
                missed |= not row.holds
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

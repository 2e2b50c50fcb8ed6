"""Reading the cells of each record into a row of values, by their columns."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from tussle.readers.rosters.columns import NAME_COLUMNS, OPTIONAL_COLUMNS, column_of, is_ignored, refuse_if_misspelt
from tussle.readers.rosters.counts import Counted, read_count
from tussle.readers.rosters.printed import hit_points_within
from tussle.readers.rosters.records import Findings, Record, RosterError, Row, errors_at
from tussle.readers.rosters.values import CELL_READERS, tidy
from tussle.readers.text import quoted, squash
from tussle.rules.limits import NAME_LENGTH

_ONLY_COUNTS = ("count", "qty", "quantity", "howmany", "copies")  # "No." and "#" can also head other things.


def read_rows(records: Sequence[Record], findings: Findings) -> list[tuple[str, Row]]:
    """Return each row that can be read, after its place."""
    unused = _unused_headings(records, findings)
    rows = []
    for record in records:
        row: Row = {}
        faults = len(findings.unread)
        for heading, cell in record.cells:
            if heading not in unused and not is_ignored(heading) and (column := column_of(heading)):
                _read_cell(row, column, cell, f"{record.place}, {heading[:60]}", findings)
        if len(findings.unread) == faults:
            rows.append((record.place, row))
    return rows


def put_once(row: Row, column: str, value: object) -> None:
    if row.setdefault(column, value) != value:
        raise RosterError(f"This gives {column} as {quoted(value)}, and another value says {quoted(row[column])}.")


def _unused_headings(records: Sequence[Record], findings: Findings) -> set[str]:
    headings = {heading: None for record in records for heading, cell in record.cells if cell not in ("", None)}
    unused = [heading for heading in headings if not is_ignored(heading) and not column_of(heading)]
    for heading in unused[:200]:
        with findings.attempt():
            refuse_if_misspelt(heading)
    counts = [heading for heading in headings if not is_ignored(heading) and column_of(heading) == "count"]
    plain = [heading for heading in counts if squash(heading) in _ONLY_COUNTS]
    doubtful = [heading for heading in counts if heading not in plain]
    usable = plain or sorted((each for each in doubtful if _holds_counts(each, records)), key=len)[:1]
    unused += [heading for heading in doubtful if heading not in usable]
    if unused:
        listed = ", ".join(heading[:30] or "a column with no heading" for heading in unused[:50])
        findings.notes.append(f"Not used: {listed}.")
    return set(unused)


def _holds_counts(heading: str, records: Sequence[Record]) -> bool:
    """A column headed "#" or "No." that comes before the names and only rises is the rows' own numbering."""
    cells = [str(cell) for record in records for name, cell in record.cells if name == heading and cell]
    if not any(cell[:1].isdigit() or read_count(cell) != Counted("") for cell in cells):
        return False
    first = next((name for name, _ in records[0].cells if name == heading or column_of(name) in NAME_COLUMNS), None)
    numbers = [int(number[1]) for cell in cells if (number := re.fullmatch(r"#?([0-9]{1,6})\.?", cell))]
    only_rises = len(numbers) == len(cells) > 1 and all(one < other for one, other in pairwise(numbers))
    return not (first == heading and only_rises and (len(numbers) > 3 or numbers[-1] - numbers[0] < len(numbers)))


def _read_cell(row: Row, column: str, cell: object, place: str, findings: Findings) -> None:
    try:
        with errors_at(place):
            if (value := _value(column, cell)) is not None:
                put_once(row, column, value)
            if column == "hit_dice" and (totals := hit_points_within(str(cell)[:NAME_LENGTH])):
                row["hit_points_beside_hit_dice"] = totals
    except RosterError as error:
        if column in OPTIONAL_COLUMNS:
            findings.notes.append(f"{error} It was not used.")
        else:
            findings.unread.append(error)


def _value(column: str, cell: object) -> Any:
    if column in ("assumed", "snares") and isinstance(cell, list):
        return cell
    if column == "special":
        return str(cell or "")[:2000] or None
    if (text := tidy(cell)) is None:
        return None
    return re.findall(r"\w+", text) if column in ("assumed", "snares") else CELL_READERS.get(column, str)(text)

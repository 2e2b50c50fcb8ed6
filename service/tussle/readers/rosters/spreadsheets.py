"""CSV as spreadsheets really save it: any delimiter, with titles, notes and empty rows."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from tussle.readers.rosters.columns import NAME_COLUMNS, column_of, is_ignored
from tussle.readers.rosters.records import Findings, Record, RosterError
from tussle.readers.text import quoted, squash

MOST_ROWS = 5000

_DELIMITERS = ",;\t|"
_ROWS_SEARCHED = 50
_NOT_A_COMMENT = re.compile(r"#(?:[0-9]+|[A-Z/0]+[!?]|N/A)")  # A row's number, or a spreadsheet's error.
_SUMS = ("total", "totals", "sum", "average", "grandtotal")


class Header(NamedTuple):
    """`columns` is how many of its headings are known."""

    columns: int
    row: int
    delimiter: str
    headings: list[str]


def find_header(text: str) -> Header | None:
    return max(
        _possible_headers(text), key=lambda each: (each.columns, len(each.headings) > 1, -each.row), default=None
    )


def read_spreadsheet(text: str, header: Header, findings: Findings) -> list[Record]:
    rows = ((number, cells) for number, cells in _rows(text, header.delimiter) if number > header.row)
    entries = list(islice((row for row in rows if _is_an_entry(row[1], header)), MOST_ROWS + 1))
    if len(entries) > MOST_ROWS:
        raise RosterError(f"A roster can have at most {MOST_ROWS} rows.")
    records = []
    for number, cells in entries:
        with findings.attempt(f"row {number}"):
            records.append(_record(number, cells, header))
    _refuse_sideways(records)
    return _without_lone_names(records, findings)


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        for number, cells in enumerate(reader, 1):
            yield number, [cell.strip().strip("\ufeff\u200b\x1a") for cell in cells]
    except csv.Error as error:
        raise RosterError(f"Row {reader.line_num} cannot be read as CSV: {error}.") from None


def _possible_headers(text: str) -> Iterator[Header]:
    for delimiter in _DELIMITERS:
        with suppress(RosterError):
            for number, cells in islice(_rows(text, delimiter), _ROWS_SEARCHED):
                columns = {column_of(cell) for cell in cells[:200] if not is_ignored(cell)} - {None}
                if not columns.isdisjoint(NAME_COLUMNS) and not _looks_like_data(cells, len(columns)):
                    yield Header(len(columns), number, delimiter, cells)


def _looks_like_data(cells: Sequence[str], known: int) -> bool:
    """A word such as "Monster" can be a heading or a value, so the rest of the row decides."""
    filled = [squash(cell) for cell in cells[:200] if cell]
    return "name" not in filled and (any(map(str.isdigit, filled)) or (known == 1 and len(filled) > 1))


def _is_an_entry(cells: Sequence[str], header: Header) -> bool:
    filled = [cell for cell in cells if cell.strip("-=_:` ")]
    if not filled or cells == header.headings or squash(filled[0]) in _SUMS:
        return False
    return not filled[0].startswith("#") or bool(_NOT_A_COMMENT.fullmatch(filled[0]))


def _record(number: int, cells: Sequence[str], header: Header) -> Record:
    for extra in filter(None, cells[len(header.headings) :]):
        raise RosterError(
            f"There are more cells than headings, from {quoted(extra)} on. "
            f"Put quotes around any value that has {quoted(header.delimiter)} in it."
        )
    if any(cell.count(header.delimiter) >= len(header.headings) - 1 and "\n" in cell for cell in cells):
        raise RosterError("A quotation mark is never closed, so the rows below it run into this one.")
    return Record(f"row {number}", list(zip(header.headings, cells, strict=False)))


def _name_in(record: Record) -> str:
    return next((cell for heading, cell in record.cells if column_of(heading) in NAME_COLUMNS and cell), "")


def _refuse_sideways(records: Sequence[Record]) -> None:
    if sum(column_of(_name_in(record)) not in (None, *NAME_COLUMNS, "fighter", "special") for record in records) > 1:
        raise RosterError("The headings run down the side. Give each combatant a row (Paste Special > Transpose).")


def _without_lone_names(records: Sequence[Record], findings: Findings) -> list[Record]:
    """Among full rows, a lone name is more likely to be a section's title or a footnote than a combatant."""
    filled = [sum(bool(cell) for _, cell in record.cells) for record in records]
    has_full_rows, kept = max(filled, default=0) > 2, []
    for record, cells in zip(records, filled, strict=True):
        if cells == 1 and has_full_rows and _name_in(record):
            reason = (
                f"It has only {quoted(_name_in(record))}. If that is a title or a note, put # in front of it. "
                "If it is a combatant, fill in one more cell."
            )
            findings.unread.append(RosterError(reason, record.place))
        else:
            kept.append(record)
    return kept

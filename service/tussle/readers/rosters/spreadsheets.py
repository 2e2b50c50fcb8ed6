"""CSV as spreadsheets really save it: any delimiter, with titles, notes and empty rows."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from tussle.readers.rosters.columns import NAME_COLUMNS, column_of
from tussle.readers.rosters.records import Record, RosterError
from tussle.readers.text import quoted, squash

_DELIMITERS = ",;\t|"
_ROWS_SEARCHED = 50
_NOT_A_COMMENT = re.compile(r"#(?:[0-9]+|[A-Z/0]+[!?]|N/A)")  # A row's number, or a spreadsheet's error.
_SUMS = ("total", "totals", "sum", "average", "grandtotal")


class _Header(NamedTuple):
    known: int
    row: int
    delimiter: str
    headings: list[str]


def read_spreadsheet(text: str) -> list[Record]:
    header = max(_possible_headers(text), key=lambda each: (each.known, -each.row), default=None)
    if header is None:
        raise RosterError('No row has the heading "Name". Put headings above the combatants: Name, Kind, HD, AAC…')
    rows = [(number, cells) for number, cells in _rows(text, header.delimiter) if number > header.row]
    records = [_record(number, cells, header) for number, cells in rows if _is_an_entry(cells, header)]
    _refuse_sideways(records)
    _refuse_lone_names(records)
    return records


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        for number, cells in enumerate(reader, 1):
            yield number, [cell.strip().strip("\ufeff\u200b\x1a") for cell in cells]
    except csv.Error as error:
        raise RosterError(f"Row {reader.line_num} cannot be read as CSV: {error}.") from None


def _possible_headers(text: str) -> Iterator[_Header]:
    for delimiter in _DELIMITERS:
        with suppress(RosterError):
            for number, cells in islice(_rows(text, delimiter), _ROWS_SEARCHED):
                columns = {column_of(cell) for cell in cells[:200] if not cell.startswith("#")} - {None}
                if not columns.isdisjoint(NAME_COLUMNS) and not _looks_like_data(cells, len(columns)):
                    yield _Header(2 * len(columns) + (len(cells) > 1), number, delimiter, cells)


def _looks_like_data(cells: Sequence[str], known: int) -> bool:
    """A word such as "Monster" can be a heading or a value, so the rest of the row decides."""
    filled = [squash(cell) for cell in cells[:200] if cell]
    return "name" not in filled and (any(map(str.isdigit, filled)) or (known == 1 and len(filled) > 1))


def _is_an_entry(cells: Sequence[str], header: _Header) -> bool:
    filled = [cell for cell in cells if cell.strip("-=_: ")]
    if not filled or cells == header.headings or squash(filled[0]) in _SUMS:
        return False
    return not filled[0].startswith("#") or bool(_NOT_A_COMMENT.fullmatch(filled[0]))


def _record(number: int, cells: Sequence[str], header: _Header) -> Record:
    for extra in filter(None, cells[len(header.headings) :]):
        raise RosterError(
            f"row {number}: There are more cells than headings, from {quoted(extra)} on. "
            f"Put quotes around any value that has {quoted(header.delimiter)} in it."
        )
    if any(cell.count(header.delimiter) >= len(header.headings) - 1 and "\n" in cell for cell in cells):
        raise RosterError(f"row {number}: A quotation mark is never closed, so the rows below it run into this one.")
    return Record(f"row {number}", list(zip(header.headings, cells, strict=False)))


def _name_in(record: Record) -> str:
    return next((cell for heading, cell in record.cells if column_of(heading) in NAME_COLUMNS and cell), "")


def _refuse_sideways(records: Sequence[Record]) -> None:
    if sum(column_of(_name_in(record)) not in (None, *NAME_COLUMNS, "fighter") for record in records) > 1:
        raise RosterError("The headings run down the side. Give each combatant a row (Paste Special > Transpose).")


def _refuse_lone_names(records: Sequence[Record]) -> None:
    """Among full rows, a lone name is more likely to be a section's title or a footnote than a combatant."""
    filled = [sum(bool(cell) for _, cell in record.cells) for record in records]
    for record, cells in zip(records, filled, strict=True):
        if cells == 1 and max(filled) > 2 and _name_in(record):
            raise RosterError(
                f"{record.place}: It has only {quoted(_name_in(record))}. If that is a title or a note, put # in "
                "front of it. If it is a combatant, fill in one more cell."
            )

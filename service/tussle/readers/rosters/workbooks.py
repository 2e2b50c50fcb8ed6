"""The sheets of an .xlsx workbook, as the CSV that saving each of them would give."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterable, Sequence
from contextlib import closing
from datetime import date

from tussle.readers.rosters.records import RosterError
from tussle.readers.rosters.spreadsheets import MOST_ROWS

MOST_UNPACKED_BYTES = 16 * 2**20

_MOST_COLUMNS = 200
_MOST_SHEETS = 50
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ADVICE = 'In the spreadsheet, choose Save As and then "Excel Workbook (.xlsx)" or "CSV UTF-8".'


def is_workbook(raw: bytes) -> bool:
    return raw.startswith((_ZIP, _OLD_OFFICE))


def sheets_as_csv(raw: bytes) -> dict[str, str]:
    """Return each visible sheet that is not empty, by its title. A formula gives the value that was saved with it."""
    from openpyxl import load_workbook

    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(raw)).infolist()) > MOST_UNPACKED_BYTES:
            raise RosterError(f"A workbook can hold at most {MOST_UNPACKED_BYTES >> 20} MB. Save the sheet as CSV.")
        with (
            warnings.catch_warnings(action="ignore"),  # openpyxl warns of each feature that it does not keep.
            closing(load_workbook(io.BytesIO(raw), read_only=True, data_only=True)) as book,
        ):
            sheets = {
                sheet.title: _as_csv(sheet.iter_rows(1, MOST_ROWS + 100, 1, _MOST_COLUMNS, values_only=True))
                for sheet in book.worksheets[:_MOST_SHEETS]
                if sheet.sheet_state == "visible"
            }
    except RosterError:
        raise
    except Exception:  # A damaged file raises errors of many types, from zipfile, zlib, the XML parser and openpyxl.
        raise RosterError(f"This is not an .xlsx workbook, or it is damaged or has a password. {_ADVICE}") from None
    return {title: text for title, text in sheets.items() if text.strip()}


def _as_csv(rows: Iterable[Sequence[object]]) -> str:
    written = io.StringIO()
    writer = csv.writer(written)
    for row in rows:
        cells = [f"{cell:%Y-%m-%d}" if isinstance(cell, date) else cell for cell in row]
        while cells and cells[-1] is None:
            cells.pop()
        writer.writerow(cells)
        if written.tell() > MOST_UNPACKED_BYTES:
            raise RosterError(f"A workbook can hold at most {MOST_UNPACKED_BYTES >> 20} MB. Save the sheet as CSV.")
    return written.getvalue()

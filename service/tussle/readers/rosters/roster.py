"""Reading a file or a pasted text, whichever format it is in."""

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import PurePath
from typing import Any, NamedTuple

from tussle.readers.rosters.documents import read_json, read_toml, system_of
from tussle.readers.rosters.entries import read_entries
from tussle.readers.rosters.records import MOST_CHARACTERS, Entry, Findings, FoundryActor, Record, RosterError
from tussle.readers.rosters.spreadsheets import Header, find_header, read_spreadsheet
from tussle.readers.rosters.stat_blocks import read_stat_blocks
from tussle.readers.rosters.workbooks import is_workbook, sheets_as_csv
from tussle.readers.text import WINDOWS_WESTERN, decode

MOST_BYTES = 32 * 2**20

_ACCENTED_WORD = re.compile(r"\w{0,20}[^\0-\x7f]\w{0,20}")
_TOML_TABLE = re.compile(r"^[ \t]*+\[\[?[\w\"' .-]++\]\]?\s++[\w\"' .-]++=", re.MULTILINE)
_JSON = re.compile(r"\s*+(?:\{|\[\s*+[\[\]{\"])")
_NO_HEADING = 'No row has the heading "Name". Put headings above the combatants: Name, Kind, HD, AAC…'
_NO_STAT_BLOCK = 'There is no stat block here, such as "Goblin: AC 6 [13], HD 1-1, Att 1 × spear (1d6)".'


class Settings(NamedTuple):
    """`read_actor` is `Client.read_actor`, or does the same. The rest settle what a file may leave in doubt."""

    read_actor: Callable[[str, Mapping[str, Any]], Mapping[str, Any]]
    ac: str | None = None
    system: str | None = None
    encoding: str | None = None


def read_file(raw: bytes, name: str, settings: Settings) -> Findings:
    findings = Findings()
    with findings.attempt():
        if len(raw) > MOST_BYTES:
            raise RosterError(f"A roster can be at most {MOST_BYTES // 2**20} MB.")
        if raw.startswith(b"%PDF"):
            raise RosterError("This is a PDF. Open it, and copy and paste the stat blocks.")
        if is_workbook(raw):
            _read_workbook(raw, settings, findings)
        else:
            _read(_text_of(raw, settings.encoding, findings.notes), name, settings, findings)
    return findings


def read_text(text: str, settings: Settings) -> Findings:
    findings = Findings()
    with findings.attempt():
        _read(text.lstrip("\ufeff"), "", settings, findings)
    return findings


def _text_of(raw: bytes, given: str | None, notes: list[str]) -> str:
    match = None if given else decode(raw)
    try:
        text = raw.decode(given or (match.encoding if match else "utf_8")).lstrip("\ufeff")
    except (ValueError, LookupError):
        text = None
    if text is None or "\0" in text[:2]:
        raise RosterError(f'It cannot be read as {given or "text"}. Save it as "CSV UTF-8".', needs="encoding")
    if match and match.encoding == WINDOWS_WESTERN and (odd := _ACCENTED_WORD.search(text)):
        notes.append(f'It was read as Windows Western text. If "{odd[0]}" is wrong, save it as UTF-8.')
    return text


def _read_workbook(raw: bytes, settings: Settings, findings: Findings) -> None:
    """Read every visible sheet that has headings."""
    sheets = sheets_as_csv(raw)
    headers = {title: header for title, text in sheets.items() if (header := find_header(text))}
    if not headers:
        raise RosterError(_NO_HEADING)
    findings.notes += [
        f'The sheet "{title}" has no heading "Name", and was not used.' for title in sheets if title not in headers
    ]
    for title, header in headers.items():
        sheet = Findings() if len(headers) > 1 else findings
        with sheet.attempt():
            _read_table(sheets[title], header, settings, sheet)
        if sheet is not findings:
            findings.include(sheet, title)


def _read(text: str, name: str, settings: Settings, findings: Findings) -> None:
    """Choose the format by the file's extension, or else by its content, because Notepad adds `.txt` to names."""
    suffixes = {suffix.lower() for suffix in PurePath(name).suffixes[-2:]}
    is_table = bool(suffixes & {".csv", ".tsv"})
    if not is_table and (".toml" in suffixes or (".json" not in suffixes and _TOML_TABLE.search(text[:4000]))):
        return _read_records(read_toml(text), settings, findings)
    if not is_table and (".json" in suffixes or _JSON.match(text)):
        return _read_records(read_json(text), settings, findings)
    header = find_header(text)
    if header is None or header.columns == 1:
        if header is None and len(text) > MOST_CHARACTERS:
            raise RosterError(f"Stat blocks can be at most {MOST_CHARACTERS:,} characters at a time. {_NO_HEADING}")
        blocks = read_stat_blocks(text[:MOST_CHARACTERS], settings.ac)
        if blocks.entries or (blocks.unread and header is None):
            findings.entries += blocks.entries
            findings.notes += blocks.notes
            findings.unread += blocks.unread
            return None
    if header is None:
        raise RosterError(_NO_HEADING if is_table else f"{_NO_STAT_BLOCK} If it is a table: {_NO_HEADING}")
    return _read_table(text, header, settings, findings)


def _read_table(text: str, header: Header, settings: Settings, findings: Findings) -> None:
    _read_records(read_spreadsheet(text, header, findings), settings, findings)


def _read_records(found: Sequence[Record | FoundryActor], settings: Settings, findings: Findings) -> None:
    if not found and not findings.unread:
        raise RosterError("There is no combatant in it.")
    read_entries([each for each in found if isinstance(each, Record)], settings.ac, findings)
    findings.entries += [_actor_entry(each, settings) for each in found if isinstance(each, FoundryActor)]


def _actor_entry(actor: FoundryActor, settings: Settings) -> Entry:
    if (system := settings.system or system_of(actor.data)) is None:
        raise RosterError("This Foundry actor does not name its game system.", needs="system")
    combatant = settings.read_actor(system, actor.data)["combatant"]
    return Entry(actor.place, {name: value for name, value in combatant.items() if value is not None})

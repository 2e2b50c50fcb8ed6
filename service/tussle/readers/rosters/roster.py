"""Reading files into one roster."""

import codecs
import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from tussle.readers.rosters.documents import read_json, read_toml, system_of
from tussle.readers.rosters.entries import Entry, Row, read_entries
from tussle.readers.rosters.ids import Tokens, name_everyone
from tussle.readers.rosters.records import FoundryActor, Record, RosterError, errors_at
from tussle.readers.rosters.spreadsheets import read_spreadsheet
from tussle.readers.text import WINDOWS_WESTERN, encoding_of

ReadActor = Callable[[str, Mapping[str, Any]], Mapping[str, Any]]

MOST_BYTES = 32 * 2**20

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_ACCENTED_WORD = re.compile(r"\w{0,20}[^\0-\x7f]\w{0,20}")
_TOML_TABLE = re.compile(r"^\s*\[\[?[\w\"' .-]+\]\]?\s*$\s*^[\w\"' .-]+=", re.MULTILINE)


class Roster(NamedTuple):
    """`notes` say what was ignored or inferred."""

    combatants: list[Row]
    notes: list[str]


class _Reader(NamedTuple):
    read_actor: ReadActor
    ac: str | None
    system: str | None
    encoding: str | None

    def entries(self, path: Path, notes: list[str]) -> list[Entry]:
        found = _parse(path, self._text(path, notes))
        if not found:
            raise RosterError("There is no combatant in it.")
        entries = read_entries([each for each in found if isinstance(each, Record)], self.ac, notes)
        return entries + [self._actor(each) for each in found if isinstance(each, FoundryActor)]

    def _text(self, path: Path, notes: list[str]) -> str:
        raw = _bytes_of(path)
        encoding = self.encoding or encoding_of(raw)
        try:
            text = codecs.decode(raw, encoding).lstrip("\ufeff")
        except (ValueError, LookupError, TypeError):
            tried = self.encoding or "text"
            raise RosterError(f'It cannot be read as {tried}. Save it as "CSV UTF-8", or give --encoding.') from None
        if self.encoding is None and encoding == WINDOWS_WESTERN and (odd := _ACCENTED_WORD.search(text)):
            notes.append(f'It was read as Windows Western text. If "{odd[0]}" is wrong, give --encoding.')
        return text

    def _actor(self, actor: FoundryActor) -> Entry:
        if (system := self.system or system_of(actor.data)) is None:
            raise RosterError("This Foundry actor does not name its game system. Give --system, such as ose or dnd5e.")
        combatant = self.read_actor(system, actor.data)["combatant"]
        return Entry(actor.place, {name: value for name, value in combatant.items() if value is not None})


def read_roster(
    paths: Iterable[Path],
    read_actor: ReadActor,
    present: Tokens | None = None,
    *,
    ac: str | None = None,
    system: str | None = None,
    encoding: str | None = None,
) -> Roster:
    """`read_actor` is `Client.read_actor`. `present` is the `tokens` of the encounter that the roster will join."""
    reader, entries, notes = _Reader(read_actor, ac, system, encoding), [], []
    for path in paths:
        own_notes: list[str] = []
        with errors_at(path.name):
            entries += [each._replace(place=f"{path.name}: {each.place}") for each in reader.entries(path, own_notes)]
        notes += [f"{path.name}: {note}" for note in own_notes]
    return Roster(name_everyone(entries, present or {}), notes)


def _bytes_of(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            raw = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise RosterError(f"It cannot be opened: {error.strerror}.") from None
    if raw.startswith(_WORKBOOKS):
        raise RosterError('This is a workbook or a zip. In the spreadsheet, choose Save As and then "CSV UTF-8".')
    if len(raw) > MOST_BYTES:
        raise RosterError(f"A roster can be at most {MOST_BYTES // 2**20} MB.")
    return raw


def _parse(path: Path, text: str) -> list[Record | FoundryActor]:
    """Choose the format by the file's extension, or else by its content, because Notepad adds `.txt` to names."""
    suffixes = {suffix.lower() for suffix in path.suffixes[-2:]}
    if suffixes & {".csv", ".tsv"}:
        return list(read_spreadsheet(text))
    if ".toml" in suffixes or (".json" not in suffixes and _TOML_TABLE.search(text[:4000])):
        return read_toml(text)
    if ".json" in suffixes or text.lstrip().startswith(("{", "[")):
        return read_json(text)
    return list(read_spreadsheet(text))

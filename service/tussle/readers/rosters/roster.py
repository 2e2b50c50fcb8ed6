"""Reading files into one roster."""

import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from tussle.readers.rosters.documents import read_json, read_toml, system_of
from tussle.readers.rosters.entries import Entry, Row, read_entries
from tussle.readers.rosters.ids import Tokens, name_everyone
from tussle.readers.rosters.records import FoundryActor, Record, RosterError, errors_at
from tussle.readers.rosters.spreadsheets import read_spreadsheet
from tussle.readers.text import WINDOWS_WESTERN, decode

ReadActor = Callable[[str, Mapping[str, Any]], Mapping[str, Any]]

MOST_BYTES = 32 * 2**20

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_ACCENTED_WORD = re.compile(r"\w{0,20}[^\0-\x7f]\w{0,20}")
_TOML_TABLE = re.compile(r"^\s*\[\[?[\w\"' .-]+\]\]?\s*$\s*^[\w\"' .-]+=", re.MULTILINE)


class Roster(NamedTuple):
    """`notes` say what was ignored or inferred."""

    combatants: list[Row]
    notes: list[str]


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
    entries, notes = [], []
    for path in paths:
        own_notes: list[str] = []
        with errors_at(path.name):
            if not (found := _parse(path, _text_of(path, encoding, own_notes))):
                raise RosterError("There is no combatant in it.")
            read = read_entries([each for each in found if isinstance(each, Record)], ac, own_notes)
            read += [_actor_entry(each, system, read_actor) for each in found if isinstance(each, FoundryActor)]
        entries += [each._replace(place=f"{path.name}: {each.place}") for each in read]
        notes += [f"{path.name}: {note}" for note in own_notes]
    return Roster(name_everyone(entries, present or {}), notes)


def _actor_entry(actor: FoundryActor, system: str | None, read_actor: ReadActor) -> Entry:
    if (system := system or system_of(actor.data)) is None:
        raise RosterError("This Foundry actor does not name its game system. Give --system, such as ose or dnd5e.")
    combatant = read_actor(system, actor.data)["combatant"]
    return Entry(actor.place, {name: value for name, value in combatant.items() if value is not None})


def _text_of(path: Path, given: str | None, notes: list[str]) -> str:
    raw = _bytes_of(path)
    match = None if given else decode(raw)
    try:
        text = raw.decode(given or (match.encoding if match else "utf_8")).lstrip("\ufeff")
    except (ValueError, LookupError):
        text = None
    if text is None or "\0" in text[:2]:
        raise RosterError(f'It cannot be read as {given or "text"}. Save it as "CSV UTF-8", or give --encoding.')
    if match and match.encoding == WINDOWS_WESTERN and (odd := _ACCENTED_WORD.search(text)):
        notes.append(f'It was read as Windows Western text. If "{odd[0]}" is wrong, give --encoding.')
    return text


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

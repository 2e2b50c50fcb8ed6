"""Rosters in JSON and TOML, and Foundry's exported actors."""

import json
import re
import tomllib
from collections.abc import Iterator
from typing import Any

from tussle.readers.rosters.columns import NAME_COLUMNS, column_of
from tussle.readers.rosters.records import FoundryActor, Record, RosterError
from tussle.readers.systems.paths import as_objects, as_text, value_at
from tussle.readers.text import quoted

_KINDS_OF_LISTS = {"monsters": "monster", "monster": "monster", "characters": "character", "character": "character"}
_NESTED = ("weapon", "touch_attack", "seizing_attack")
_SYSTEM_PATHS = ("_stats.systemId", "_stats.exportSource.systemId", "flags.exportSource.system")
_MOST_DEPTH = 3
_NOT_BLANK = re.compile(r"\S")


def read_json(text: str) -> list[Record | FoundryActor]:
    """Read one JSON document, or several in a row as in Foundry's older packs."""
    decoder, documents, place = json.JSONDecoder(object_pairs_hook=_without_repeats), [], 0
    try:
        while start := _NOT_BLANK.search(text, place):
            document, place = decoder.raw_decode(text, start.start())
            documents.append(document)
    except (ValueError, RecursionError) as error:
        raise RosterError(str(error) if isinstance(error, RosterError) else f"This is not JSON: {error}.") from None
    return _numbered(documents[0] if len(documents) == 1 else documents)


def read_toml(text: str) -> list[Record | FoundryActor]:
    try:
        document = tomllib.loads(text.replace("\r\n", "\n").replace("\r", "\n"))
    except (ValueError, RecursionError) as error:
        raise RosterError(f"This is not TOML: {error}.") from None
    return _numbered(document)


def system_of(actor: dict[str, Any]) -> str | None:
    return next((system for path in _SYSTEM_PATHS if (system := as_text(value_at(actor, path)))), None)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, value in pairs:
        if found.setdefault(name, value) is not value and found[name] != value:
            raise RosterError(f"{quoted(name)} is given twice in one object, with different values.")
    return found


def _numbered(document: Any) -> list[Record | FoundryActor]:
    return [
        FoundryActor(f"actor {number}", entry) if _is_foundry_actor(entry) else Record(f"entry {number}", _cells(entry))
        for number, entry in enumerate(_entries(document or [], 0), 1)
    ]


def _entries(part: Any, depth: int) -> Iterator[dict[str, Any]]:
    """Accept a list, one combatant, lists under any keys, or combatants keyed by their names."""
    if depth > _MOST_DEPTH or not isinstance(part, list | dict | str):
        raise RosterError(f'{quoted(part)} is not a combatant. Give each as an object or a table, with a "name".')
    if isinstance(part, str):
        yield {"name": part}
    elif isinstance(part, list):
        for each in part:
            yield from _entries(each, depth + 1)
    elif isinstance(part.get("combatants"), list):
        yield from _entries(part["combatants"], depth + 1)
    elif _is_foundry_actor(part) or not (groups := _groups(part)):
        yield part
    else:
        for name, group in groups.items():
            yield from (_with_implied_fields(name, group, entry) for entry in _entries(group, depth + 1))


def _groups(part: dict[str, Any]) -> dict[str, Any]:
    """Return the values that contain combatants, or nothing if the object is itself a combatant."""
    if any(column_of(name) not in (None, *NAME_COLUMNS) for name in part):
        return {}
    return {name: value for name, value in part.items() if isinstance(value, dict) or as_objects(value)}


def _with_implied_fields(name: str, group: Any, entry: dict[str, Any]) -> dict[str, Any]:
    if _is_foundry_actor(entry):
        return entry
    stated = {column_of(field) for field in entry}
    implied = {"name": name} if entry is group and "name" not in stated else {}
    if name.lower() in _KINDS_OF_LISTS and "kind" not in stated:
        implied["kind"] = _KINDS_OF_LISTS[name.lower()]
    return implied | entry


def _is_foundry_actor(entry: dict[str, Any]) -> bool:
    if "type" not in entry or not isinstance(entry.get("system", entry.get("data")), dict):
        return False
    if entry.keys().isdisjoint(("items", "prototypeToken", "token")):
        raise RosterError(f"{quoted(entry.get('name'))} is from Foundry, but is not an actor. Export one from Actors.")
    return True


def _cells(entry: dict[str, Any]) -> list[tuple[str, Any]]:
    cells = []
    for name, value in entry.items():
        if isinstance(value, dict) and (column := column_of(name)) in _NESTED:
            cells += [(f"{column}.{inner}", each) for inner, each in value.items()]
        else:
            cells.append((name, value))
    return cells

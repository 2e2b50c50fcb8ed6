"""Playing an exported log again, with its own dice."""

from collections.abc import Iterator, Mapping
from typing import Any

from tussle.fights.steps import RulesInForce, Step, Undoable, play
from tussle.rules import Encounter, InvalidInput, Roller, RulesError, load_encounter
from tussle.rules.maneuvers.table import Table, read_table
from tussle.rules.versions import RULES_VERSION, with_version_1_notation
from tussle.store.snares import OwnSnares
from tussle.store.starts import Start

Entry = Mapping[str, Any]


class _RecordedDice:
    """Gives the logged rolls in order, and refuses any other roll."""

    def __init__(self, rolls: list[Entry]) -> None:
        self.rolls, self.used = rolls, 0
        self._roller = Roller(rolls)

    def faces(self, by: str, purpose: str, sides: tuple[int, ...]) -> tuple[tuple[int, ...], bool]:
        roll = self.rolls[self.used] if self.used < len(self.rolls) else None
        if roll is None or (roll["by"], roll["for"]) != (by, purpose):
            raise InvalidInput(f"The rules ask {by} for a roll ({purpose}) that the log does not have there.")
        self.used += 1
        return self._roller.faces(by, purpose, sides)[0], roll["supplied"]


def start_of(document: Mapping[str, Any]) -> Start:
    given = document.get("start")
    return Start(given["revision"], given["state"]) if given else Start(0, Encounter())


def replay(document: Mapping[str, Any]) -> Iterator[Step]:
    """Yield each step of a document that its schema has loaded. Raises `InvalidInput` where it stops reproducing."""
    start = start_of(document)
    encounter = start.encounter
    for step in replay_from(start, document):
        encounter = step.resolution.encounter
        yield step
    if not _is_saved_state(encounter, document["state"]):
        raise InvalidInput("The log replays, but does not lead to the state that was saved with it.", "state")


def replay_from(start: Start, document: Mapping[str, Any]) -> Iterator[Step]:
    """This needs only the document's `tables`, `log` and `revision`."""
    tables = {(each["name"], each["version"]): read_table(each["name"], each["form"]) for each in document["tables"]}
    encounter, revision, undo_top = start.encounter, start.revision, None
    undoable: dict[int, Undoable] = {}

    def take_undoable(revision: int) -> Undoable | None:
        return undoable.pop(revision, None)

    for index, entry in enumerate(document["log"]):
        if not revision < entry["revision"] <= document["revision"]:
            raise InvalidInput("Revisions have to rise, up to the encounter's own.", "log", index, "revision")
        revision, request, dice = entry["revision"], entry["request"], _RecordedDice(entry["rolls"])
        try:
            place = {"reply_id": entry["id"], "revision": revision, "undo_top": undo_top}
            step = play(encounter, request, _rules_of(entry, tables), dice, **place, find_undoable=take_undoable)
            _check_result(entry, step, dice)
        except RulesError as error:
            raise InvalidInput(f"Revision {revision} does not replay. {error}", "log", index) from None
        if checkpoint := step.checkpoint:
            undoable[revision] = Undoable(checkpoint, undo_top, entry["id"], request.action.type, request.visibility)
        encounter, undo_top = step.resolution.encounter, step.undo_top
        yield step


def with_old_readings(document: dict[str, Any]) -> dict[str, Any]:
    """Read the JSON of the entries of version 1 of the rules, and of the tables that they used, as that version did."""
    log, old_tables = list(document["log"]), set()
    for index, entry in enumerate(log):
        if entry["rules_version"] in (1, "1"):
            log[index] = entry | {"request": with_version_1_notation(entry["request"])}
            old_tables.update(entry["tables"].items())
    tables = [
        table | {"form": with_version_1_notation(table["form"])}
        if (table["name"], table["version"]) in old_tables
        else table
        for table in document["tables"]
    ]
    return document | {"log": log, "tables": tables} if log else document


def _is_saved_state(encounter: Encounter, saved: Mapping[str, Any]) -> bool:
    """The saved state is loaded before it is compared, since it may be in an earlier format."""
    try:
        return load_encounter(saved) == encounter
    except ValueError:
        return False


def _rules_of(entry: Entry, tables: Mapping[tuple[str, int], Table]) -> RulesInForce:
    if entry["rules_version"] > RULES_VERSION:
        raise InvalidInput("It was played under the rules of a newer release. Upgrade Tussle.")
    if missing := entry["tables"].items() - tables.keys():
        raise InvalidInput(f'The file lacks the table "{min(missing)[0]}".')
    used = {name: tables[name, version] for name, version in entry["tables"].items()}
    snares = OwnSnares.read(entry.get("snares", {}))
    return RulesInForce(entry["options"], used, entry["tables"], snares, entry["rules_version"])


def _check_result(entry: Entry, step: Step, dice: _RecordedDice) -> None:
    if dice.used < len(dice.rolls):
        raise InvalidInput("The log has more dice than the rules roll.")
    if step.resolution.outcome != entry["outcome"]:
        raise InvalidInput(f'It comes out as "{step.resolution.outcome}", and the log says "{entry["outcome"]}".')

"""Playing an exported log again, with its own dice."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from tussle.rules import Encounter, InvalidInput, Resolution, Roller, RulesError, Undo, dump_encounter, resolve
from tussle.rules.encounter import Checkpoint
from tussle.rules.maneuvers.table import Table, read_table
from tussle.rules.request import ActionRequest
from tussle.rules.versions import RULES_VERSION

Entry = Mapping[str, Any]


class Step(NamedTuple):
    entry: Entry
    resolution: Resolution
    undo_below: int | None  # The revision that an undo would have taken back before this step,
    undo_top: int | None  # and after it.


class _RecordedDice:
    """Exactly the logged dice: no other is rolled, and none may be left over."""

    def __init__(self, rolls: list[Entry]) -> None:
        self.rolls, self.used = rolls, 0
        self._roller = Roller(rolls)

    def faces(self, by: str, purpose: str, sides: tuple[int, ...]) -> tuple[tuple[int, ...], bool]:
        roll = self.rolls[self.used] if self.used < len(self.rolls) else None
        if roll is None or (roll["by"], roll["for"]) != (by, purpose):
            raise InvalidInput(f"The rules ask {by} for a roll ({purpose}) that the log does not have there.")
        self.used += 1
        return self._roller.faces(by, purpose, sides)[0], roll["supplied"]


def replay(document: Mapping[str, Any]) -> Iterator[Step]:
    """Yield each step of a document that its schema has loaded. Raises `InvalidInput` where it stops reproducing."""
    tables = {(each["name"], each["version"]): read_table(each["name"], each["form"]) for each in document["tables"]}
    encounter, revision = Encounter(), 0
    undoable: list[tuple[int, Checkpoint]] = []
    for index, entry in enumerate(document["log"]):
        if not revision < entry["revision"] <= document["revision"]:
            raise InvalidInput("Revisions have to rise, up to the encounter's own.", "log", index, "revision")
        revision, below = entry["revision"], undoable[-1] if undoable else None
        try:
            resolution = _resolve(encounter, entry, tables, below[1] if below else None)
        except RulesError as error:
            raise InvalidInput(f"Revision {revision} does not replay. {error}", "log", index) from None
        if isinstance(entry["request"].action, Undo):
            undoable.pop()
        elif resolution.checkpoint:
            undoable.append((revision, resolution.checkpoint))
        encounter = resolution.encounter
        yield Step(entry, resolution, below[0] if below else None, undoable[-1][0] if undoable else None)
    if dump_encounter(encounter) != document["state"]:
        raise InvalidInput("The log replays, but does not lead to the state that was saved with it.", "state")


def _resolve(
    encounter: Encounter, entry: Entry, tables: Mapping[tuple[str, int], Table], checkpoint: Checkpoint | None
) -> Resolution:
    if entry["rules_version"] > RULES_VERSION:
        raise InvalidInput("It was played under the rules of a newer release. Upgrade Tussle.")
    if missing := entry["tables"].items() - tables.keys():
        raise InvalidInput(f'The file lacks the table "{min(missing)[0]}".')
    request: ActionRequest = entry["request"]
    dice = _RecordedDice(entry["rolls"])
    resolution = resolve(
        encounter,
        request.action,
        combatants=request.combatants,
        rulings=request.rulings,
        dice=dice,
        options=entry["options"],
        tables={name: tables[name, version] for name, version in entry["tables"].items()},
        checkpoint=checkpoint,
    )
    if dice.used < len(dice.rolls):
        raise InvalidInput("The log has more dice than the rules roll.")
    if resolution.outcome != entry["outcome"]:
        raise InvalidInput(f'It comes out as "{resolution.outcome}", and the log says "{entry["outcome"]}".')
    return resolution

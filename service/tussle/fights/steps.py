"""One step of an encounter's history: resolving a request, keeping track of undo, and making its log entry.

Taking an action, replaying a log and importing one all go through `play`.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from tussle.presentation.replies import describe_action
from tussle.rules import DiceSource, Encounter, Resolution, Setup, Snare, Undo, resolve
from tussle.rules.actions.undo import checkpoint_of_setup
from tussle.rules.encounter import Checkpoint
from tussle.rules.maneuvers.table import Table
from tussle.rules.request import ActionRequest
from tussle.rules.stored import dump_checkpoint
from tussle.rules.versions import RULES_VERSION
from tussle.store import log
from tussle.store.snares import OwnSnares
from tussle.store.values import pack, to_json


class RulesInForce(NamedTuple):
    """The options, the campaign's own tables and snares, and the version of the rules that an action is taken under."""

    options: Mapping[str, Any]
    tables: Mapping[str, Table]
    table_versions: Mapping[str, int]
    snares: OwnSnares
    version: int = RULES_VERSION


class Undoable(NamedTuple):
    """An earlier action, with what an undo of it needs. `below` is the revision to undo after this one."""

    checkpoint: Checkpoint
    below: int | None
    id: str
    type: str
    visibility: str


class Step(NamedTuple):
    request: ActionRequest
    rules: RulesInForce
    resolution: Resolution
    heading: dict[str, Any]  # The reply's `id`, `revision` and `visibility`, and what an undo took back.
    undo_below: int | None  # The revision that an undo would have taken back before this step.
    undo_top: int | None  # The revision that an undo takes back after it.
    checkpoint: Checkpoint | None = None  # What takes this step back. A set-up has one too, though `undo_top` skips it.

    @property
    def undoes(self) -> int | None:
        return self.heading.get("undoes")

    def reply(self, encounter_id: str, cursor: int, secret_names: Sequence[str] = ()) -> dict[str, Any]:
        """`secret_names` are those that the campaign's tables mention."""
        heading = {**self.heading, "encounter": encounter_id, "cursor": cursor}
        if secret_names:
            heading["secret_names"] = secret_names
        return describe_action(self.request.action, self.resolution, heading)

    def _own_snares_named(self) -> dict[str, Any]:
        presets = [member.preset for member in self.request.action.members if isinstance(member, Snare)]
        named = {self.resolution.position.snare_name(preset) for preset in presets if preset}
        return {name: form for name, form in self.rules.snares.forms.items() if name in named}

    def log_entry(self, campaign: str, encounter_id: str, reply: str, **columns: Any) -> log.Entry:
        """The inputs, together with the dice in the `reply`, are all that a replay needs."""
        inputs = {
            "request": self.request.to_dict(),
            "options": self.rules.options,
            "tables": self.rules.table_versions,
            "rules_version": self.rules.version,
        }
        if self.rules.snares.forms and (snares := self._own_snares_named()):
            inputs["snares"] = snares
        return log.Entry(
            campaign,
            encounter_id,
            self.heading["revision"],
            undo_below=self.undo_below,
            inputs=to_json(inputs),
            checkpoint=to_json(dump_checkpoint(self.checkpoint)) if self.checkpoint else None,
            reply=pack(reply),
            once=self.request.once,
            **columns,
        )


def play(
    encounter: Encounter,
    request: ActionRequest,
    rules: RulesInForce,
    dice: DiceSource,
    *,
    reply_id: str,
    revision: int,
    undo_top: int | None,
    find_undoable: Callable[[int], Undoable | None],
) -> Step:
    """Resolve a request as the given revision. `find_undoable` looks up what an undo takes back."""
    undoes = (request.action.setup or undo_top) if isinstance(request.action, Undo) else None
    undone = find_undoable(undoes) if undoes else None
    if undone and request.action != Undo() and (undone.type, undone.below) != (Setup.type, undo_top):
        undone = None  # A set-up can be taken back only while no action stands after it.
    resolution = resolve(
        encounter,
        request.action,
        combatants=request.combatants,
        rulings=request.rulings,
        dice=dice,
        options=rules.options,
        tables=rules.tables,
        snares=rules.snares.kinds,
        checkpoint=undone.checkpoint if undone else None,
        rules_version=rules.version,
    )
    heading = {"id": reply_id, "revision": revision, "visibility": request.visibility}
    step = Step(request, rules, resolution, heading, undo_top, undo_top)
    if isinstance(request.action, Setup):
        return step._replace(checkpoint=checkpoint_of_setup(encounter, resolution.encounter))
    if undone is None:
        return step._replace(undo_top=revision, checkpoint=resolution.checkpoint)
    heading |= {"undoes": undoes, "undoes_id": undone.id, "undoes_type": undone.type}
    if undone.visibility != "public":  # Undoing a hidden action must not reveal it.
        heading["visibility"] = undone.visibility
    elif undone.type == Setup.type and len(resolution.events) == 1:  # No status changed, so players saw nothing.
        heading["visibility"] = "referee"
    return step._replace(undo_top=undone.below)

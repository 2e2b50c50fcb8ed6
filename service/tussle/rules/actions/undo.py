"""Taking an action back, from the checkpoint that it left."""

from typing import Annotated

from tussle.rules import limits
from tussle.rules.actions.base import Action
from tussle.rules.encounter import Checkpoint, Encounter
from tussle.rules.fields import Integer
from tussle.rules.hit_points import take_off_hit_points
from tussle.rules.play import Play
from tussle.rules.roster import entering_stance, leave


class Undo(Action):
    """It passes over set-up, unless `setup` names the revision of one to take back instead."""

    type = "undo"
    events = {"action.undone": "The latest action was taken back."}
    refusals = {"nothing_to_undo": "There is nothing to undo."}
    referee_only = True
    undoable = False

    setup: Annotated[int, Integer(1, limits.COUNT)] | None = None

    def restore(self, play: Play, checkpoint: Checkpoint | None) -> str:
        """This takes the place of `perform`, since an undo merges nothing and no shared refusal applies to it."""
        if checkpoint is None:
            raise self.refused("nothing_to_undo")
        encounter = play.encounter
        for who in (*checkpoint.stand_ins, *(who for who, sheet in checkpoint.edited.items() if sheet is None)):
            if who in play.stances:
                leave(play, who)
        _restore_sheets(encounter, checkpoint)
        for who, sheet in encounter.sheets.items():
            play.stances[who] = checkpoint.stances[who].copy() if who in checkpoint.stances else entering_stance(sheet)
        encounter.round, encounter.paused = checkpoint.round, checkpoint.paused
        if checkpoint.rulings is not None:
            encounter.rulings = checkpoint.rulings
        for who, damage in checkpoint.damage.items():
            play.wound(who, -damage)
        take_off_hit_points(play)
        play.tell("action.undone")
        return "done"


def _restore_sheets(encounter: Encounter, checkpoint: Checkpoint) -> None:
    """Those who left come back to their places in the list."""
    sheets = encounter.sheets
    sheets.update({who: sheet for who, sheet in checkpoint.edited.items() if sheet and who in sheets})
    sheets.update({who: sheet for who, sheet in checkpoint.left.items() if who not in sheets})
    encounter.sheets = {who: sheets[who] for who in (*checkpoint.order, *sheets) if who in sheets}


def checkpoint_of_setup(before: Encounter, after: Encounter) -> Checkpoint | None:
    """What takes back the set-up that led from one to the other, or `None` if it changed no stats or options."""
    edited = {who: old for who, sheet in after.sheets.items() if (old := before.sheets.get(who)) is not sheet}
    rulings = None if before.rulings == after.rulings else before.rulings
    if not edited and rulings is None:
        return None
    fight, entered = (before.stances, before.round, before.paused), before.entered_with_conditions()
    return Checkpoint(*fight, {}, (), {}, edited=edited, rulings=rulings, entered_with_conditions=entered)

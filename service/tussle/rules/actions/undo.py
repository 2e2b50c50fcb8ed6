"""Taking an action back, from the checkpoint that it left."""

from tussle.rules.actions.base import Action
from tussle.rules.encounter import Checkpoint, Stance
from tussle.rules.hit_points import take_off_hit_points
from tussle.rules.play import Play
from tussle.rules.roster import leave


class Undo(Action):
    type = "undo"
    events = {"action.undone": "The latest action was taken back."}
    refusals = {"nothing_to_undo": "There is nothing to undo."}
    referee_only = True
    undoable = False

    def restore(self, play: Play, checkpoint: Checkpoint | None) -> str:
        """This takes the place of `perform`, since an undo merges nothing and no shared refusal applies to it."""
        if checkpoint is None:
            raise self.refused("nothing_to_undo")
        encounter = play.encounter
        for stand_in in checkpoint.stand_ins:
            if stand_in in play.stances:
                leave(play, stand_in)
        encounter.sheets.update({who: sheet for who, sheet in checkpoint.left.items() if who not in encounter.sheets})
        play.stances.update({who: checkpoint.stances.get(who, Stance()).copy() for who in encounter.sheets})
        encounter.round, encounter.paused = checkpoint.round, checkpoint.paused
        for who, damage in checkpoint.damage.items():
            play.wound(who, -damage)
        take_off_hit_points(play)
        play.tell("action.undone")
        return "done"

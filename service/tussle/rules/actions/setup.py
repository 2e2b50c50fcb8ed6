"""An action that does nothing, so that a request only merges its combatants and rulings."""

from tussle.rules.actions.base import Action
from tussle.rules.play import Play


class Setup(Action):
    type = "setup"
    referee_only = True
    undoable = False

    def perform(self, play: Play) -> str:
        return "done"

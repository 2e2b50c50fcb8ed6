"""An action that does nothing, so that a request only merges its combatants and rulings."""

from dataclasses import dataclass

from tussle.rules.actions.base import Action
from tussle.rules.play import Play


@dataclass(slots=True)
class Setup(Action):
    type = "setup"
    referee_only = True
    undoable = False

    def perform(self, play: Play) -> str:
        return "done"

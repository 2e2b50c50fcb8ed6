"""The referee's correction of a combatant's Binding and lasting conditions (C6)."""

from collections.abc import Sequence
from typing import Annotated

from tussle.rules import limits
from tussle.rules.actions.base import Action, Who
from tussle.rules.conditions import add_condition, remove_condition
from tussle.rules.fields import Choice, Integer, ListOf
from tussle.rules.play import Play
from tussle.rules.statuses import LASTING_CONDITIONS
from tussle.rules.ties import set_binding

_Conditions = Annotated[Sequence[str], ListOf(Choice(LASTING_CONDITIONS, "a lasting condition"), 20)]


class Adjust(Action):
    type = "adjust"
    referee_only = True

    target: Who
    binding: Annotated[int, Integer(0, limits.BINDING)] | None = None
    add: _Conditions = ()
    remove: _Conditions = ()

    def perform(self, play: Play) -> str:
        who = self.target
        play.tell("combatant.adjusted", None, who, added=[*self.add], removed=[*self.remove], binding=self.binding)
        for condition in self.remove:
            remove_condition(play, who, condition)
        for condition in self.add:
            add_condition(play, who, condition)
        if self.binding is not None:
            set_binding(play, who, self.binding)
        return "done"

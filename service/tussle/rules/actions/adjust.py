"""The referee's correction of a combatant's Binding and lasting conditions (C6), and of what holds them."""

from collections.abc import Sequence
from typing import Annotated

from tussle.rules import limits
from tussle.rules.actions.base import Action, Who
from tussle.rules.actions.clear import end_cause
from tussle.rules.conditions import add_condition, remove_condition
from tussle.rules.fields import Choice, Integer, ListOf
from tussle.rules.play import Play
from tussle.rules.statuses import LASTING_CONDITIONS, STATUSES
from tussle.rules.ties import set_binding, slacken

_Conditions = Annotated[Sequence[str], ListOf(Choice(LASTING_CONDITIONS, "a lasting condition"), 20)]


class Adjust(Action):
    type = "adjust"
    referee_only = True

    target: Who
    binding: Annotated[int, Integer(0, limits.BINDING)] | None = None
    add: _Conditions = ()
    remove: _Conditions = ()
    clear: Annotated[Sequence[str], ListOf(Choice(STATUSES, "a status"), 30)] = ()

    def perform(self, play: Play) -> str:
        who, removed = self.target, [*self.clear, *self.remove]
        play.tell("combatant.adjusted", None, who, added=[*self.add], removed=removed, binding=self.binding)
        slacken(play, {freed for status in self.clear for freed in end_cause(play, who, status)})
        for condition in self.remove:
            remove_condition(play, who, condition)
        for condition in self.add:
            add_condition(play, who, condition)
        if self.binding is not None:
            set_binding(play, who, self.binding)
        return "done"

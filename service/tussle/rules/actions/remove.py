"""Taking a combatant out of the encounter."""

from tussle.rules.actions.base import Action, Who
from tussle.rules.play import Play
from tussle.rules.roster import leave
from tussle.rules.ties import slacken


class Remove(Action):
    type = "remove"
    events = {"combatant.removed": "The referee took `target` out of the encounter."}
    referee_only = True

    target: Who

    def perform(self, play: Play) -> str:
        play.tell("combatant.removed", target=self.target)
        slacken(play, leave(play, self.target))
        return "done"

"""An action that does nothing, so that a request only merges its combatants and rulings."""

from tussle.rules.actions.base import Action
from tussle.rules.encounter import Encounter
from tussle.rules.play import Play


class Setup(Action):
    type = "setup"
    referee_only = True
    undoable = False

    def perform(self, play: Play) -> str:
        return "done"


def only_hides_or_reveals(before: Encounter, after: Encounter) -> bool:
    """Such a set-up changes no roll, so it is allowed in a paused round, and the round's end then keeps the secret."""
    if before.rulings != after.rulings or before.sheets.keys() != after.sheets.keys():
        return False
    pairs = [(sheet.values, after.sheets[who].values) for who, sheet in before.sheets.items()]
    return {name for old, new in pairs for name in {*old, *new} if old.get(name) != new.get(name)} == {"hidden"}

"""What an offered action does, in a few words for under its button. A `Label`'s own help comes first."""

from tussle.presentation.words import Data

_ACTIONS = {
    "grab": "Start wrestling: the way to a full pin",
    "attack": "Strike with the weapon in hand, or a fist",
    "maneuver": "Roll to hit, then a d6 on this table",
    "break_free": "Roll a d6 to get out of a restraint",
    "snare": "Add Binding without a grip",
    "use_ability": "See whether a hold prevents it",
    "coup_de_grace": "Kill a helpless foe",
    "release": "Let go, with no roll",
    "recover": "End the condition, with no roll",
}
_MANEUVERS = {
    "tackle": "Knock down; you may fall too",
    "trip": "Knock down, by Dexterity",
    "pin": "Trap an arm or leg; not a full pin",
    "bearhug": "Squeeze; may crack ribs",
    "choke": "Grip the throat; may knock out",
    "disarm": "Knock a weapon or item away",
    "shove": "Push the foe back",
}


def help_for(action: Data) -> str:
    return _MANEUVERS.get(action.get("maneuver", "")) or _ACTIONS.get(action["type"], "")

"""The wording of the referee's own actions."""

from tussle.presentation.wording.record import EventFields, Wording
from tussle.presentation.wording.wrestling import suffocation_sentence
from tussle.presentation.words import status_word
from tussle.rules import Adjust, Clear, EndFight, Remove, Setup, Undo


def _adjusted(event: EventFields) -> str:
    changes = [f"no longer {status_word(status)}" for status in event.get("removed", ())]
    changes += [f"now {status_word(status)}" for status in event.get("added", ())]
    if event.get("binding") is not None:
        changes.append(event.fill("Binding {binding}"))
    return f"The referee adjusts {event['target']}{': ' if changes else ''}{', '.join(changes)}."


ADJUST = Wording(Adjust, "Adjust", normal={"combatant.adjusted": _adjusted}, title="Ruling", undone="ruling")

CLEAR = Wording(Clear, "Clear", title="Ruling", undone="ruling")

REMOVE = Wording(Remove, "Remove", normal={"combatant.removed": "{target} leaves the fight."}, undone="removal")


def _strength_rolled(event: EventFields) -> str | None:
    strength = event.tokens.get(event.raw["target"], {}).get("strength")
    return None if strength is None else f"{event['target']} rolls a Quick Strength of {strength}."


SETUP = Wording(
    Setup,
    "Setup",
    normal={
        "combatant.defeated": "{target} is out of the fight, and lets go.",
        "combatant.fell": "{target} has no hit points left.",
    },
    minor={"strength.rolled": _strength_rolled},
    title=lambda reply: "Defeat" if any(each["type"] == "combatant.defeated" for each in reply["events"]) else "Set-up",
    undone="change to the set-up",
    uneventful=lambda _: "The referee sizes up the combatants.",
)


def _fight_ended(event: EventFields) -> str:
    return f"The fight is over, with {event.names('kept')} still held." if event.get("kept") else "The fight is over."


END_FIGHT = Wording(
    EndFight,
    "End fight",
    lead={"fight.ended": _fight_ended},
    normal={"suffocation.continues": suffocation_sentence},
    undone="end of the fight",
    peaceful=True,
)

UNDO = Wording(Undo, "Undo", lead={"action.undone": "The referee takes back the last action."}, meters="wrestlers")

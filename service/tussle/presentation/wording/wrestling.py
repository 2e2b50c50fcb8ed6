"""The wording of intents, and of the end of the round that resolves them."""

from collections.abc import Mapping
from typing import NamedTuple

from tussle.presentation.wording.record import FOLDED, EventFields, Label, Situation, Template, Wording, either
from tussle.presentation.words import Data, counted
from tussle.rules import Declare, EndRound


class Choice(NamedTuple):
    """An intent, or what to do on overwhelming a really large foe. `phrase` is its part of "Brom means to …"."""

    label: Label
    phrase: str
    rank: int
    rank_with_pin: int


CHOICES = {
    "bind": Choice(Label("Bind", "Bind {target}", "On a hit, add Binding"), "bind", 2, 12),
    "escape": Choice(Label("Escape", "Escape from {target}", "On a hit, shed Binding"), "escape from", 3, 14),
    "break": Choice(
        Label("Break away", "Break away from {target}", "On a hit, end the grip if the foe misses"),
        "break away from",
        4,
        13,
    ),
    "hold": Choice(Label("Hold on", "Hold on to {target}", "Make no roll"), "just hold on to", 13, 4),
    "harm": Choice(Label("Harm", "Harm {target}", "On a hit, do 1d3 damage"), "harm", 3, 3),
    "throw": Choice(
        Label("Throw down", "Throw {target} down", "On a hit, do 1d4 damage and leave the foe prone"), "throw", 2, 2
    ),
    "trip": Choice(
        Label("Then trip", "Trip {target} once overwhelmed", "Once the foe is overwhelmed, bring the foe down"),
        "trip",
        10,
        15,
    ),
    "cling": Choice(
        Label("Then cling", "Cling to {target} once overwhelmed", "Once the foe is overwhelmed, cling on out of reach"),
        "cling on",
        5,
        15,
    ),
}


def _declare_label(action: Data, _: Mapping[str, str]) -> Label:
    if not (choice := action.get("intent") or action.get("on_pin")):
        return Label("Wrestle", "Wrestle {target}")
    if choice == "throw" and (feet := action.get("distance")):
        return Label(f"Throw {feet} ft", f"Throw {{target}} {feet} feet", CHOICES[choice].label.help)
    return CHOICES[choice].label


def _declare_rank(situation: Situation, action: Data) -> int | None:
    choice = action.get("intent") or action["on_pin"]
    if choice == "cling" and situation.clinging:
        return None
    if choice == situation.intent_in_force and choice in ("bind", "escape", "hold") and not situation.paused:
        return max(FOLDED - 1, _usual_rank(situation, choice))
    if choice == "break" and "pinned" in situation.token["statuses"]:
        return 1
    if action.get("distance") and not situation.paused:
        return FOLDED
    if choice == "escape" and situation.token["meter"] == "free":
        return 12
    return _usual_rank(situation, choice)


def _usual_rank(situation: Situation, choice: str) -> int:
    return CHOICES[choice].rank_with_pin if situation.has_pin else CHOICES[choice].rank


def _intent_declared(event: EventFields) -> str:
    intent, ending = event["intent"], "."
    if intent == "throw":
        ending = " {distance} feet." if event.get("distance") else " down."
    elif intent == "bind" and event.get("on_pin"):
        ending = f", and to {CHOICES[event['on_pin']].phrase} when the time comes."
    return event.fill(f"{{actor}} means to {CHOICES[intent].phrase} {{target}}{ending}")


DECLARE = Wording(
    Declare,
    "Intent",
    _declare_label,
    normal={"intent.declared": _intent_declared},
    rank=_declare_rank,
    group="intent",
    has_odds=lambda action: action.get("intent") not in (None, "hold"),
    meters="none",
)


def _throw_landed(event: EventFields) -> str:
    if event.get("cause") == "trip":
        return event.fill("{actor} brings {target} crashing down for {damage} damage.")
    how_far = "{distance} feet" if event.get("distance") else "down"
    return event.fill("{actor} throws {target} " + how_far + " for {damage} damage.")


def suffocation_sentence(event: EventFields) -> str:
    left = event.raw["rounds_left"]
    fate = f", with {counted(left, 'round')} to live unless aided." if left else ", and dies."
    state = "takes {damage} damage for want of air" if event.get("damage") else "is still suffocating"
    return event.fill("{target} " + state + fate)


def _against(foe: str, bond: str) -> Template:
    """A roll is against a foe in a grip, or else against a bond, which is a seizure or a snare."""
    seizure, snare = bond.replace("{bond}", "{holder}'s hold"), bond.replace("{bond}", "the snare")
    return lambda event: event.fill(foe if event.get("target") else seizure if event.get("holder") else snare)


END_ROUND = Wording(
    EndRound,
    "End round",
    normal={
        "wrestling.hit": _against(
            "{actor} gets the better of {target}, and may choose how.", "{actor} finds slack in {bond}."
        ),
        "wrestling.wasted": "{actor} gets the better of {target} too late: the grip has ended.",
        "binding.added": either(
            "amount",
            "{actor} binds {target}: +{amount} Binding.",
            "{actor} gets a hold on {target}, but adds no Binding.",
        ),
        "touch.inflicted": either(
            "damage", "{actor} touches {target} for {damage} damage ({name}).", "{actor} touches {target} ({name})."
        ),
        "escape.loosened": either(
            "amount", "{actor} sheds {amount} Binding, but is still caught.", "{actor} squirms, but sheds no Binding."
        ),
        "escape.freed": _against("{actor} wriggles free of {target}.", "{actor} wriggles free of {bond}."),
        "seizure.damaged": "{actor} does {damage} more damage to {target} ({name}).",
        "harm.dealt": "{actor} wrenches the pinned {target} for {damage} damage.",
        "throw.landed": _throw_landed,
        "grip.broken": "{actor} breaks away from {target}.",
        "cling.gained": "{actor} clings to {target}.",
        "item.won": either("actor", "{actor} wrests {target} away.", "The trap tears {target} away."),
        "clinch.lapsed": lambda event: f"With no Binding gained, {event.names('members')} come apart.",
        "suffocation.worsened": suffocation_sentence,
        "round.paused": "Round {round} waits for the wrestlers' choices.",
        "round.ended": "Round {round} ends.",
    },
    minor={
        "wrestling.missed": _against("{actor} gains nothing on {target}.", "{actor} struggles against {bond} in vain."),
        "hold.kept": "{actor} holds on to {target}.",
        "binding.halved": "{target}'s Binding is halved.",
        "binding.faded": "{target} shakes off the leftover Binding.",
    },
    title=lambda reply: f"End of round {reply['round'] - (not reply['paused'])}",
    uneventful=lambda reply: (
        "No wrestling rolls to choose for." if reply["paused"] else "The round ends with no wrestling."
    ),
    undone="end of the round",
    meters="wrestlers",
)

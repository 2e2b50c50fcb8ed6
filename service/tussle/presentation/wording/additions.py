"""The wording of Tussle's own actions: seizing, freeing, tying up, carrying and groups."""

from collections.abc import Mapping

from tussle.presentation.wording.record import FOLDED, EventFields, Label, Situation, Wording, either, with_names
from tussle.presentation.words import Data
from tussle.rules import Carry, Free, Group, Seize, TieUp


def _seize_label(action: Data, _: Mapping[str, str]) -> Label:
    if action.get("attack_roll", True):
        return Label("Seize", "Seize {target}", "Roll the seizing attack")
    return Label("Seize after a hit", "Seize {target} after a hit", "The game's own attack has hit, so make no roll")


def _seize_rank(situation: Situation, action: Data) -> int | None:
    if situation.peaceful:
        return None
    return FOLDED if not action.get("attack_roll", True) else 6 if situation.has_seized else 1


def _seized(event: EventFields) -> str:
    deed = "{actor} swallows {target}" if event.get("engulfs") else "{actor} seizes {target}"
    return event.fill(deed + (" for {damage} damage" if event.get("damage") else "") + " ({name}): +{amount} Binding.")


SEIZE = Wording(
    Seize,
    "Seize",
    _seize_label,
    lead={
        "seize.seized": _seized,
        "seize.hit": either(
            "damage",
            "{actor} hits {target} for {damage} damage, but not well enough to seize ({name}).",
            "{actor} hits {target}, but not well enough to seize ({name}).",
        ),
        "seize.missed": "{actor} lunges at {target} and misses ({name}).",
    },
    rank=_seize_rank,
    tone="primary",
    has_odds=lambda action: action.get("attack_roll", True),
    undone="seizing attack",
    meters="wrestlers",
    unfolds_guesses=True,
    addition=True,
)


def _free_label(action: Data, _: Mapping[str, str]) -> Label:
    if not action.get("cut"):
        return Label("Pull free", "Pull {target} free", "On a hit, take Binding off a friend")
    full = "" if action.get("target") == action.get("actor") else "Cut {target} free"
    return Label("Cut free", full, "Strike at the snare or the limb with a weapon")


def _bond(event: EventFields) -> str:
    """A template for what has the target."""
    whom = "" if event.get("actor") == event.get("target") else " on {target}"
    return "{holder}'s hold" + whom if event.get("holder") else "the snare" + whom + " ({name})"


def _free_missed(event: EventFields) -> str:
    return event.fill("{actor} " + ("cuts" if event.get("cut") else "pulls") + f" at {_bond(event)} in vain.")


def _loosened(event: EventFields) -> str:
    deed = "cuts into" if event.get("cut") else "loosens" if event.get("amount") else "tugs at"
    return event.fill(f"{{actor}} {deed} {_bond(event)}" + (": −{amount} Binding." if event.get("amount") else "."))


FREE = Wording(
    Free,
    "Free",
    _free_label,
    lead={
        "free.missed": _free_missed,
        "free.loosened": _loosened,
        "free.struck": either(
            "severed",
            "{actor} cuts off one of {holder}'s limbs, for {damage} damage.",
            "{actor} strikes one of {holder}'s limbs for {damage} damage, but does not cut through it.",
        ),
        "free.freed": "{target} is free.",
    },
    rank=lambda _, action: 2 if action.get("cut") else 3,
    has_odds=True,
    undone="attempt to free",
    addition=True,
    friendly=True,
)

TIE_UP = Wording(
    TieUp,
    "Tie up",
    Label("Tie up", "Tie {target} up", "Needs no roll"),
    lead={"captive.tied": "{actor} ties {target} up."},
    rank=3,
    undone="tying up",
    addition=True,
)

CARRY = Wording(
    Carry,
    "Carry",
    Label("Carry", "Carry {target}", "Needs no roll"),
    lead={"captive.lifted": "{actor} picks {target} up."},
    rank=7,
    undone="picking up",
    addition=True,
    friendly=True,
)

GROUP = Wording(
    Group,
    "Group",
    minor={"group.skipped": lambda event: f"{event['actor']} is skipped. {with_names(event, event.raw['text'])}"},
    undone="group's actions",
    addition=True,
)

"""The wording of maneuvers, and of breaking free from them."""

from collections.abc import Mapping

from tussle.presentation.escaping import plain
from tussle.presentation.wording.record import EventFields, Label, Situation, Wording, either, with_names
from tussle.presentation.words import LIMB_WORDS, Data, title
from tussle.rules import BreakFree, Maneuver

_OUTCOME_VERBS = {"succeeded": "succeeds", "broken": "succeeds", "failed": "fails", "fumbled": "fumbles"}


def _label(action: Data, table_labels: Mapping[str, str]) -> Label:
    name = plain(table_labels.get(action["maneuver"]) or title(action["maneuver"]))
    if limb := LIMB_WORDS.get(action.get("limb", "")):
        return Label(f"{name} {limb}", f"{name} {{target}}'s {limb}")
    return Label("Pin a limb" if action["maneuver"] == "pin" else name, f"{name} {{target}}")


def _with_limbs(situation: Situation, action: Data) -> list[Data]:
    """Once a pin has been tried, there is a button for each limb."""
    if action["maneuver"] == "pin" and ("pin" in situation.follow_ups or situation.just_tried in ("pin", "immobilize")):
        return [{**action, "limb": limb} for limb in LIMB_WORDS]
    return [action]


def _rank(situation: Situation, action: Data) -> int | None:
    if situation.foe_helpless or situation.peaceful:
        return None
    if action["maneuver"] in situation.follow_ups or "limb" in action:
        return 2
    if action["maneuver"] == situation.just_tried and not situation.just_succeeded:
        return 3
    return None if situation.wrestling else 14


def _title(reply: Data) -> str:
    labels = (event["label"] for event in reply["events"] if "label" in event and event.get("cause") != "weapon")
    return plain(next(labels, "Maneuver"))


def _resolved(event: EventFields) -> str:
    limb, outcome = LIMB_WORDS.get(event.get("limb", ""), "limb"), event["outcome"]
    told = with_names(event, event.get("text", ""), limb=limb)
    told = told or event.fill("{actor} tries {label} on {target}, and ") + f"{_OUTCOME_VERBS[outcome]}."
    if outcome == "broken":
        return told + event.fill(" The {item} breaks." if event.get("item") else " The weapon breaks.")
    if outcome == "succeeded" and event.get("item"):
        return told + event.fill(" The {item} is lost.")
    return told


MANEUVER = Wording(
    Maneuver,
    "Maneuver",
    _label,
    lead={"maneuver.resolved": _resolved, "maneuver.missed": "{actor} goes for {target} and misses ({label})."},
    normal={
        "maneuver.damaged": "{target} takes {damage} damage.",
        "push.landed": "{target} is pushed back {distance} feet.",
        "push.blocked": "{target} is held fast, and is not pushed back.",
        "opening.gained": "{actor} has an opening: +2 on the next attack roll against {target} this round.",
    },
    minor={"action.interrupted": "Any spell or like action of {target}'s is interrupted."},
    rank=_rank,
    variants=_with_limbs,
    group="maneuver",
    has_odds=True,
    title=_title,
    addition=lambda action: action["maneuver"] == "shove",
    unfolds_guesses=True,
)


def _broke_free(event: EventFields) -> str:
    reason = ": a 6 on the die always does." if event.get("natural") else "."
    return event.fill(
        ("{actor} breaks free of {target}" if event.get("target") else "{actor} slips the ropes") + reason
    )


BREAK_FREE = Wording(
    BreakFree,
    "Break free",
    Label("Break free", "Break free of {target}"),
    lead={
        "break_free.succeeded": _broke_free,
        "break_free.failed": either(
            "target", "{actor} fails to break free of {target}.", "{actor} strains at the ropes in vain."
        ),
    },
    rank=0,
    has_odds=True,
    undone="attempt to break free",
)

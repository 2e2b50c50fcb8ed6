"""The wording of the actions that both sets of rules share: attacking, killing, letting go and recovering."""

from tussle.presentation.wording.record import EventFields, Label, Situation, Wording, either
from tussle.presentation.words import Data
from tussle.rules import Attack, CoupDeGrace, Recover, Release
from tussle.rules.statuses import RECORDS, Remedy

_BLOWS = {  # For each cause: a hit, and a miss.
    "attack": ("{actor} hits {target}", "{actor} attacks {target} and misses"),
    "counter": ("{actor} counter-attacks and hits {target}", "{actor} counter-attacks and misses {target}"),
    "free_attack": ("{actor} strikes first and hits {target}", "{actor} strikes first and misses {target}"),
    "automatic_hit": ("{actor} strikes the oncoming {target}", "{actor} misses {target}"),
}


def _with_damage(event: EventFields, blow: str) -> str:
    damage = " for {damage} damage" if event.get("damage") else ""
    return event.fill(blow + damage + (" ({weapon}, halved)." if event.get("halved") else " ({weapon})."))


def _strayed(event: EventFields) -> str:
    if event.get("intended") == event.get("target"):
        return _with_damage(event, "{actor} swings wide, yet catches {target}")
    return _with_damage(event, "{actor} misses {intended} and hits {target} instead")


def _attack_rank(situation: Situation, _: Data) -> int | None:
    if situation.has_opening:
        return 0
    if situation.clinging:
        return 1
    if situation.peaceful:
        return None
    return 11 if situation.wrestling or situation.follow_ups or situation.foe_helpless else 7


ATTACK = Wording(
    Attack,
    "Attack",
    lead={
        "attack.hit": lambda event: _with_damage(event, _BLOWS[event["cause"]][0]),
        "attack.missed": lambda event: event.fill(_BLOWS[event["cause"]][1] + " ({weapon})."),
        "attack.strayed": _strayed,
    },
    rank=_attack_rank,
    has_odds=True,
    label_with_opening="Counter-attack at +2",
)

COUP_DE_GRACE = Wording(
    CoupDeGrace,
    "Coup de grace",
    Label("Coup de grace", "Coup de grace on {target}"),
    lead={"coup_de_grace.given": "{actor} kills the helpless {target}."},
    rank=6,
    tone="grave",
    confirm="Kill {target}?",
)

RELEASE = Wording(
    Release,
    "Release",
    normal={"hold.released": either("cause", "{actor} puts {target} down.", "{actor} lets go of {target}.")},
    rank=lambda situation, _: 16 if situation.wrestling or situation.has_seized or "pin" in situation.follow_ups else 5,
)


def _remedy(recovery: Data) -> Remedy:
    """The words for a `recover` action or its event, which are in the condition's own record."""
    status = RECORDS[recovery["condition"]]
    remedy = status.self_help if recovery.get("target") in (None, recovery["actor"]) else status.aid
    if remedy is None:
        raise LookupError(f"The status {status.name} has no wording for recovering from it.")
    return remedy


def _recovered(event: EventFields) -> str:
    lacked = event.get("lacked")
    return event.fill("{target} is not {condition}, so nothing changes." if lacked else _remedy(event.raw).sentence)


RECOVER = Wording(
    Recover,
    "Recover",
    lambda action, _: Label(_remedy(action).label, _remedy(action).full_label),
    normal={"condition.recovered": _recovered},
    rank=lambda _, action: _remedy(action).rank,
    undone="recovery",
    peaceful=True,
)

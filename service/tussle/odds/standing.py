"""Who has the better of a clinch. A duel and a pile are judged alike: one `target` against its foes."""

from collections.abc import Collection
from typing import Generic, NamedTuple, TypeVar

from tussle.rules import Position, Resolution

Chance = TypeVar("Chance")


class Standing(NamedTuple, Generic[Chance]):
    """How things stand by the end of a round. The five chances add up to 1."""

    pins: Chance
    pinned: Chance
    both: Chance
    ended: Chance
    undecided: Chance


class Verdict(NamedTuple):
    standing: str  # A field of `Standing`.
    final: bool


_NAMES = {(True, False): "pins", (False, True): "pinned", (True, True): "both"}


def is_subdued(position: Position, who: str) -> bool:
    """Whether a wrestler is pinned or, if really large, clung to."""
    return position.is_overwhelmed(who) and (
        position.is_pinned(who) or any(position.clings(foe, who) for foe in position.stances[who].grips)
    )


def neither_subdued(position: Position, target: str) -> bool:
    """If one side is subdued at the start, the odds follow the clinch to its end instead of stopping at a pin."""
    foes = position.stances[target].grips
    return not is_subdued(position, target) and not all(is_subdued(position, foe) for foe in foes)


def subdued_and_gone(resolution: Resolution) -> set[str]:
    """Those who left the clinch as they lost: by being tripped (B16), or as a stand-in whose item was won (B19)."""
    events = resolution.events
    return {each.target or "" for each in events if each.type == "item.won" or each.details.get("cause") == "trip"}


def judge(resolution: Resolution, target: str, foes: Collection[str], stop_at_a_pin: bool) -> Verdict:
    """Judge the end of a round, which `target` began in a grip with these `foes`."""
    position, down = resolution.position, subdued_and_gone(resolution)
    grips = position.stances[target].grips if target in position.stances else {}
    beaten = [foe in down or is_subdued(position, foe) for foe in foes if foe in down or foe in grips]
    won = target in down or (bool(grips) and is_subdued(position, target))
    if name := _NAMES.get((won, bool(beaten) and all(beaten))):
        return Verdict(name, stop_at_a_pin or not grips)
    return Verdict("undecided", False) if grips else Verdict("ended", True)

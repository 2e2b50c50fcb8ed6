"""Chances in words."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from tussle.odds.preparing import Wrestler
from tussle.odds.standing import Standing

Names = Callable[[str], str]

_DOES = {"pin": "pins", "trip": "trips", "cling": "clings to"}
_IS = {"pin": "pinned", "trip": "tripped", "cling": "clung to"}
_IN_A_SENTENCE = {label: label.lower() for label in ("Both", "Clinch ends", "Still wrestling")}


def percent(chance: Fraction | float) -> str:
    """Only the impossible is 0%, and only the certain 100%."""
    whole = int(chance * 100 + Fraction(1, 2))
    if whole == 0 and chance > 0:
        return "<1%"
    return ">99%" if whole == 100 and chance < 1 else f"{whole}%"


def rounds_in_words(rounds: int) -> str:
    return "this round" if rounds == 1 else f"within {rounds} rounds"


def duel_labels(wrestlers: Sequence[Wrestler], name: Names) -> dict[str, str]:
    pins, pinned = (f"{name(each.id)} {_DOES[each.wins_by]} {name(each.foe)}" for each in wrestlers)
    return Standing(pins, pinned, "Both", "Clinch ends", "Still wrestling")._asdict()


def pile_labels(wrestlers: Sequence[Wrestler], name: Names) -> dict[str, str]:
    target = name(wrestlers[0].id)
    subdued = f"{target} is {_IS[pile_wins_by(wrestlers)]}"
    return Standing(subdued, f"{target} pins every foe", "Both", f"{target} gets free", "Still wrestling")._asdict()


def pile_wins_by(wrestlers: Sequence[Wrestler]) -> str:
    """B16: the pile wins by a pin if any of its wrestlers can pin, else by a trip if any trips."""
    ways = {each.wins_by for each in wrestlers if each.foe == wrestlers[0].id}
    return next((way for way in _DOES if way in ways), "pin")


def standing_in_words(standing: Standing[Any], labels: dict[str, str]) -> str:
    """Whatever would round to 0% is left out."""
    wordings = [_IN_A_SENTENCE.get(label, label) for label in labels.values()]
    return ", ".join(
        f"{words} {percent(chance)}" for words, chance in zip(wordings, standing, strict=True) if chance >= 0.005
    )

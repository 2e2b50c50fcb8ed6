"""The game's words, and the small grammar that joins them."""

from collections.abc import Mapping, Sequence
from typing import Any

from tussle.presentation.escaping import marked
from tussle.rules.statuses import RECORDS

Data = Mapping[str, Any]  # A reply, or a part of one, in its JSON form.

LIMB_WORDS = {"weapon_arm": "weapon arm", "other_arm": "other arm", "leg": "leg"}
METER_WORDS = ("free", "loose", "strained", "failing", "overwhelmed")

_MOST_LISTED = 6


def name_of(who: str, tokens: Data) -> str:
    return marked(tokens[who]["name"]) if who in tokens else "someone"


def status_word(status: str) -> str:
    """What follows "is", as in "Brom is pinned by a limb"."""
    return RECORDS[status].adjective or status


def title(name: str) -> str:
    """`limb_pinned` as "Limb pinned"."""
    return name.replace("_", " ").capitalize()


def listed(words: Sequence[str], conjunction: str = "and") -> str:
    """As in "A, B and C". A long list is cut short, and says how many it leaves out."""
    if len(words) > _MOST_LISTED:
        words = [*words[: _MOST_LISTED - 1], f"{len(words) - _MOST_LISTED + 1} others"]
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def signed(number: int) -> str:
    return f"−{-number}" if number < 0 else f"+{number}"

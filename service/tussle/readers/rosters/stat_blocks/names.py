"""Finding a stat block's name, and how many there are, in the text before it."""

import re

from tussle.readers.rosters.stat_blocks.phrases import (
    Naming,
)
from tussle.readers.rosters.stat_blocks.sentences import name_in_sentence
from tussle.readers.rosters.stat_blocks.titles import title_above

MOST_CHARACTERS_BEFORE = 4000
_OPENING = re.compile(r"[(\[][^()\[\]]{0,60}\Z")


def find_name(before: str, hit_point_totals: int) -> Naming | None:
    """`hit_point_totals` is how many the block lists, which helps to choose between the nouns of a sentence."""
    bracket = _OPENING.search(before[-62:])
    lead = (before[: -len(bracket[0])] if bracket else before).rstrip()
    line = lead.rpartition("\n")[2]
    if not bracket and line.endswith((",", ";")) and ":" in line:
        lead = lead[: lead.rindex(":") + 1]
    introduced = bool(bracket) or lead.endswith((":", "-", ","))
    if not introduced and (before.rstrip(" \t").endswith("\n") or lead.endswith(".")):
        return title_above(lead, "\n" not in before[len(lead) :]) or name_in_sentence(lead, hit_point_totals, False)
    if lead.lower().endswith(("stats:", "statistics:")):
        return title_above(lead.rpartition("\n")[0])
    return name_in_sentence(lead, hit_point_totals, bool(bracket)) or title_above(lead)

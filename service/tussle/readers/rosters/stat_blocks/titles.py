"""Finding a creature's name in the lines above its stat block."""

import re
from itertools import pairwise

from tussle.readers.rosters.counts import counted_name
from tussle.readers.rosters.stat_blocks.phrases import (
    LEAD_ON,
    NUMBERING,
    Naming,
    is_a_name,
    is_capitalised,
)

_CAPITALS = re.compile(r"[A-Z][A-Z ,'-]{2,60}(?=[.:]? [A-Z0-9])")
_ROOM = re.compile(r"(?i)#* ?(?:(?:room|area|level) )?[A-Z]?[0-9]+[a-z]?(?:[.):-]|$)")
_SUBTITLE = re.compile(r"(?i)(?:tiny|small|medium|large|huge) \w+ ?[,-].*(?:law|chao|neutral|align)")


def title_above(lead: str, same_line: bool = False) -> Naming | None:
    """Use the nearest line that is a title. Failing that, use a name that starts a description, as in "Imp. A pest"."""
    end, below, run_in = len(lead), "", None
    for line, above in pairwise(reversed(["", *lead.split("\n")])):
        start, bare = end - len(line), NUMBERING.sub("", line, count=1).strip("# \t").partition("\t")[0]
        if re.search(r"[^\W\d]", bare) and not _SUBTITLE.match(bare):
            if title := bare if line.startswith("#") else _title_in(bare, above, below):
                is_a_room = run_in and _ROOM.match(line)
                return run_in if is_a_room else Naming(counted_name(title), start, is_heading=True)
            if not run_in and (title := _run_in_title(bare)):
                run_in = Naming(counted_name(title), start, is_heading=True)
            if same_line and end == len(lead) and run_in:
                break
        end, below = start - 1, line
    return run_in


def _title_in(line: str, above: str, below: str) -> str | None:
    if above.endswith(",") or above.rpartition(" ")[2] in LEAD_ON:
        return None
    if not line.isupper() and (capitals := _CAPITALS.match(line)):
        return capitals[0]
    if line.endswith((".", ":", "!", "?", ",", ";")) or re.search(r"\w{3}[.:;] ", line):
        return None
    if not is_a_name(line):
        return line if not below and line[0].isupper() and len(line.split()) < 5 else None
    is_short = len(counted_name(line).name.partition("(")[0].split()) < 4 and not below[:1].islower()
    return line if not below or ((is_capitalised(line) or is_short) and not line[0].islower()) else None


def _run_in_title(line: str) -> str | None:
    found = re.match(r"(.{2,60}?)[.:](?: |$)", line)
    is_short = found and (is_capitalised(found[1]) or len(found[1].split()) < 3)
    return found[1] if found and is_short and is_a_name(found[1]) and not line[0].islower() else None

"""Hit Dice as people write them (C3)."""

import re

from tussle.rules import limits
from tussle.rules.errors import InvalidInput

_FRACTIONS = str.maketrans({"½": " 1/2", "¼": " 1/4", "⅛": " 1/8", "¾": " 3/4", "⅓": " 1/3", "⁄": "/"})
_LEADING = re.compile(
    r"(?:hd:? ?)?(?:"
    r"(?:(?P<whole>[0-9]+) )?(?P<above>[0-9]+) ?/ ?(?P<below>0*[1-9][0-9]*)"
    r"|(?P<number>[0-9]*[.,][0-9]+|[0-9]+)(?! ?/)"
    r"|(?=d[0-9])"
    r")(?![0-9])"
)


def parse_hit_dice(written: str | float) -> float:
    """The leading number: `3+1`, `4d8+1` and `9**` are 3, 4 and 9; `1-1` is 1; `1/2` and `½` are a half."""
    number = _leading_number(written) if isinstance(written, str) else written
    if isinstance(number, bool) or not isinstance(number, int | float) or not 0 <= number <= limits.SCORE:
        raise InvalidInput(f'Give Hit Dice from 0 to {limits.SCORE}, as a number or such as "3+1" or "1/2".')
    return int(number) if number == int(number) else number


def _leading_number(written: str) -> float | None:
    if len(written) > limits.NOTATION_LENGTH:
        return None
    found = _LEADING.match(" ".join(written.lower().translate(_FRACTIONS).split()))
    if found is None:
        return None
    if found["below"]:
        return int(found["whole"] or 0) + int(found["above"]) / int(found["below"])
    return float((found["number"] or "1").replace(",", "."))

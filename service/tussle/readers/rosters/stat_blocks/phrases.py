"""What a creature's name looks like, whether it is a title or part of a sentence."""

import re
from typing import NamedTuple

from tussle.readers.guesses.words import vocabulary
from tussle.readers.rosters.counts import NUMBER, Counted, counted_name

_MOST_WORDS = 8
DETERMINERS = vocabulary("a an the this these those his her its their some several another")
# Words that are not part of a creature's name.
STOPS = vocabulary(
    "about above across after against along also and are as at attack attacks await awaits be before behind below "
    "beneath beside between but by can contain contains dwell dwells each for from had has have here hide hides holds "
    "if in inside into is it lair lairs lie lies live lives lurk lurks may named near now on or out over plus rest "
    "rests sit sits sleep sleeps stand stands that then there they through to under up wait waits was were when where "
    "which while who will with within"
)
LEAD_ON = DETERMINERS | vocabulary("and as at by for from in of on or to with")
NUMBERING = re.compile(r"\A(?:#+ ?)?(?:[A-Z]?[0-9]{1,3}[a-z]?[.):] )?")
A_NUMBER = re.compile(NUMBER, re.IGNORECASE)
_TITLE_WITH_A_PLACE = re.compile(
    r"(?:[A-Z]\S* ){1,3}(?:at|below|beneath|from|in|on|under|with) (?:the )?(?:[A-Z]\S* ?){1,3}"
)


class Naming(NamedTuple):
    """`start` is where the creature's own text begins. A name that `is_heading` has the lines under it to itself."""

    counted: Counted
    start: int
    sure: bool = True
    is_heading: bool = False


def is_capitalised(title: str) -> bool:
    return all(not word[0].islower() or word in ("of", "the") for word in title.partition("(")[0].split())


def is_a_name(phrase: str) -> bool:
    """Whether the whole of a phrase is a name, such as "3 Keepers of the Keys", and not a sentence."""
    name = counted_name(phrase).name.partition("(")[0]
    words = name.replace(",", " , ").split()
    if _TITLE_WITH_A_PLACE.fullmatch(name.strip()) and words[0].lower() not in STOPS:
        return True
    for index, word in enumerate(words):
        previous = words[index - 1] if index else ""
        if word.lower() in STOPS and (word.islower() or not index):
            return False
        if index and word in DETERMINERS and previous not in ("of", ",") and not previous[0].isupper():
            return False
        if 0 < index < len(words) - 1 and A_NUMBER.fullmatch(word) and previous != "," and words[index + 1].islower():
            return False
    return 0 < len(words) <= _MOST_WORDS

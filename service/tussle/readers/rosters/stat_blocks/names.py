"""Finding a stat block's name, and how many there are, in the text before it."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from tussle.readers.guesses.words import vocabulary
from tussle.readers.plurals import is_plural
from tussle.readers.rosters.counts import NUMBER, Counted, counted_name, read_count

MOST_CHARACTERS_BEFORE = 4000

_MOST_WORDS = 8
_DETERMINERS = vocabulary("a an the this these those his her its their some several another")
# Words that are not part of a creature's name.
_STOPS = vocabulary(
    "about above across after against along also and are as at attack attacks await awaits be before behind below "
    "beneath beside between but by can contain contains dwell dwells each for from had has have here hide hides holds "
    "if in inside into is it lair lairs lie lies live lives lurk lurks may named near now on or out over plus rest "
    "rests sit sits sleep sleeps stand stands that then there they through to under up wait waits was were when where "
    "which while who will with within"
)
_LEAD_ON = _DETERMINERS | vocabulary("and as at by for from in of on or to with")
_SENTENCE_END = re.compile(
    r"(?<!\bSt)(?<!\bMr)(?<!\bDr)(?<!\bNo)[.!?][\"')]?\s|[:;]\s|\t|\s-\s|[)\]][,.]?\s(?![(\[x×0-9])"
)
_OPENING = re.compile(r"[(\[][^()\[\]]{0,60}\Z")
_NUMBERING = re.compile(r"\A(?:#+ ?)?(?:[A-Z]?[0-9]{1,3}[a-z]?[.):] )?")
_CAPITALS = re.compile(r"[A-Z][A-Z ,'-]{2,60}(?=[.:]? [A-Z0-9])")
_REMARK_AT_END = re.compile(r"(?: ?[(\[][^()\[\]]{0,60}[)\]]| [x×] ?[0-9]+){0,2}\Z")
_A_NUMBER = re.compile(NUMBER, re.IGNORECASE)
_ROOM = re.compile(r"(?i)#* ?(?:(?:room|area|level) )?[A-Z]?[0-9]+[a-z]?(?:[.):-]|$)")
_SUBTITLE = re.compile(r"(?i)(?:tiny|small|medium|large|huge) \w+ ?[,-].*(?:law|chao|neutral|align)")


class Naming(NamedTuple):
    """`start` is where the creature's own text begins. A name that `is_heading` has the lines under it to itself."""

    counted: Counted
    start: int
    sure: bool = True
    is_heading: bool = False


class _Phrase(NamedTuple):
    counted: Counted
    has_article: bool  # Or a number.
    is_last: bool


def find_name(before: str, hit_point_totals: int) -> Naming | None:
    """`hit_point_totals` is how many the block lists, which helps to choose between the nouns of a sentence."""
    bracket = _OPENING.search(before[-62:])
    lead = (before[: -len(bracket[0])] if bracket else before).rstrip()
    line = lead.rpartition("\n")[2]
    if not bracket and line.endswith((",", ";")) and ":" in line:
        lead = lead[: lead.rindex(":") + 1]
    introduced = bool(bracket) or lead.endswith((":", "-", ","))
    if not introduced and (before.rstrip(" \t").endswith("\n") or lead.endswith(".")):
        return _above(lead, "\n" not in before[len(lead) :]) or _in_sentence(lead, hit_point_totals, False)
    if lead.lower().endswith(("stats:", "statistics:")):
        return _above(lead.rpartition("\n")[0])
    return _in_sentence(lead, hit_point_totals, bool(bracket)) or _above(lead)


def _above(lead: str, same_line: bool = False) -> Naming | None:
    """Use the nearest line that is a title. Failing that, use a name that starts a description, as in "Imp. A pest"."""
    end, below, run_in = len(lead), "", None
    for line, above in pairwise(reversed(["", *lead.split("\n")])):
        start, bare = end - len(line), _NUMBERING.sub("", line, count=1).strip("# \t").partition("\t")[0]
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
    if above.endswith(",") or above.rpartition(" ")[2] in _LEAD_ON:
        return None
    if not line.isupper() and (capitals := _CAPITALS.match(line)):
        return capitals[0]
    if line.endswith((".", ":", "!", "?", ",", ";")) or re.search(r"\w{3}[.:;] ", line) or not _is_a_name(line):
        return None
    is_short = len(counted_name(line).name.partition("(")[0].split()) < 4 and not below[:1].islower()
    return line if not below or ((_is_capitalised(line) or is_short) and not line[0].islower()) else None


def _run_in_title(line: str) -> str | None:
    found = re.match(r"(.{2,60}?)[.:](?: |$)", line)
    is_short = found and (_is_capitalised(found[1]) or len(found[1].split()) < 3)
    return found[1] if found and is_short and _is_a_name(found[1]) and not line[0].islower() else None


def _is_capitalised(title: str) -> bool:
    return all(not word[0].islower() or word in ("of", "the") for word in title.partition("(")[0].split())


def _is_a_name(phrase: str) -> bool:
    """Whether the whole of a phrase is a name, such as "3 Keepers of the Keys", and not a sentence."""
    name = counted_name(phrase).name.partition("(")[0]
    words = name.replace(",", " , ").split()
    for index, word in enumerate(words):
        previous = words[index - 1] if index else ""
        if word.lower() in _STOPS and (word.islower() or not index):
            return False
        if index and word in _DETERMINERS and previous not in ("of", ",") and not previous[0].isupper():
            return False
        if 0 < index < len(words) - 1 and _A_NUMBER.fullmatch(word) and previous != "," and words[index + 1].islower():
            return False
    return 0 < len(words) <= _MOST_WORDS


def _in_sentence(lead: str, hit_point_totals: int, bracketed: bool) -> Naming | None:
    ends_a_sentence, lead = lead.endswith("."), lead.rstrip(" \t\n:,.-")
    start = _start_of_sentence(lead, bracketed)
    sentence = " ".join(_NUMBERING.sub("", lead[start:].lstrip(" \n,.;)"), count=1).split()).removeprefix("and ")
    if not re.search(r"[^\W\d]", sentence):
        return None
    if _is_a_name(sentence) and not _has_a_verb(sentence):
        first, _, rest = sentence.partition(" ")
        is_article = first.lower() in _DETERMINERS and rest and (first != "The" or rest[0].islower())
        return Naming(counted_name(rest if is_article else sentence), start)
    remark = _REMARK_AT_END.search(sentence[-140:])
    ending = remark[0] if remark else ""
    phrases = _noun_phrases(sentence.removesuffix(ending).replace(",", " , ").split()[-60:], ending)
    if not phrases:
        return None
    best = max(reversed(phrases), key=lambda each: _likelihood(each, hit_point_totals, ends_a_sentence))
    is_clear = best.is_last and best.has_article and not ends_a_sentence
    return Naming(best.counted, start, sure=is_clear and len(best.counted.name.split()) < 4)


def _likelihood(phrase: _Phrase, hit_point_totals: int, ends_a_sentence: bool) -> tuple[bool, ...]:
    """The words just before a block usually name it. After a full stop, they are as likely to be a place."""
    count = phrase.counted.number or 1
    is_adjacent = phrase.is_last and not ends_a_sentence
    is_clear = is_adjacent and (phrase.has_article or phrase.counted.name[0].isupper())
    return count == hit_point_totals > 1, is_clear, count > 1, is_adjacent, phrase.has_article


def _has_a_verb(sentence: str) -> bool:
    """In "Two ogres play dice", the words after the plural are not part of the name."""
    counted = counted_name(sentence, singular=False)
    words = counted.name.partition("(")[0].split()
    return (counted.number or 1) > 1 and len(_up_to_the_plural(words)) < len(words)


def _up_to_the_plural(words: Sequence[str]) -> Sequence[str]:
    for index, word in enumerate(words[:-1]):
        if is_plural(word) and words[index + 1].islower() and words[index + 1] != "of" and not word.endswith(","):
            return words if is_plural(words[-1]) and index == len(words) - 2 else words[: index + 1]
    return words


def _start_of_sentence(lead: str, bracketed: bool) -> int:
    """A line break starts a sentence too, unless the words around it read as one sentence that was wrapped."""
    ends = [end.end() for end in _SENTENCE_END.finditer(lead, max(0, len(lead) - 400))]
    start = ends[-1] if ends else max(0, len(lead) - 400)
    lines = lead[start:].split("\n")
    kept = 1
    while kept < len(lines) and _carries_on(lines[-kept - 1], lines[-kept], bracketed):
        kept += 1
    is_mid_line = bool(ends) and lead[start - 1] != "\n" and not re.search(r"(?:\A|\n)\w{1,4}[.:] \Z", lead[:start])
    if kept == len(lines) - 1 and is_mid_line and lines[0].istitle() and len(lines[0].split()) < 3:
        kept += 1
    return len(lead) - len("\n".join(lines[-kept:]))


def _carries_on(above: str, line: str, bracketed: bool) -> bool:
    if not above.strip() or not line or above.startswith("#"):
        return False
    last = above.split()[-1]
    if line[0] == "(" or last in _LEAD_ON or last in _STOPS:
        return True
    is_prose = not _is_capitalised(above)
    start_of_name = takewhile(lambda word: word[0].isupper(), reversed(above.split()))
    before_name = above.split()[: -len(list(start_of_name)) or None][-1:]
    is_introduced = any(word in _DETERMINERS or word == "by" or _A_NUMBER.fullmatch(word) for word in before_name)
    if is_prose and is_introduced and len(above.split()) > 2 and not line[0].isdigit():
        return True
    return line[0].islower() and (is_prose or bracketed)


def _noun_phrases(words: Sequence[str], ending: str) -> list[_Phrase]:
    """Return each run of words after an article or a number, and the last run. `ending` is a remark after it."""
    runs: list[list[str]] = [[]]
    introduced = [False]
    for index, word in enumerate(words):
        is_number = bool(_A_NUMBER.fullmatch(word)) and index < len(words) - 1
        if word.lower() in _STOPS or word.lower() in _DETERMINERS or word == "," or is_number:
            if word == "the" and runs[-1] and (runs[-1][-1] == "of" or runs[-1][-1].istitle()) and index > 1:
                runs[-1].append(word)
                continue
            runs.append([word] if is_number else [])
            introduced.append(is_number or word.lower() in _DETERMINERS)
        else:
            runs[-1].append(word)
    phrases = []
    for run, has_article in zip(runs, introduced, strict=True):
        if run and (has_article or run is runs[-1]):
            phrase = _up_to_the_plural(run) if (read_count(run[0]).number or 1) > 1 else run
            is_last = run is runs[-1] and phrase is run
            name = " ".join(phrase if has_article else _proper_name(phrase)) + ending * is_last
            phrases.append(_Phrase(counted_name(name), has_article, is_last))
    return phrases


def _proper_name(words: Sequence[str]) -> Sequence[str]:
    """With no article to go by, use the capitalised words at the end, or else the last two."""
    start = len(words)
    while start and (words[start - 1][0].isupper() or (start < len(words) and words[start - 1] in ("of", "the"))):
        start -= 1
    return words[start:] or words[-2:]

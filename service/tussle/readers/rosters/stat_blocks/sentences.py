"""Finding a creature's name in the sentence that leads up to its stat block."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from tussle.readers.plurals import is_plural
from tussle.readers.rosters.counts import Counted, counted_name, read_count
from tussle.readers.rosters.stat_blocks.phrases import (
    A_NUMBER,
    DETERMINERS,
    LEAD_ON,
    NUMBERING,
    STOPS,
    Naming,
    is_a_name,
    is_capitalised,
)

_SENTENCE_END = re.compile(
    r"(?<!\bSt)(?<!\bMr)(?<!\bDr)(?<!\bNo)[.!?][\"')]?\s|[:;]\s|\t|\s-\s|[)\]][,.]?\s(?![(\[x×0-9])"
)
_REMARK_AT_END = re.compile(r"(?: ?[(\[][^()\[\]]{0,60}[)\]]| [x×] ?[0-9]+){0,2}\Z")


class _Phrase(NamedTuple):
    counted: Counted
    has_article: bool  # Or a number.
    is_last: bool


def name_in_sentence(lead: str, hit_point_totals: int, bracketed: bool) -> Naming | None:
    ends_a_sentence, lead = lead.endswith("."), lead.rstrip(" \t\n:,.-")
    start = _start_of_sentence(lead, bracketed)
    sentence = " ".join(NUMBERING.sub("", lead[start:].lstrip(" \n,.;)"), count=1).split()).removeprefix("and ")
    if not re.search(r"[^\W\d]", sentence):
        return None
    if is_a_name(sentence) and not _has_a_verb(sentence):
        first, _, rest = sentence.partition(" ")
        is_article = first.lower() in DETERMINERS and rest and (first != "The" or rest[0].islower())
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
    if line[0] == "(" or last in LEAD_ON or last in STOPS:
        return True
    is_prose = not is_capitalised(above)
    start_of_name = takewhile(lambda word: word[0].isupper(), reversed(above.split()))
    before_name = above.split()[: -len(list(start_of_name)) or None][-1:]
    is_introduced = any(word in DETERMINERS or word == "by" or A_NUMBER.fullmatch(word) for word in before_name)
    if is_prose and is_introduced and len(above.split()) > 2 and not line[0].isdigit():
        return True
    return line[0].islower() and (is_prose or bracketed)


def _noun_phrases(words: Sequence[str], ending: str) -> list[_Phrase]:
    """Return each run of words after an article or a number, and the last run. `ending` is a remark after it."""
    runs: list[list[str]] = [[]]
    introduced = [False]
    for index, word in enumerate(words):
        is_number = bool(A_NUMBER.fullmatch(word)) and index < len(words) - 1
        if word.lower() in STOPS or word.lower() in DETERMINERS or word == "," or is_number:
            if word == "the" and runs[-1] and (runs[-1][-1] == "of" or runs[-1][-1].istitle()) and index > 1:
                runs[-1].append(word)
                continue
            runs.append([word] if is_number else [])
            introduced.append(is_number or word.lower() in DETERMINERS)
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

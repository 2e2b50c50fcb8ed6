"""A line as words, and the spellings that count as the same."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

_PLAIN = str.maketrans(
    dict.fromkeys("“”„‟«»″", '"') | dict.fromkeys("‘’‚‛`´′", "'") | dict.fromkeys("−–—‐‑", "-") | {"＋": "+"}
)
_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u2060\ufeff\ud800-\udfff]")
_COMMAND = re.compile(r"^\s*[/!]tussle\b", re.IGNORECASE)
_DICE_SUM = re.compile(r"\b([0-9]*d[0-9]+) ?([+-]) ?(?=[0-9])", re.IGNORECASE)
_WORD = re.compile(
    r"""
    "(?P<double>[^"]*)"
    | (?<![^\s,])'(?!s\s)(?P<single>.+?)'(?=[\s.,;:!?]|$|'s)
    | (?P<possessive>(?<=\S)'s\b|(?<=s)'(?=\s))
    | (?P<signed>(?:\+|(?<![^\s,(])-)\s*[0-9]+)(?=[\s.,;:!?)]|$)
    | (?P<bare>[^\s",;!?()]+?)(?=[.:]*(?:[\s",;!?()]|$)|'s\b|(?<=s)'\s|(?<!d[0-9])(?<!d[0-9][0-9])\+[0-9]+(?:[\s.,]|$))
    """,
    re.VERBOSE | re.IGNORECASE,
)


class Word(NamedTuple):
    """`kind` names its group in the pattern above. `typed` is all of it, with what parts it from the word before."""

    text: str
    kind: str
    typed: str

    @property
    def keyword(self) -> str:
        """What it is compared by, as a word of the grammar. Nothing in quotes is one."""
        if self.kind == "bare":
            return squash(self.text) or self.text
        return {"possessive": "'", "signed": self.text.replace(" ", "")}.get(self.kind, '"')


def split_words(line: str) -> tuple[Word, ...]:
    text = " ".join(_COMMAND.sub("", _INVISIBLE.sub(" ", line)).translate(_PLAIN).split())
    text = _DICE_SUM.sub(r"\1\2", text)
    words, place = [], 0
    for found in _WORD.finditer(text):
        kind = found.lastgroup or "bare"
        if found[kind].strip(" .:"):
            words.append(Word(found[kind].strip(), kind, text[place : found.end()]))
            place = found.end()
    return tuple(words)


def as_typed(words: Sequence[Word]) -> str:
    if len(words) < 2:
        return words[0].text if words else ""
    return "".join(word.typed for word in words).lstrip(" .,;:!?")


@lru_cache(maxsize=2048)
def parts_of(text: str) -> tuple[str, ...]:
    """Its runs of letters and of digits, without case or accents: "Bandit (2)" and "bandit2" have the same."""
    folded = unicodedata.normalize("NFKD", text.translate(_PLAIN)).casefold().replace("'", "")
    letters = "".join(each for each in folded if not "\u0300" <= each <= "\u036f")
    runs = groupby(unicodedata.normalize("NFC", letters), _sort_of)
    return tuple("".join(run) for sort, run in runs if sort)


def _sort_of(character: str) -> str | None:
    """In many scripts a vowel is a mark on a letter. The mark that colours an emoji is no letter."""
    category = unicodedata.category(character)[0]
    return None if character == "\ufe0f" else {"L": "letter", "M": "letter", "N": "digit"}.get(category)


def squash(text: str) -> str:
    return "".join(parts_of(text))


def spelling(text: str) -> str:
    """Every character that matters, so all but case, spacing and the style of quotes."""
    return "".join(unicodedata.normalize("NFKC", text.translate(_PLAIN)).casefold().split())

"""Splitting a typed line into words."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tussle.readers.text import PLAIN_PUNCTUATION, squash
from tussle.rules.notation import DICE_PATTERN, plain_signs

_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u2060\ufeff\ud800-\udfff]")
_COMMAND = re.compile(r"^\s*[/!]tussle\b", re.IGNORECASE)
# Elsewhere than after "with", `1-2` is more likely to be part of a name than a range.
_DICE_SUM = re.compile(
    rf"\b(?=[0-9]*d){DICE_PATTERN}|(?P<before>\bwith\b[^\"]*?[ ,(])(?=[0-9]+ ?-){DICE_PATTERN}", re.I
)
_WORD = re.compile(
    rf"""
    "(?P<double>[^"]*)"
    | (?<![^\s,])'(?!s\s)(?P<single>.+?)'(?=[\s.,;:!?]|$|'s)
    | (?P<possessive>(?<=\S)'s\b|(?<=s)'(?=\s))
    | (?P<signed>(?:\+|(?<![^\s,(])-)\s*[0-9]+)(?=[\s.,;:!?)]|$)
    | (?P<bare>(?:{DICE_PATTERN.replace(" ?", "")})(?![^\s",;!?().:])|[^\s",;!?()]+?)
      (?=[.:]*(?:[\s",;!?()]|$)|'s\b|(?<=s)'\s|(?<!d[0-9])(?<!d[0-9][0-9])\+[0-9]+(?:[\s.,]|$))
    """,
    re.VERBOSE | re.IGNORECASE,
)


class Word(NamedTuple):
    """`kind` is the group of `_WORD` that matched. `typed` includes its quotes and the separator before it."""

    text: str
    kind: str
    typed: str

    @property
    def keyword(self) -> str:
        """The text to compare with the grammar's words. Quoted text matches none of them."""
        if self.kind == "bare":
            return squash(self.text) or self.text
        return {"possessive": "'", "signed": self.text.replace(" ", "")}.get(self.kind, '"')


def split_words(line: str) -> tuple[Word, ...]:
    text = " ".join(_COMMAND.sub("", _INVISIBLE.sub(" ", line)).translate(PLAIN_PUNCTUATION).split())
    text = _DICE_SUM.sub(_without_spaces, text)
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


def _without_spaces(dice: re.Match[str]) -> str:
    before = dice["before"] or ""
    return before + plain_signs(dice[0][len(before) :]).replace(" ", "")

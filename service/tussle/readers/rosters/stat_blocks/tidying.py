"""Undoing what typesetting, PDFs and Markdown do to a text. Every line keeps its number."""

import html
import re

from tussle.readers.guesses.words import vocabulary
from tussle.readers.text import plain_text

TICK_BOX = "☐"

_REPLACEMENTS = [
    (r"(?m)^[ \t]++|(?<= ) ++", ""),
    (r"(?m)^'''[a-z]{0,10}$", ""),  # A Markdown fence, whose backticks have become apostrophes.
    (r"[☐□❑❏◻▢◯○❍❒](?:[ \t]?[☐□❑❏◻▢◯○❍❒])*", TICK_BOX),
    (r"(?i)</?(?:b|i|em|strong|p|br|span)\s?/?>|\\(?=[\[\]*#+.-])", ""),
    (r"\[([^\[\]\n]{1,80})\]\((?:https?:|[#/.])[^()\s]{0,300}\)", r"\1"),
    (r"(?<=[0-9]) ?\* ?(?=[0-9]{1,2}\))", " x "),
    (r"(?m)^(?:[>•▶►▪■●◆·][ \t]?)+|[*_†‡]", ""),
    (r"(?m)^ ?[-+](?= (?:[0-9]+ )?[^\W\d])", ""),
    (r"(?m)^[-=|: \t]{3,}+$", ""),
    (r"[ \t]?[|•][ \t]?", "\t"),
    (r"  +", " "),
    (r"(?m)^[ \t]+|(?<![ \t])[ \t]++$", ""),
    (r"\u00ad(?!\n)", ""),
    (r" ?--+ ?", " - "),
    (r"(?<=[0-9])([-/+])\n([0-9][0-9d/+-]{0,20}[,;:.)]?) ?", r"\1\2\n"),
    (r"(?i)(?<=[,;] )([0-9]{1,2}(?:[-+/][0-9]{1,2})?) ?HD(?=[,;)])", r"HD \1"),
    (r"(?i)(?<=[(:])( ?)([0-9]{1,2}(?:[-+/][0-9]{1,2})?) ?HD(?=[,;])", r"\1HD \2"),
]
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,20}m")
_ENTITY = re.compile(r"&#?[a-zA-Z0-9]{1,8};")
_SPLIT_WORD = re.compile(r"(?<![^\W\d])([^\W\d]{1,30}+)([-\u00ad])\n([a-z]{1,30})([,;:.)]?) ?")
_HYPHENATED = re.compile(r"(?<![^\W\d])[^\W\d]{1,30}+-[a-z]{1,30}")
_KEEP_THEIR_HYPHEN = vocabulary("half magic men non one self two")
_COMPILED = [(re.compile(pattern), replacement) for pattern, replacement in _REPLACEMENTS]


def tidy(text: str) -> str:
    """The cells of a table end up separated by tabs. Markdown's headings keep their `#`."""
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), _COLOUR_CODE.sub("", text))
    text = "\n".join(plain_text(line) for line in re.split(r"\r\n|[\r\n\u2028\u2029]", text))
    for pattern, replacement in _COMPILED:
        text = pattern.sub(replacement, text)
    return _rejoin_words(text)


def _rejoin_words(text: str) -> str:
    """Put a word that was split over two lines on the first, with a hyphen if it has one elsewhere."""
    hyphenated = {word.lower().removesuffix("s") for word in _HYPHENATED.findall(text)}

    def rejoin(found: re.Match[str]) -> str:
        start, hyphen, rest, punctuation = found.groups()
        is_known = start.lower() in _KEEP_THEIR_HYPHEN or f"{start}-{rest}".lower().removesuffix("s") in hyphenated
        return f"{start}{'-' * (is_known and hyphen == '-')}{rest}{punctuation}\n"

    return _SPLIT_WORD.sub(rejoin, text)

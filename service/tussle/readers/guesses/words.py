"""The words of names and the sentences of descriptions, from which guesses are made."""

import re
from collections.abc import Collection
from itertools import dropwhile

from tussle.rules.limits import NAME_LENGTH
from tussle.rules.notation import plain_signs

_TEXT_LENGTH = 6000
_SENTENCE_LENGTH = 500
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\bvs\.)(?<!\bno\.)(?<!\bft\.)(?<!e\.g\.)(?<!i\.e\.) ")
_STAT_LINE = re.compile(r"[\w ./]{1,24}:")
_COUNTING_WORDS = "one two three four five six seven eight nine ten eleven twelve"
NUMBER_WORDS = {word: number for number, word in enumerate(_COUNTING_WORDS.split(), 1)}


def vocabulary(text: str) -> frozenset[str]:
    return frozenset(text.split())


def words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text[:NAME_LENGTH].lower())


def noun_phrase(name: str) -> list[str]:
    """Put the main noun last: "Beetle, Giant Tiger (3 HD)" gives giant, tiger, beetle."""
    bare = re.split(r"\(| of | the ", name[:NAME_LENGTH], maxsplit=1)[0]
    return [word for part in reversed(bare.split(",")) for word in words(part)]


def known_as(word: str, known: Collection[str]) -> str | None:
    """Return the word or its singular, whichever is in the list."""
    forms = (word, word.removesuffix("s"), word.removesuffix("es"))
    return next((form for form in forms if form in known), None)


def mentions(some_words: Collection[str], known: Collection[str]) -> bool:
    return any(known_as(word, known) for word in some_words)


def sentences(text: str) -> list[str]:
    """In lower case, with plain signs and single spaces. Only the start of a very long text is read."""
    tidy = plain_signs(" ".join(text[:_TEXT_LENGTH].lower().replace("’", "'").split()))
    return [sentence[:_SENTENCE_LENGTH] for sentence in _SENTENCE_END.split(tidy) if sentence]


def prose(description: str) -> list[str]:
    """The sentences that follow any opening stat lines, such as "No. of Attacks: 2"."""
    told = sentences(description)
    return list(dropwhile(_STAT_LINE.match, told)) or told

"""Plain text from a Foundry description, which is HTML with inline rolls and links."""

import html
import re

MARKUP_LENGTH = 8000
_BLOCK_END = re.compile(r"(?<![.!?:\s])\s{0,9}(?=</(?:p|li|div|h\d|tr)>|<br)")
_TAG = re.compile(r"<[^<>]*>")
_LABELLED = re.compile(r"(?:\[\[[^\[\]]{0,200}\]\]|[@&]\w{1,20}\[[^\[\]]{0,200}\])\{([^{}]{0,100})\}")
_REFERENCE = re.compile(r"&Reference\[(?:\w+=)?(\w+)[^\[\]]{0,100}\]", re.IGNORECASE)
_INLINE_ROLL = re.compile(r"\[\[(?:/[a-z]{1,10} )?(\d[^\[\]#]{0,60})(?:#[^\[\]]{0,60})?\]\]")
_OTHER_COMMAND = re.compile(r"\[\[[^\[\]]{0,200}\]\]")


def plain_text(markup: str) -> str:
    """Each paragraph ends as a sentence does, and an inline roll becomes its dice."""
    spaced = markup[:MARKUP_LENGTH].replace("&nbsp;", " ")
    text = html.unescape(_TAG.sub(" ", _BLOCK_END.sub(".", spaced)))
    for pattern in (_LABELLED, _REFERENCE, _INLINE_ROLL):
        text = pattern.sub(r"\1", text)
    return " ".join(_OTHER_COMMAND.sub("", text).split()).replace(" .", ".").replace("..", ".").lstrip(". ")

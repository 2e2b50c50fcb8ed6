"""Keeping users' text inert: in a terminal, in HTML, and against Foundry's enrichers.

Wording is built as plain text, with each name between two marks, and is escaped whole on its way out. The marks are
control characters, which `plain` takes out of users' text, so nobody can forge one.
"""

import re
from functools import lru_cache
from html import escape

_NAME_OPENS, _NAME_CLOSES = "\x01", "\x02"
# Control characters, line separators, overrides of writing direction, and halves of surrogate pairs.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]+")
_UNSAFE_IN_ATTRIBUTE = re.compile("[\x00-\x1f\x7f\u2028-\u202e\u2066-\u2069\\[@&<>']|:(?=//)")
_JOINER = "\u2060"  # Invisible, so a name looks as it was typed, yet no longer matches what Foundry makes live.


def plain(text: str) -> str:
    """Users' text as one printable line."""
    return text if text.isprintable() else _CONTROLS.sub(" ", text)


def marked(name: str) -> str:
    return f"{_NAME_OPENS}{plain(name)}{_NAME_CLOSES}"


def as_text(wording: str) -> str:
    return wording.replace(_NAME_OPENS, "").replace(_NAME_CLOSES, "")


@lru_cache(maxsize=1024)
def as_html(wording: str) -> str:
    return _defused(escape(wording, quote=False)).replace(_NAME_OPENS, "<b>").replace(_NAME_CLOSES, "</b>")


def as_note(wording: str) -> str:
    """Plain text that is still inert if it is taken for HTML, as the description of a Foundry effect is."""
    return _defused(as_text(wording)).replace("<", "‹").replace(">", "›").replace("&", f"&{_JOINER}")


@lru_cache(maxsize=1024)
def as_attribute(value: str) -> str:
    """A value that a script has to read back unchanged. It goes between single quotes, which keeps JSON short."""
    return _UNSAFE_IN_ATTRIBUTE.sub(lambda found: f"&#{ord(found[0])};", value)


def _defused(text: str) -> str:
    """Break up `[[1d6]]`, `@UUID[…]` with all its kin, and bare URLs."""
    return text.replace("[", f"{_JOINER}[").replace("@", f"@{_JOINER}").replace("://", f":{_JOINER}//")

"""Escaping users' text for a terminal, for HTML, and for Foundry, which makes links and rolls of some text.

Sentences are built as plain text, with each name between two marks that become bold in HTML. The marks are control
characters, which `plain` removes from users' text, so a name cannot contain one.
"""

import re
from collections.abc import Mapping
from functools import lru_cache
from html import escape

from markupsafe import Markup

_NAME_OPENS, _NAME_CLOSES = "\x01", "\x02"
# Control characters, line separators, overrides of writing direction, and halves of surrogate pairs.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]+")
_UNSAFE_IN_ATTRIBUTE = re.compile("[\x00-\x1f\x7f\u2028-\u202e\u2066-\u2069\\[@&<>']|:(?=//)")
_JOINER = "\u2060"  # Invisible, so a name looks as it was typed, but does not match Foundry's patterns.


def plain(text: str) -> str:
    """Users' text as one printable line."""
    return text if text.isprintable() else _CONTROLS.sub(" ", text)


def marked(name: str) -> str:
    return f"{_NAME_OPENS}{plain(name)}{_NAME_CLOSES}"


def as_text(wording: str) -> str:
    return wording.replace(_NAME_OPENS, "").replace(_NAME_CLOSES, "")


def as_note(wording: str) -> str:
    """Plain text that is also safe when it is read as HTML, as the description of a Foundry effect is."""
    return _without_foundry_syntax(as_text(wording)).replace("<", "‹").replace(">", "›").replace("&", f"&{_JOINER}")


def element(tag: str, *children: str, attributes: Mapping[str, str | bool] | None = None) -> Markup:
    """An HTML element. Every attribute is escaped, and so is every child that is not already `Markup`."""
    content = "".join([child if isinstance(child, Markup) else _as_html(child) for child in children])
    written = "".join([_attribute(*each) for each in attributes.items()]) if attributes else ""
    return Markup(f"<{tag}{written}>{content}</{tag}>")


@lru_cache(maxsize=1024)
def _as_html(wording: str) -> str:
    escaped = _without_foundry_syntax(escape(wording, quote=False))
    return escaped.replace(_NAME_OPENS, "<b>").replace(_NAME_CLOSES, "</b>")


@lru_cache(maxsize=1024)
def _attribute(name: str, value: str | bool) -> str:
    """An empty or false attribute is left out. Values go between single quotes, which keeps JSON short."""
    if not value or value is True:
        return f" {name}" if value else ""
    escaped = _UNSAFE_IN_ATTRIBUTE.sub(lambda found: f"&#{ord(found[0])};", value)
    return f" {name}='{escaped}'"


def _without_foundry_syntax(text: str) -> str:
    """Break up inline rolls such as `[[1d6]]`, links such as `@UUID[…]`, and bare URLs."""
    return text.replace("[", f"{_JOINER}[").replace("@", f"@{_JOINER}").replace("://", f":{_JOINER}//")

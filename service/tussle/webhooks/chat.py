"""An action as a short chat message, in which users' text can neither format nor ping nor link."""

import html
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from tussle.presentation.escaping import as_text
from tussle.presentation.wording import sentence, title_of
from tussle.presentation.words import listed, name_of, status_word
from tussle.rules import STATUSES

MOST_CHARACTERS = 2000  # Discord's limit, counted here in UTF-16 units, the strictest way. Slack's is higher.
MOST_LINES = 20

_LONGEST_LINE = 350  # Short enough to fit even if every character becomes "&amp;".
_ROOM_FOR_THE_COUNT = 40  # For the closing "… and 12 more."
_JOINER = "\u2060"  # Invisible.
_LIVE = re.compile(r"@|:(?=[/\w])|\.(?=[^\W\d]{2})")  # Mentions, URLs and emoji, and bare domain names.
_MARKDOWN = re.compile(r"[\\*_~`|\[\]<>#]|^[-+]")
_NUMBERED = re.compile(r"^(\d+)\.")


def lines_of(reply: Mapping[str, Any], types: Collection[str]) -> list[str]:
    """A sentence for each event of these types. The statuses that one combatant gained, or lost, share one."""
    tokens, lines = reply["tokens"], []
    changes: dict[tuple[str, str], list[str]] = {}
    for event in (each for each in reply["events"] if each["type"] in types):
        status, _, change = event["type"].partition(".")
        if status in STATUSES:
            changes.setdefault((event["target"], change), []).append(status_word(status))
        elif (line := sentence(event, tokens)) and line.strip():
            lines.append(line)
    return lines + [_change(as_text(name_of(who, tokens)), change, words) for (who, change), words in changes.items()]


def _change(name: str, change: str, words: Sequence[str]) -> str:
    return f"{name} is {listed(words)}." if change == "started" else f"{name} is no longer {listed(words, 'or')}."


def heading_of(reply: Mapping[str, Any]) -> str:
    parts = [] if reply["visibility"] == "public" else ["Hidden from the players"]
    if reply["action"]["type"] == "end_round":
        parts.insert(0, title_of(reply))
    return " · ".join(parts)


def for_discord(heading: str, lines: Sequence[str]) -> dict[str, Any]:
    content = _fitted(heading and f"**{heading}**", lines, _escape_for_discord)
    return {"content": content, "allowed_mentions": {"parse": []}}


def for_slack(heading: str, lines: Sequence[str]) -> dict[str, Any]:
    """Slack has no way to escape its formatting, so the message has none."""
    text = _fitted(heading and f"{heading}:", lines, lambda line: html.escape(line, quote=False))
    return {"text": text, "mrkdwn": False, "unfurl_links": False, "unfurl_media": False}


def _escape_for_discord(line: str) -> str:
    return _NUMBERED.sub(r"\1\\.", _MARKDOWN.sub(r"\\\g<0>", line))


def _fitted(heading: str, lines: Sequence[str], escape: Callable[[str], str]) -> str:
    """Lines are cut before they are escaped, so that no escape is cut in two."""
    kept = [heading] if heading else []
    for count, line in enumerate(lines):
        cut = line if len(line) <= _LONGEST_LINE else line[: _LONGEST_LINE - 1] + "…"
        shown = escape(_LIVE.sub(rf"\g<0>{_JOINER}", cut.strip()))
        length = len("\n".join([*kept, shown]).encode("utf-16-le")) // 2
        if count == MOST_LINES or length > MOST_CHARACTERS - _ROOM_FOR_THE_COUNT:
            return "\n".join([*kept, f"… and {len(lines) - count} more."])
        kept.append(shown)
    return "\n".join(kept)

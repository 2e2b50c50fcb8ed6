"""Cards and tables in the terminal. Every value goes in as `Text`, so no name can become markup or an escape."""

import json
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any

import click
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_IN_ASCII = str.maketrans({"−": "-", "→": "->", "…": "...", "█": "#", "░": "."})
_WIDTH_OF_A_PIPE = 500


def print_json(document: object, *, one_line: bool = False) -> None:
    """Print JSON in ASCII, so that any pipe can encode it and it contains no terminal escapes."""
    click.echo(json.dumps(document, indent=None if one_line else 2))


def printable(text: object) -> str:
    """Replace control characters, which a terminal would act on. Line breaks stay."""
    return _UNPRINTABLE.sub("\ufffd", str(text).replace("\t", " "))


def console() -> Console:
    made = Console(highlight=False, markup=False, emoji=False)
    if not made.is_terminal:
        made.width = _WIDTH_OF_A_PIPE
    return made


def styled(value: object, style: str = "") -> Text:
    """The value as a single line of text, in characters that this terminal can show."""
    text = printable(value).replace("\n", " ")
    has_unicode = (sys.stdout.encoding or "").lower().startswith("utf")
    return Text(text if has_unicode else text.translate(_IN_ASCII), style)


def say(value: object, style: str = "") -> None:
    console().print(styled(value, style), soft_wrap=True)


def report(as_json: bool, document: object, *lines: str) -> None:
    """Print `document` as JSON, or print `lines`."""
    if as_json:
        print_json(document)
    for line in () if as_json else lines:
        say(line)


def report_table(
    as_json: bool, document: object, headings: Sequence[str], rows: Iterable[Sequence[object]], if_empty: str = ""
) -> None:
    """Print `document` as JSON, or print a table. A column that is blank in every row is left out."""
    if as_json:
        return print_json(document)
    cells = [[each if isinstance(each, Text) else styled("" if each is None else each) for each in row] for row in rows]
    if not cells:
        return say(if_empty)
    shown = [place for place in range(len(headings)) if any(row[place] for row in cells)]
    columns = (Column(headings[place], overflow="fold") for place in shown)
    table = Table(*columns, box=None, pad_edge=False, header_style="bold")
    for row in cells:
        table.add_row(*(row[place] for place in shown))
    return console().print(table)


def print_cards(reply: Mapping[str, Any], *, public: bool = False, moves: bool = True) -> bool:
    """Print the referee's cards if the reply has any, otherwise the public ones. Return whether any were printed."""
    audience = "public" if public or all(card["audience"] == "public" for card in reply["cards"]) else "referee"
    cards = [card for card in reply["cards"] if card["audience"] == audience]
    for number, card in enumerate(cards):
        title, *lines = card["text"].split("\n")
        if number:
            say("")
        say(title, "bold")
        for line in lines:
            if moves or not line.startswith(("  Next, ", "  Guessed for ")):
                say(line, "dim" if line.startswith(" ") else "")
    return bool(cards)


def local_time(timestamp: str | None) -> str:
    return datetime.fromisoformat(timestamp).astimezone().strftime("%Y-%m-%d %H:%M:%S") if timestamp else ""

"""Reads the manual's pages for the tests."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
README = ROOT / "README.md"
DOCS = ROOT / "docs"


def page(name):
    """The text of a page, named as in `playing/rules`."""
    return (DOCS / f"{name}.md").read_text(encoding="utf-8")


def section(text, heading):
    """The text under a heading, up to the next heading."""
    return re.search(rf"^#+ {heading}\n(.*?)(?=^##|\Z)", text, re.MULTILINE | re.DOTALL)[1]


def blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def row(text, first_cell):
    """The one table row that starts with these words."""
    (found,) = [line for line in text.splitlines() if line.startswith(f"| {first_cell}")]
    return found


def rows(text):
    """The cells of every table row, without the tables' headings."""
    bodies = re.findall(r"^\|[- |]+\|\n((?:\|.*\n)+)", text, re.MULTILINE)
    return [[cell.strip() for cell in line[1:-1].split("|")] for body in bodies for line in body.splitlines()]


def rows_by_name(text):
    """Maps the name in code type that opens a row to the row's other cells."""
    return {name[1]: cells for first, *cells in rows(text) if (name := re.match(r"`(\w+)", first))}

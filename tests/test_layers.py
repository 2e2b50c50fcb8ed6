"""Imports point down the table of docs/architecture.md, and never up."""

import ast
import re
from pathlib import Path

ROOT = Path(__file__).parent.parent
PACKAGE = ROOT / "service" / "tussle"
ENTRY_POINTS = {"__init__", "__main__"}


def layers():
    table = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8").split("## Layout")[1].split("\n## ")[0]
    rows = [line.split("|")[1] for line in table.splitlines() if line.startswith("| `")]
    return {name: depth for depth, row in enumerate(rows) for name in re.findall(r"`(\w+)", row)}


def part_of(file):
    return file.relative_to(PACKAGE).parts[0].removesuffix(".py")


def imported_parts(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            names = [f"{node.module}.{each.name}" for each in node.names]
            yield from (name.split(".")[1] for name in names if name.startswith("tussle."))


def test_the_table_has_every_part():
    assert {part_of(file) for file in PACKAGE.rglob("*.py")} - ENTRY_POINTS - layers().keys() == set()


def test_no_import_points_up():
    depth = layers()
    files = [file for file in PACKAGE.rglob("*.py") if part_of(file) not in ENTRY_POINTS]
    upward = {
        (part_of(file), part) for file in files for part in imported_parts(file) if depth[part] < depth[part_of(file)]
    }

    assert upward == set()

"""One line of a path mapping: alternatives, each a sum of paths and numbers. docs/systems.md has the forms."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from tussle.readers.systems.actor import Actor, Document
from tussle.readers.systems.figure import Figure, total
from tussle.readers.systems.formula import evaluate
from tussle.readers.systems.paths import as_objects, is_blank
from tussle.readers.systems.scores import classic_modifier, d20_modifier, filled_in
from tussle.rules import InvalidInput

_STEP = r"[\w-]{1,60}"
_PATH = rf"{_STEP}(?:\.{_STEP})*(?:\[[^\[\]|]{{1,60}}\](?:\.[0-9]{{1,3}}(?:\.{_STEP})+)?)?"
_TERM = re.compile(
    rf"([+-]) +(?:(?P<number>-?[0-9]{{1,4}})|(?P<way>live|mod|d20mod)\((?P<inner>{_PATH})\)|(?P<path>{_PATH}))(?: +|$)"
)
_SELECTION = re.compile(
    r"(?P<list>[^\[]+)\[(?:(?P<key>[^=\]]+)=)?(?P<value>[^\]]*)\](?:\.(?P<index>\d+)\.(?P<rest>.+))?"
)
_TABLES = {"mod": classic_modifier, "d20mod": d20_modifier}


@dataclass(frozen=True)
class Term:
    sign: int
    way: str  # number, path, live, mod or d20mod
    text: str

    def figure(self, document: Document) -> Figure | None:
        if self.way in ("number", "live"):
            found = evaluate(self.raw(document))
        else:
            holder, path = _locate(document, self.text)
            found = holder.figure(path)
        if self.way in _TABLES:
            found = (score := filled_in(found)) and score.through(_TABLES[self.way])
        return found and (found if self.sign > 0 else -found)

    def raw(self, document: Document) -> object:
        if self.way == "number":
            return self.text
        holder, path = _locate(document, self.text)
        return holder.live(path) if self.way == "live" else holder.raw(path)


@dataclass(frozen=True)
class Alternative:
    terms: tuple[Term, ...]
    estimate: bool

    def figure(self, document: Document) -> Figure | None:
        figures = [term.figure(document) for term in self.terms]
        return None if None in figures else total(filter(None, figures)).doubted(self.estimate)

    def raw(self, document: Document) -> object:
        if len(self.terms) == 1 and self.terms[0].way not in _TABLES:
            return self.terms[0].raw(document)
        return figure.value if (figure := self.figure(document)) else None


@dataclass(frozen=True)
class Line:
    alternatives: tuple[Alternative, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.alternatives)

    def figure(self, document: Document) -> Figure | None:
        return next((found for one in self.alternatives if (found := one.figure(document))), None)

    def raw(self, document: Document) -> tuple[object, bool]:
        """The first value of any type, and whether it is more than an estimate."""
        found = ((one.raw(document), not one.estimate) for one in self.alternatives)
        return next(((value, sure) for value, sure in found if not is_blank(value)), (None, False))

    def entries(self, actor: Actor) -> list[Document]:
        """The first list that has anything in it."""
        return next((found for path in self.paths() if (found := _entries(actor, path))), [])

    def paths(self) -> list[str]:
        return [term.text for one in self.alternatives for term in one.terms if term.way != "number"]


def parse_line(line: str) -> Line:
    return Line(tuple(_alternative(text.strip()) for text in line.split("|")) if line.strip() else ())


def _alternative(text: str) -> Alternative:
    return Alternative(tuple(_terms("+ " + text.removeprefix("~").strip())), estimate=text.startswith("~"))


def _terms(text: str) -> Iterator[Term]:
    place = 0
    while place < len(text):
        term = _TERM.match(text, place)
        if term is None:
            raise InvalidInput(
                f'"{text[2:]}" is not a path such as "system.ac.value", or a sum such as "20 - system.ac".'
            )
        way = "number" if term["number"] else term["way"] or "path"
        yield Term(-1 if term[1] == "-" else 1, way, term["number"] or term["inner"] or term["path"])
        place = term.end()


def _locate(document: Document, path: str) -> tuple[Document, str]:
    """The actor, or the entry of a list, that holds a path's value; and the path within it."""
    selection = _SELECTION.fullmatch(path)
    if selection is None or selection["index"] is None:
        return document, path
    return next(iter(_entries(document, path)[int(selection["index"]) :]), Document({})), selection["rest"]


def _entries(document: Document, path: str) -> list[Document]:
    selection = _SELECTION.fullmatch(path)
    if selection is None:
        return [Document(entry) for entry in as_objects(document.raw(path))]
    is_items = selection["list"] == "items"
    entries = document.items if is_items and isinstance(document, Actor) else _entries(document, selection["list"])
    wanted = selection["value"].lower()
    return [entry for entry in entries if str(entry.raw(selection["key"] or "type")).lower() == wanted]

"""An expression in a path mapping: alternatives, each a sum of paths and numbers. See docs/integrating/actors.md."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from tussle.readers.systems.actor import Actor, Document
from tussle.readers.systems.number import Number, evaluate, total
from tussle.readers.systems.paths import as_objects, is_blank
from tussle.readers.systems.stats import classic_modifier, d20_modifier, filled_in
from tussle.rules import InvalidInput

_STEP = r"[\w-]{1,60}"
_PATH = rf"{_STEP}(?:\.{_STEP})*(?:\[[^\[\]|]{{1,60}}\](?:\.[0-9]{{1,3}}(?:\.{_STEP})+)?)?"
_TERM = re.compile(
    rf"([+-]) +(?:(?P<number>-?[0-9]{{1,4}})|(?P<kind>live|mod|d20mod)\((?P<inner>{_PATH})\)|(?P<path>{_PATH}))(?: +|$)"
)
_SELECTION = re.compile(
    r"(?P<list>[^\[]+)\[(?:(?P<key>[^=\]]+)=)?(?P<value>[^\]]*)\](?:\.(?P<index>\d+)\.(?P<rest>.+))?"
)
_MODIFIERS = {"mod": classic_modifier, "d20mod": d20_modifier}


@dataclass(frozen=True)
class Term:
    sign: int
    kind: str  # number, path, live, mod or d20mod
    text: str

    def number(self, document: Document) -> Number | None:
        if self.kind in ("number", "live"):
            found = evaluate(self.raw(document))
        else:
            holder, path = _locate(document, self.text)
            found = holder.number(path)
        if self.kind in _MODIFIERS:
            found = (score := filled_in(found)) and score.apply(_MODIFIERS[self.kind])
        return found and (found if self.sign > 0 else -found)

    def raw(self, document: Document) -> object:
        if self.kind == "number":
            return self.text
        holder, path = _locate(document, self.text)
        return holder.live(path) if self.kind == "live" else holder.raw(path)


@dataclass(frozen=True)
class Alternative:
    terms: tuple[Term, ...]
    estimate: bool

    def number(self, document: Document) -> Number | None:
        numbers = [term.number(document) for term in self.terms]
        return None if None in numbers else total(filter(None, numbers)).as_guess(self.estimate)

    def raw(self, document: Document) -> object:
        if len(self.terms) == 1 and self.terms[0].kind not in _MODIFIERS:
            return self.terms[0].raw(document)
        return number.value if (number := self.number(document)) else None


@dataclass(frozen=True)
class Expression:
    alternatives: tuple[Alternative, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.alternatives)

    def number(self, document: Document) -> Number | None:
        return next((found for one in self.alternatives if (found := one.number(document))), None)

    def raw(self, document: Document) -> tuple[object, bool]:
        """Return the first value that is not blank, and whether it is certain and not an estimate."""
        found = ((one.raw(document), not one.estimate) for one in self.alternatives)
        return next(((value, sure) for value, sure in found if not is_blank(value)), (None, False))

    def entries(self, actor: Actor) -> list[Document]:
        """Return the entries of the first alternative that has any. A sum of lists joins them."""
        lists = ([entry for term in one.terms for entry in _entries(actor, term.text)] for one in self.alternatives)
        return next(filter(None, lists), [])

    def paths(self) -> list[str]:
        return [term.text for one in self.alternatives for term in one.terms if term.kind != "number"]


def parse_expression(expression: str) -> Expression:
    return Expression(tuple(_alternative(text.strip()) for text in expression.split("|")) if expression.strip() else ())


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
        kind = "number" if term["number"] else term["kind"] or "path"
        yield Term(-1 if term[1] == "-" else 1, kind, term["number"] or term["inner"] or term["path"])
        place = term.end()


def _locate(document: Document, path: str) -> tuple[Document, str]:
    """Return the actor or list entry that holds a path's value, and the path within it."""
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

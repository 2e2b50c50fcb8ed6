"""Every form of line. `(a|b)` is a choice, `[a]` may be left out, and `{field}` is read by `slots.py`.

Any word may end in -s or -es, and words may be joined, as in `end_round` and `bear-hugs`.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from itertools import product
from typing import Any, NamedTuple

from tussle.readers.lines.words import parts_of
from tussle.rules.encounter import INTENTS

_GROUP = re.compile(r"\(([^()\[\]]*)\)|\[([^()\[\]]*)\]")
_HIS = "[a|an|the|his|her|its|their|my]"

_Forms = list[tuple[str, dict[str, Any]]]


def _declare(**fields: Any) -> dict[str, Any]:
    return {"type": "declare", **fields}


def _maneuver(name: str) -> dict[str, Any]:
    return {"type": "maneuver", "maneuver": name}


def _recover(condition: str) -> dict[str, Any]:
    return {"type": "recover", "condition": condition}


_AFTER_AN_ACTOR: _Forms = [
    ("(grab|grapple|wrestle|seize) ({target}|{target} ' {item}|{item} from {target})", {"type": "grab"}),
    ("bind [{target}]", _declare(intent="bind")),
    ("escape [[from] {target}]", _declare(intent="escape")),
    ("(break [away] [from {target}]|break [the] grip [with {target}])", _declare(intent="break")),
    ("(hold [on]|hold [on to] {target})", _declare(intent="hold")),
    ("(harm|hurt) [{target}]", _declare(intent="harm")),
    ("throw [{target}]", _declare(intent="throw")),
    ("throw [{target}] down", _declare(intent="throw", distance=0)),
    ("throw [{target}] {distance}", _declare(intent="throw")),
    ("[will] cling [to {target}]", _declare(on_pin="cling")),
    ("(will trip|topple) [{target}]", _declare(on_pin="trip")),
    *((f"declare {intent} [against {{target}}]", _declare(intent=intent)) for intent in INTENTS),
    ("declare [against {target}]", _declare()),
    ("(attack|hit|strike) {target} [with {weapon}]", {"type": "attack"}),
    ("punch {target}", {"type": "attack", "weapon": {"kind": "punch"}}),
    ("(tackle {target}|take down {target}|take {target} down)", _maneuver("tackle")),
    ("trip [up] {target}", _maneuver("trip")),
    ("(pin|immobilize|immobilise) {target} [(' |by the |){limb}]", _maneuver("pin")),
    ("(bear hug|hug) {target}", _maneuver("bearhug")),
    ("(choke|strangle|throttle) {target}", _maneuver("choke")),
    ("disarm {target} [(of|') {item}]", _maneuver("disarm")),
    ("break (free|loose) [(of|from) {target}]", {"type": "break_free"}),
    ("(snare|ensnare|entangle) {target} with {snare}", {"type": "snare"}),
    ("(snare|ensnare|entangle) {target} {no_snare}", {"type": "snare"}),
    ("(throw|cast|use) {preset} (at|on|over) {target}", {"type": "snare"}),
    *((f"{preset} {{target}}", {"type": "snare", "preset": preset}) for preset in ("net", "lasso", "web")),
    ("cast [{spell}]", {"type": "use_ability", "ability": "spell"}),
    (f"use {_HIS} {{ability}} [power|ability]", {"type": "use_ability"}),
    ("(finish [off] {target}|finish {target} off|coup de grace [on] {target})", {"type": "coup_de_grace"}),
    ("give {target} [a|the] coup de grace", {"type": "coup_de_grace"}),
    ("(release [{target}]|let go [of {target}]|let {target} go)", {"type": "release"}),
    ("(stand [up]|get up|help {target} up)", _recover("prone")),
    ("wake [up|{target}|up {target}|{target} up]", _recover("unconscious")),
    ("aid {target}", _recover("suffocating")),
    (f"heal [{_HIS} ribs|{{target}} [' ribs]]", _recover("crippled")),
    (f"(rearm [{{target}}]|(take|pick) up {_HIS} weapon|hand {{target}} a weapon)", _recover("disarmed")),
    ("[help {target}] recover [from] {condition}", {"type": "recover"}),
]
_FOR_THE_REFEREE: _Forms = [
    ("((end|finish) [the] round [{round}]|end of round|next round)", {"type": "end_round"}),
    ("(pause [the] round [{round}]|end [the] round [{round}] [and] pause)", {"type": "end_round", "pause": True}),
    ("end [the] (fight|combat) [(keep|keeping) {keep}]", {"type": "end_fight"}),
    ("undo [that|last]", {"type": "undo"}),
    ("remove {target}", {"type": "remove"}),
    ("(set|adjust) {target} ['] binding [to] {binding}", {"type": "adjust"}),
    ("(mark {target} [as] {add}|adjust {target} add {add})", {"type": "adjust"}),
    ("(unmark {target} [as] {remove}|adjust {target} remove {remove})", {"type": "adjust"}),
    ("clear ({status} from {target}|{target} [of] {status})", {"type": "clear"}),
    ("set up", {"type": "setup"}),
    ("set {target} ['] {stat}", {"type": "setup"}),
]


class Form(NamedTuple):
    """Each part is a slot's name, or the spellings of some words in a row. `verb` is its first word."""

    parts: tuple[str | frozenset[str], ...]
    fields: Mapping[str, Any]
    verb: str


@lru_cache(maxsize=32)
def forms(tables: tuple[tuple[str, str], ...]) -> list[Form]:
    """With each of these maneuver tables, by name or label, as a verb."""
    verbs = [(" ".join(parts_of(word)[:4]), name) for name, label in tables for word in (name, label)]
    own = [(f"{{actor}} ({verb}|use {verb} on) {{target}}", _maneuver(name)) for verb, name in verbs if verb]
    return [*_built_in(), *_compiled(own)]


@cache
def _built_in() -> list[Form]:
    return _compiled([(f"{{actor}} {form}", fields) for form, fields in _AFTER_AN_ACTOR] + _FOR_THE_REFEREE)


def _compiled(written: _Forms) -> list[Form]:
    return [_form(flat, fields) for form, fields in written for flat in dict.fromkeys(_expanded(form))]


def _expanded(form: str) -> Iterator[str]:
    if (group := _GROUP.search(form)) is None:
        yield " ".join(form.split())
        return
    for choice in (group[1] if group[1] is not None else f"{group[2]}|").split("|"):
        yield from _expanded(f"{form[: group.start()]} {choice} {form[group.end() :]}")


def _form(flat: str, fields: Mapping[str, Any]) -> Form:
    pieces = [piece for piece in map(str.strip, re.split(r"(\{\w+\})", flat)) if piece]
    verb = next(piece for piece in pieces if piece[0] != "{").split()[0]
    return Form(tuple(piece[1:-1] if piece[0] == "{" else _spellings(piece) for piece in pieces), fields, verb)


def _spellings(phrase: str) -> frozenset[str]:
    return frozenset(map("".join, product(*map(endings, phrase.split()))))


def endings(word: str) -> tuple[str, ...]:
    if len(word) < 3 or word == "the":
        return (word,)
    if word.endswith(("s", "sh", "ch", "x", "o")):
        return (word, f"{word}es")
    return (word, f"{word}s", f"{word[:-1]}ies") if word.endswith("y") else (word, f"{word}s")

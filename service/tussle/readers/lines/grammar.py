"""Every form of line. `(a|b)` is a choice, `[a]` may be left out, and `{field}` is read by `slots.py`.

Each action is named once, with all of its forms.
Any word may end in -s or -es, and words may be joined, as in `end_round` and `bear-hugs`.
"""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache, partial
from itertools import product
from typing import Any, NamedTuple

from tussle.readers.text import parts_of
from tussle.rules.encounter import INTENTS

_GROUP = re.compile(r"\(([^()\[\]]*)\)|\[([^()\[\]]*)\]")
_SHOVE = ("shove", "Shove")
_NO_ROLL = "(after a hit|with no roll|without a roll)"
_DETERMINER = "[a|an|the|his|her|its|their|my]"


class Form(NamedTuple):
    """Each part is the name of a slot, or the set of spellings of a phrase. `verb` is the first word of the form.

    A form that `yields` is used only if no other fits, so a campaign's own table keeps a verb that it shares with one.
    """

    parts: tuple[str | frozenset[str], ...]
    fields: Mapping[str, Any]
    verb: str
    rolls_to_hit: bool
    yields: bool


@lru_cache(maxsize=32)
def forms(tables: tuple[tuple[str, str], ...]) -> list[Form]:
    """Return every form. The name and the label of each of these maneuver tables are verbs too."""
    verbs = [
        (" ".join(parts_of(word)[:4]), name)
        for name, label in tables
        if (name, label) != _SHOVE
        for word in (name, label)
    ]
    return [
        *_action(
            "grab",
            "(grab|grapple|wrestle) {target}",
            "(grab|grapple|wrestle|seize) ({target} ' {item}|{item} from {target})",
            ("seize {target}", {"seizes_if_able": True}),
            roll=True,
        ),
        *_action(
            "declare",
            ("bind [{target}]", {"intent": "bind"}),
            ("escape [[from] {target}]", {"intent": "escape"}),
            ("(break [away] [from {target}]|break [the] grip [with {target}])", {"intent": "break"}),
            ("(hold [on]|hold [on to] {target})", {"intent": "hold"}),
            ("(harm|hurt) [{target}]", {"intent": "harm"}),
            ("throw [{target}]", {"intent": "throw"}),
            ("throw [{target}] down", {"intent": "throw", "distance": 0}),
            ("throw [{target}] {distance}", {"intent": "throw"}),
            ("[will] cling [to {target}]", {"on_pin": "cling"}),
            ("(will trip|topple) [{target}]", {"on_pin": "trip"}),
            *((f"declare {intent} [against {{target}}]", {"intent": intent}) for intent in INTENTS),
            "declare [against {target}]",
        ),
        *_action(
            "attack",
            "(attack|hit|strike) {target} [with {weapon}]",
            ("punch {target}", {"weapon": {"kind": "punch"}}),
            roll=True,
        ),
        *_action(
            "maneuver",
            ("(tackle {target}|take down {target}|take {target} down)", {"maneuver": "tackle"}),
            ("trip [up] {target}", {"maneuver": "trip"}),
            ("(pin|immobilize|immobilise) {target} [(' |by the |){limb}]", {"maneuver": "pin"}),
            ("(bear hug|hug) {target}", {"maneuver": "bearhug"}),
            ("(choke|strangle|throttle) {target}", {"maneuver": "choke"}),
            ("disarm {target} [(of|') {item}]", {"maneuver": "disarm"}),
            *((f"({verb}|use {verb} on) {{target}}", {"maneuver": name}) for verb, name in verbs if verb),
            roll=True,
        ),
        *_addition("maneuver", ("(shove|push) {target} [back|away]", {"maneuver": "shove"}), roll=True),
        *_addition("seize", "(constrict|swallow|engulf) {target}", roll=True),
        *_addition("seize", (f"(seize|constrict|swallow|engulf) {{target}} {_NO_ROLL}", {"attack_roll": False})),
        *_addition(
            "free",
            "(free {target}|pull {target} (free|loose|out))",
            ("(cut {target} (free|loose)|cut (free|loose) {target})", {"cut": True}),
            ("cut [himself|herself|itself|themselves] (free|loose)", {"cut": True, "on_self": True}),
            roll=True,
        ),
        *_addition("tie_up", "(tie {target} [up]|tie up {target})"),
        *_addition("carry", "(carry {target} [off|away]|pick {target} up|pick up {target})"),
        *_addition("release", "put ({target} down|down {target})"),
        *_addition("recover", ("untie {target}", {"condition": "tied"})),
        *_addition("snare", "trap {target} (with {snare}|in {snare}|{no_snare})", start=""),
        *_action("break_free", "break (free|loose) [(of|from) {target}]"),
        *_action(
            "snare",
            "(snare|ensnare|entangle) {target} (with {snare}|{no_snare})",
            "(throw|cast|use) {preset} (at|on|over) {target}",
            *((f"{preset} {{target}}", {"preset": preset}) for preset in ("net", "lasso", "web")),
            roll=True,
        ),
        *_action(
            "use_ability", ("cast [{spell}]", {"ability": "spell"}), f"use {_DETERMINER} {{ability}} [power|ability]"
        ),
        *_action(
            "coup_de_grace",
            "(finish [off] {target}|finish {target} off|coup de grace [on] {target})",
            "give {target} [a|the] coup de grace",
        ),
        *_action("release", "(release [{target}]|let go [of {target}]|let {target} go)"),
        *_action(
            "recover",
            ("(stand [up]|get up|help {target} up)", {"condition": "prone"}),
            ("wake [up|{target}|up {target}|{target} up]", {"condition": "unconscious"}),
            ("aid {target}", {"condition": "suffocating"}),
            (f"heal [{_DETERMINER} ribs|{{target}} [' ribs]]", {"condition": "crippled"}),
            ("(rearm [{target}]|hand {target} a weapon)", {"condition": "disarmed"}),
            (f"(take|pick) up {_DETERMINER} weapon", {"condition": "disarmed"}),
            "[help {target}] recover [from] {condition}",
        ),
        *_referee_action(
            "end_round",
            "((end|finish) [the] round [{round}]|end of round|next round)",
            ("(pause [the] round [{round}]|end [the] round [{round}] [and] pause)", {"pause": True}),
        ),
        *_referee_action("end_fight", "end [the] (fight|combat) [(keep|keeping) {keep}]"),
        *_referee_action("undo", "undo [that|last]"),
        *_referee_action("remove", "remove {target}"),
        *_referee_action(
            "adjust",
            "(set|adjust) {target} ['] binding [to] {binding}",
            "(mark {target} [as] {add}|adjust {target} add {add})",
            "(unmark {target} [as] {remove}|adjust {target} remove {remove})",
        ),
        *_referee_action("clear", "clear ({status} from {target}|{target} [of] {status})"),
        *_referee_action("setup", "set up", "set {target} ['] {stat}"),
    ]


def _action(
    name: str,
    *written: str | tuple[str, dict[str, Any]],
    roll: bool = False,
    start: str = "{actor}",
    yields: bool = False,
) -> Iterator[Form]:
    """Compile an action's forms, each given alone or with the fields that it implies. `roll` allows "rolled 14"."""
    for each in written:
        form, fields = (each, {}) if isinstance(each, str) else each
        for flat in dict.fromkeys(_expanded(f"{start} {form}")):
            pieces = [piece for piece in map(str.strip, re.split(r"(\{\w+\})", flat)) if piece]
            parts = tuple(piece[1:-1] if piece[0] == "{" else _spellings(piece) for piece in pieces)
            verb = next(piece for piece in pieces if piece[0] != "{").split()[0]
            yield Form(parts, {"type": name, **fields}, verb, roll, yields)


_referee_action = partial(_action, start="")
_addition = partial(_action, yields=True)


def _expanded(form: str) -> Iterator[str]:
    if (group := _GROUP.search(form)) is None:
        yield " ".join(form.split())
        return
    for choice in (group[1] if group[1] is not None else f"{group[2]}|").split("|"):
        yield from _expanded(f"{form[: group.start()]} {choice} {form[group.end() :]}")


def _spellings(phrase: str) -> frozenset[str]:
    return frozenset(map("".join, product(*map(endings, phrase.split()))))


def endings(word: str) -> tuple[str, ...]:
    if len(word) < 3 or word == "the":
        return (word,)
    if word.endswith(("s", "sh", "ch", "x", "o")):
        return (word, f"{word}es")
    return (word, f"{word}s", f"{word[:-1]}ies") if word.endswith("y") else (word, f"{word}s")

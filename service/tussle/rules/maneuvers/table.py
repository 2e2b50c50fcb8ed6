"""The form of a maneuver table (M9), and the checks that one passes before it is used."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from tussle.rules import limits
from tussle.rules.errors import InvalidInput
from tussle.rules.fields import (
    Choice,
    DiceText,
    Flag,
    Integer,
    ListOf,
    Record,
    Text,
    label_for,
    read_at,
    require_stored_name,
)
from tussle.rules.notation import Dice, parse_dice
from tussle.rules.statuses import LASTING_CONDITIONS, RESTRAINTS

SCORES = ("strength", "dexterity")
OUTCOMES = ("succeeded", "failed", "fumbled")
PARTIES = ("target", "actor")
WHENS = ("always", "higher_score", "lower_score", "loses_footing", "strength_over_constitution", "neck_knocks_out")
EFFECT_FIELDS = {  # What each kind of effect takes, beside `do` and `when`.
    "condition": ("condition", "who"),
    "damage": ("amount", "who"),
    "opening": ("who",),
    "restrain": ("restraint",),
    "push": ("feet", "who"),
    "release": (),
    "disarm": (),
    "shatter": (),
}
_EFFECT = Record(
    "Effect",
    {
        "do": Choice(EFFECT_FIELDS, "an effect"),
        "who": Choice(PARTIES, "a party to a maneuver"),
        "when": Choice(WHENS, "a test that an effect can have"),
        "condition": Choice(LASTING_CONDITIONS, "a lasting condition"),
        "restraint": Choice(RESTRAINTS, "a restraint"),
        "amount": DiceText(),
        "feet": Integer(1, 100),
    },
    required=("do",),
)
_ROW = Record(
    "Row",
    {
        "from": Integer(least=1),
        "outcome": Choice(OUTCOMES, "a row's outcome"),
        "text": Text(least=0),
        "effects": ListOf(_EFFECT, limits.ROW_EFFECTS),
    },
    required=("from", "outcome"),
)
TABLE_FORM = Record(
    "TableForm",
    {
        "label": Text(),
        "score": Choice(SCORES, "a score"),
        **dict.fromkeys(("provokes", "interrupts"), Flag()),
        **dict.fromkeys(("gentle_cap", "breathless_cap"), Integer(least=1)),
        "rows": ListOf(_ROW, limits.TABLE_ROWS, least=1),
    },
    required=("rows",),
)


@dataclass(frozen=True, slots=True)
class Effect:
    do: str
    who: str = "target"
    when: str = "always"
    status: str = ""  # The condition or the restraint.
    amount: Dice = Dice(())  # noqa: RUF009 - frozen
    feet: int = 0


@dataclass(frozen=True, slots=True)
class Row:
    start: int
    outcome: str
    text: str
    effects: tuple[Effect, ...]


@dataclass(frozen=True, slots=True)
class Table:
    name: str
    label: str
    score: str
    provokes: bool
    interrupts: bool
    gentle_cap: int | None
    breathless_cap: int | None
    rows: tuple[Row, ...]
    needs_weapon: bool  # True if its successes only disarm, so that the target has to have a weapon.

    def row(self, total: int) -> Row:
        return next((row for row in reversed(self.rows) if row.start <= total), self.rows[0])


def read_table(name: str, written: Mapping[str, Any]) -> Table:
    """Check a table's JSON form, and return it ready for use. Raises `InvalidInput` with the path of any fault."""
    require_stored_name(name, "table")
    form = TABLE_FORM.read(written)
    rows = tuple(_row(row, "rows", index) for index, row in enumerate(form["rows"]))
    _check_order(rows)
    gains = {effect.do for row in rows if row.outcome == "succeeded" for effect in row.effects}
    return Table(
        name=name,
        label=form.get("label") or label_for(name),
        score=form.get("score", "strength"),
        provokes=form.get("provokes", False),
        interrupts=form.get("interrupts", False),
        gentle_cap=form.get("gentle_cap"),
        breathless_cap=form.get("breathless_cap"),
        rows=rows,
        needs_weapon=bool(gains) and gains <= {"disarm", "shatter"},
    )


def _row(form: Mapping[str, Any], *path: str | int) -> Row:
    effects = tuple(_effect(effect, *path, "effects", index) for index, effect in enumerate(form.get("effects", ())))
    return Row(form["from"], form["outcome"], form.get("text", ""), effects)


def _effect(form: Mapping[str, Any], *path: str | int) -> Effect:
    """Each kind of effect takes only its own fields, and needs all of them but `who`."""
    own = EFFECT_FIELDS[form["do"]]
    fields = {name: _EFFECT.fields[name] for name in ("do", "when", *own)}
    read_at(Record("Effect", fields, required=tuple(name for name in own if name != "who")), form, *path)
    status, amount = form.get("condition") or form.get("restraint", ""), parse_dice(form.get("amount", 0))
    return Effect(
        form["do"], form.get("who", "target"), form.get("when", "always"), status, amount, form.get("feet", 0)
    )


def _check_order(rows: tuple[Row, ...]) -> None:
    if rows[0].start != 1:
        raise InvalidInput("The first row starts from 1.", "rows", 0, "from")
    for index in range(1, len(rows)):
        if rows[index].start <= rows[index - 1].start:
            raise InvalidInput("Each row starts from a higher total than the one before.", "rows", index, "from")

"""Hypothesis strategies for tables of one's own, and for input that is wrong in one place."""

from copy import deepcopy

from hypothesis import strategies as st

from tussle.rules import read_table
from tussle.rules.maneuvers.table import EFFECT_FIELDS, OUTCOMES, PARTIES, SCORES, WHENS
from tussle.rules.statuses import LASTING_CONDITIONS, RESTRAINTS

_EFFECT_VALUES = {
    "condition": st.sampled_from(LASTING_CONDITIONS),
    "restraint": st.sampled_from(RESTRAINTS),
    "amount": st.sampled_from(["1d4", "1d2-3", 2]),
    "feet": st.sampled_from([5, 10]),
    "who": st.sampled_from(PARTIES),
}
_effects = st.one_of(
    st.fixed_dictionaries(
        {"do": st.just(do), **{name: _EFFECT_VALUES[name] for name in names}}, optional={"when": st.sampled_from(WHENS)}
    )
    for do, names in EFFECT_FIELDS.items()
)
_rows = st.lists(
    st.fixed_dictionaries({"outcome": st.sampled_from(OUTCOMES), "effects": st.lists(_effects, max_size=4)}),
    min_size=1,
    max_size=3,
).map(lambda rows: [{"from": 1 + 2 * place, **row} for place, row in enumerate(rows)])
_manner = {"score": st.sampled_from(SCORES), "provokes": st.booleans(), "gentle_cap": st.integers(1, 6)}

table_forms = st.fixed_dictionaries({"rows": _rows}, optional=_manner)
own_tables = st.fixed_dictionaries(
    {name: table_forms.map(lambda form, name=name: read_table(name, form)) for name in ("butt", "lash")}
)

JUNK = [None, True, -1, 0, 1.5, 10**12, float("nan"), "", "?", "x" * 300, [], [[]], [None], ["?"], {}, {"?": []}]


def spoiled(data):
    """Every copy of some JSON data in which one part, at any depth, is junk."""
    yield from deepcopy(JUNK)
    if isinstance(data, dict):
        for name, part in data.items():
            yield from ({**data, name: junk} for junk in spoiled(part))
    elif isinstance(data, list):
        for place, part in enumerate(data):
            yield from ([*data[:place], junk, *data[place + 1 :]] for junk in spoiled(part))

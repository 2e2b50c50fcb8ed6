import csv
import io
import json
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from tests.readers.rosters.test_spreadsheets import CLEAN
from tests.support.seeded import seeded
from tussle.api.schemas.actions import ACTION_REQUEST
from tussle.readers.rosters import RosterError
from tussle.rules import Encounter, resolve
from tussle.rules.sheet import FIELDS

HEADINGS = st.sampled_from([*FIELDS, "id", "AC", "Monster", "Damage", "Count", "Class", "Type", "assumed", "HP"])
CELLS = st.sampled_from(["", "3", "-2", "1/2", "5 [14]", "1d6", "2-8", "yes", "large", "monster", "Orc"]) | st.text(
    "0123456789d+-/.,½²[]( )*", max_size=6
)
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | CELLS | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(HEADINGS | st.sampled_from(["combatants", "system", "type", "items"]), inner, max_size=3)
    ),
    max_leaves=8,
)


def as_csv(rows, delimiter=","):
    written = io.StringIO()
    csv.writer(written, delimiter=delimiter).writerows(rows)
    return written.getvalue()


def assert_loads_or_is_refused(read, content, name):
    with suppress(RosterError):
        combatants = read(content, name, ac="ascending", system="ose").combatants
        request = ACTION_REQUEST.load({"action": {"type": "setup"}, "combatants": combatants})
        entered = resolve(Encounter(), request.action, combatants=request.combatants).encounter.sheets
        assert len(entered) == len(combatants)


@seeded(150)
@given(st.dictionaries(HEADINGS, CELLS, max_size=3))
def test_any_row_is_refused_or_is_one_that_the_service_takes(read, cells):
    assert_loads_or_is_refused(read, as_csv([["Name", *cells], ["Ogre", *cells.values()]]), "a.csv")


@seeded(150)
@given(ANY_JSON | st.dictionaries(HEADINGS, ANY_JSON, max_size=2).map(lambda entry: {"name": "Ogre"} | entry))
def test_any_json_is_refused_or_is_a_roster_that_the_service_takes(read, document):
    assert_loads_or_is_refused(read, json.dumps(document), "a.json")


@seeded(150)
@given(st.binary(max_size=8), st.integers(0, len(CLEAN)), st.sampled_from(["a.csv", "a.toml", "a.txt"]))
def test_any_damage_to_a_file_is_refused_or_harmless(read, noise, place, name):
    assert_loads_or_is_refused(read, CLEAN.encode()[:place] + noise + CLEAN.encode()[place:], name)


@seeded(150)
@given(
    st.lists(st.tuples(st.text('ab,;|"É', max_size=5), st.integers(0, 25)), min_size=1, max_size=4, unique_by=str),
    st.sampled_from(",;\t|"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_what_a_spreadsheet_writes_is_read_back(read, rows, delimiter, encoding):
    rows = [(f"Orc{number}{tail}", strength) for number, (tail, strength) in enumerate(rows)]
    roster = read(as_csv([("Name", "Str"), *rows], delimiter).encode(encoding))
    assert [(each["name"], each["strength"]) for each in roster.combatants] == rows

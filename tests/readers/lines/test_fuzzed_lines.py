import time
from contextlib import suppress

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from marshmallow import ValidationError

from tests.readers.lines.test_forms import LINES, NAMES
from tests.support.seeded import seeded
from tussle.api.schemas.actions import ACTION_REQUEST
from tussle.problems import Problem
from tussle.readers.lines import Names, read_line
from tussle.readers.text import spelling

WORDS = sorted({word for line in LINES for word in line.split()} | {"set", "rolled", "strength", "blind", "id:", "'s"})
SALAD = st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=9).map(" ".join)


@st.composite
def damaged_lines(draw):
    line = draw(st.sampled_from(sorted(LINES)))
    place = draw(st.integers(0, len(line)))
    return line[:place] + draw(st.text(max_size=3)) + line[place + draw(st.integers(0, 3)) :]


@seeded(200)
@given(SALAD | damaged_lines() | st.text(st.characters(exclude_categories=())))
def test_any_text_gives_a_request_about_those_present_or_a_clear_refusal(line):
    with suppress(Problem, ValidationError):
        parties = ACTION_REQUEST.load(read_line(line, NAMES)).action.parties
        assert all(who is None or who in NAMES for who in parties)


@seeded(200)
@given(st.data(), st.sampled_from([line for line in LINES if not {"item", "name", "weapon"} & LINES[line].keys()]))
def test_any_case_and_spacing_give_the_same_action(data, line):
    space = data.draw(st.text(" \t\u00a0\u2009", min_size=1, max_size=3))
    shouted = data.draw(st.sets(st.integers(0, len(line))))
    retyped = "".join(each.upper() if place in shouted else each for place, each in enumerate(line))
    assert read_line(retyped.replace(" ", space), NAMES) == {"action": LINES[line]}


@seeded(200)
@given(SALAD | st.text(st.characters(categories=("L", "N", "P", "So")), min_size=1, max_size=20))
def test_any_name_can_be_reached_in_quotes(name):
    assume(name.isprintable() and name.strip(" .:") and not set(name) & set('"“”„‟«»″＂'))
    assume(spelling(name) not in ("zed", "z", "x") and not name.strip().lower().startswith("id:"))
    assert read_line(f'zed grabs "{name}"', Names({"z": ["Zed"], "x": [name]}))["action"]["target"] == "x"


@pytest.mark.parametrize("stem", ["orc pins " * 12, "set " + "orc " * 23, "orc grabs orc's from " * 4])
def test_the_worst_lines_are_refused_within_a_second_in_a_full_encounter(stem):
    cast = Names({f"o{number}": [f"Orc grabs {number}"] for number in range(500)})
    started = time.process_time()
    with pytest.raises(Problem):
        read_line(stem + "+1 " * 6, cast)
    assert time.process_time() - started < 1

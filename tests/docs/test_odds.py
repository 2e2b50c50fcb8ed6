"""The two pages on odds say what the code does."""

import doctest

import pytest

import tussle.odds
from tests.docs.match_ups import PAGE, fresh_page
from tests.docs.pages import page, section
from tussle.odds import limits
from tussle.server.odds_processes import AT_ONCE

TEXT = page("integrating/odds")


@pytest.mark.thorough
def test_the_table_of_match_ups_is_fresh():
    assert fresh_page() == PAGE.read_text(encoding="utf-8"), "run: python -m tests.docs.match_ups"


def test_the_example_runs_as_shown():
    example = doctest.DocTestParser().get_doctest(TEXT.replace("```", "\n"), {}, "odds.md", None, 0)
    results = doctest.DocTestRunner().run(example)
    assert results.attempted > 0
    assert results.failed == 0


@pytest.mark.parametrize("name", tussle.odds.__all__)
def test_each_public_name_is_described(name):
    assert f"`{name}" in TEXT


def test_each_limit_is_stated():
    stated = section(TEXT, "Limits")
    figures = [value for name, value in vars(limits).items() if name.isupper() and isinstance(value, int)]
    assert [figure for figure in [*figures, *AT_ONCE.values()] if f" {figure:,} " not in stated] == []

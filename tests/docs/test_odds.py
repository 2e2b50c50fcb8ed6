import doctest

import pytest

import tussle.odds
from tests.docs.match_ups import PAGE, fresh_page
from tussle.odds import limits

TEXT = PAGE.read_text(encoding="utf-8")


def test_the_table_of_match_ups_is_fresh():
    assert fresh_page() == TEXT, "run: python -m tests.docs.match_ups"


def test_the_example_runs_as_shown():
    example = doctest.DocTestParser().get_doctest(TEXT.replace("```", "\n"), {}, PAGE.name, None, 0)
    results = doctest.DocTestRunner().run(example)
    assert results.attempted > 0
    assert results.failed == 0


@pytest.mark.parametrize("name", tussle.odds.__all__)
def test_each_public_name_is_described(name):
    assert f"`{name}" in TEXT


def test_each_limit_is_stated():
    section = TEXT.partition("## Limits")[2].partition("\n## ")[0]
    figures = [value for name, value in vars(limits).items() if name.isupper() and isinstance(value, int)]
    assert [figure for figure in [*figures, *limits.AT_ONCE.values()] if f" {figure:,} " not in section] == []

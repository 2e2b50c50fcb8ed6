import pytest

from tests.presentation.cards.fights import BROM, Fight
from tests.presentation.cards.gallery import OGRE, page

pytestmark = pytest.mark.browser


@pytest.fixture
def tab(browser):
    reply = Fight(BROM | {"name": "W" * 120}, OGRE).act("grab", "brom", "ogre", "ogre attack 1, brom attack 20")
    with browser.new_context() as context:
        opened = context.new_page()
        opened.set_content(page(reply["cards"], "light"))
        yield opened


def test_nothing_overflows_the_chat_even_unfolded_with_a_long_name(tab):
    tab.eval_on_selector_all("details", "all => all.forEach(each => each.open = true)")
    assert tab.eval_on_selector_all(".tussle-card", "all => all.map(one => one.scrollWidth - one.clientWidth)") == [
        0,
        0,
    ]


def test_a_row_goes_when_its_buttons_are_hidden(tab):
    rows = tab.locator(".tussle-public .tussle-moves:visible")
    assert rows.count() == 2
    tab.eval_on_selector_all("[data-tussle-actor=ogre]", "all => all.forEach(each => each.hidden = true)")
    assert rows.count() == 1

"""docs/integrating/webhooks.md says what the code does."""

import json
import re

from tests.docs.pages import page
from tussle.rules.events import EVENT_TYPES
from tussle.store.webhooks import Webhook
from tussle.webhooks.filters import read_pattern, wanted_types

PAGE = page("integrating/webhooks")


def test_the_pages_filters_are_accepted():
    patterns = [each for given in re.findall(r'`(\[".*"\])`', PAGE) for each in json.loads(given)]
    assert patterns
    assert [read_pattern(each) for each in patterns] == patterns


def test_the_page_lists_the_events_that_a_chat_does_not_get():
    listed = set(re.findall(r"`(.+?)`", PAGE.partition("minor ones:")[2].partition("\n\n")[0]))
    assert listed == EVENT_TYPES.keys() - wanted_types(Webhook("id", "discord", "public", "[]"))

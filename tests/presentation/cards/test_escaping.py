"""Whatever users type stays text."""

import re

import pytest

from tests.presentation.cards.fights import Fight, Page
from tussle.presentation.escaping import element
from tussle.presentation.wording import offer_label, sentence

# A subset of what Foundry's sanitiser keeps (ALLOWED_HTML_TAGS and ALLOWED_HTML_ATTRIBUTES).
TAGS = {"div", "p", "span", "b", "i", "strong", "small", "details", "summary", "dl", "dt", "dd", "button"}
ATTRIBUTES = re.compile("class|title|style|type|open|aria-hidden|data-tussle-[a-z]+")
LIVE = re.compile(r"\[\[|[@&]\w+\[|https?://")
CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e\u2028]")
AWKWARD = [
    "<img src=x onerror=alert(1)>",
    "' onclick='x\" onblur=\"y",
    "[[/r 1d20]] @UUID[Actor.x]{y} &Reference[prone] https://example.com",
    "&#91;&#91;1d6]] &lt;u&gt;",
    "{0} {actor.__class__} {",
    "\x1b[31mred\x01\x02\nline\u202e",
]


def fight_with(text):
    weapon = {"name": text, "kind": "natural"}
    one = {"id": text, "name": text, "side": text, "weapon": weapon, "touch_attack": {"name": text}}
    ghost = {"id": "ghost", "incorporeal": True}
    table = {"label": text, "rows": [{"from": 1, "outcome": "fumbled", "text": f"{text} {{target}}"}]}
    fight = Fight(one | {"assumed": ["weapon", "side", "name"]}, {"id": "b"}, ghost, tables={"own": table})
    yield fight.act("attack", text, "b", modifier=99)
    yield fight.act("maneuver", text, "b", maneuver="own", modifier=99)
    yield fight.act("snare", text, "b", binding="1d4", name=text, attack_roll=False)
    yield fight.act("grab", "b", "ghost", item=text, modifier=99)
    yield fight.act("grab", text, "b", modifier=99)
    yield fight.act("end_round")
    yield fight.act("adjust", target=text, add=["unconscious"])
    yield fight.act("end_round")
    yield fight.act("attack", "b", text, weapon=weapon, modifier=99)


@pytest.mark.parametrize("text", AWKWARD)
def test_no_text_becomes_markup_or_a_live_link(text):
    for written in [each for reply in fight_with(text) for each in reply["cards"]]:
        page = Page(written)
        assert {tag for tag, _ in page.elements} <= TAGS
        assert all(ATTRIBUTES.fullmatch(name) for _, attributes in page.elements for name in attributes)
        assert not LIVE.search(page.text + written["html"])
        assert not CONTROLS.search(written["text"] + written["html"])


@pytest.mark.parametrize("text", AWKWARD[:-1])
def test_a_name_reads_as_it_was_typed_and_an_id_comes_back_unchanged(text):
    written = next(fight_with(text))["cards"][1]
    page = Page(written)
    assert f"{text} hits b" in page.text.replace("\u2060", "")
    assert f"{text} hits b" in written["text"]
    assert text in [each.get("data-tussle-actor") for each in page.buttons]
    assert {"type": "grab", "actor": text, "target": "b"} in page.hooks("action")


@pytest.mark.parametrize("text", AWKWARD)
def test_notes_and_questions_are_inert_even_if_taken_for_html(text):
    replies = list(fight_with(text))
    tokens = [token for reply in replies for token in reply["tokens"].values()]
    notes = [note for token in tokens for note in (*token["notes"].values(), token["stuck"]) if note]
    notes.append(Page(replies[-1]["cards"][1]).button("Coup de grace")["data-tussle-confirm"])
    for note in notes:
        assert Page({"html": note}).text == note
        assert not LIVE.search(note)
        assert not CONTROLS.search(note)


def test_sentences_and_labels_are_one_printable_line():
    text = AWKWARD[-1]
    assert all(sentence(each, reply["tokens"]).isprintable() for reply in fight_with(text) for each in reply["events"])
    assert offer_label({"type": "maneuver", "target": text, "maneuver": "own"}, str, {"own": text}).isprintable()


def test_an_element_escapes_text_and_attributes_but_not_other_elements():
    inner = element("i", attributes={"open": True, "hidden": False, "class": ""})
    written = element("p", inner, str(inner), attributes={"title": "'><"})
    assert written == "<p title='&#39;&#62;&#60;'><i open></i>&lt;i open&gt;&lt;/i&gt;</p>"

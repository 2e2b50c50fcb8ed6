"""The manual's pages on the rules, the tables and the library say what the code does."""

import json
import re
from dataclasses import MISSING, fields
from pathlib import Path

import pytest

import tussle.rules
from tests.rules.bout import KNIFE, Bout
from tussle.rules import STATUSES, read_table
from tussle.rules.actions import ACTIONS
from tussle.rules.binding.presets import SNARE_PRESETS
from tussle.rules.errors import REFUSALS
from tussle.rules.maneuvers.table import EFFECT_FIELDS, WHENS, Table
from tussle.rules.options import CATALOGUE

DOCS = Path(__file__).parents[2] / "docs"
PAGES = {name: next(DOCS.glob(f"*/{name}.md")).read_text(encoding="utf-8") for name in ("rules", "tables", "library")}


def rows(page, heading):
    """The table rows under a heading, by the name in code type that opens each."""
    section = PAGES[page].split(f"# {heading}\n")[1].split("\n#")[0]
    found = re.findall(r"^\| `(\w+)[^|]*\|(.*)\|$", section, re.MULTILINE)
    return {name: [cell.strip() for cell in cells.split("|")] for name, cells in found}


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", PAGES[page], re.DOTALL)


def test_every_rule_has_its_heading():
    numbers = [f"{letter}{n}" for letter, last in [("C", 8), ("B", 22), ("M", 9)] for n in range(1, last + 1)]
    assert re.findall(r"^### ([CBM]\d+) ", PAGES["rules"], re.MULTILINE) == numbers


def test_every_option_is_listed_with_its_default_and_its_other_values():
    listed = rows("rules", "Options")
    assert listed.keys() == CATALOGUE.keys()
    for name, option in CATALOGUE.items():
        default, _, others = listed[name]
        assert default == "`{}`".format(json.dumps(option["default"]).strip('"'))
        assert all(f"`{choice}`" in default + others for choice in option.get("choices", ()))
        assert "min" not in option or f"from {option['min']} to {option['max']}" in others


def test_every_refusal_and_status_is_listed_in_order():
    assert [*rows("rules", "Refusals")] == [*REFUSALS]
    assert [*rows("rules", "Statuses")] == [*STATUSES]


def test_the_snare_presets_are_listed_with_their_numbers():
    assert rows("rules", "B20 Snares") == {
        name: [kind.binding, "yes" if kind.attack_roll else "no", str(kind.armor_class)]
        for name, kind in SNARE_PRESETS.items()
    }


@pytest.mark.parametrize("page", PAGES)
def test_links_among_these_pages_lead_to_headings(page):
    for other, anchor in re.findall(r"\]\((?:(rules|tables|library)\.md)?#([\w-]+)\)", PAGES[page]):
        headings = re.findall(r"^#+ (.*)", PAGES[other or page], re.MULTILINE)
        assert anchor in {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_field_effect_and_test_of_a_table_is_listed():
    assert {field.name for field in fields(Table)} - rows("tables", "The form").keys() == {"name", "needs_weapon"}
    assert rows("tables", "Effects").keys() == {"do", "when", *EFFECT_FIELDS, *WHENS}


@pytest.mark.parametrize(
    ("dice", "outcome", "damage", "shown"),
    [
        ("effect 1", "failed", {}, set()),
        ("effect 4 damage 3", "succeeded", {"gnoll": 3}, set()),
        ("effect 6", "succeeded", {}, {"unconscious", "prone"}),
    ],
)
def test_the_headbutt_works_as_a_maneuver(dice, outcome, damage, shown):
    bout = Bout({"headbutt": read_table("headbutt", json.loads(blocks("tables", "json")[0]))})
    bout.set("ada", strength=13)
    assert bout.do("maneuver", "ada", "gnoll", f"ada attack 10 {dice}", maneuver="headbutt") == outcome
    assert (bout.damage, bout.shows("gnoll"), bout.interrupted) == (damage, shown, {"gnoll"})
    assert bout.maneuver("headbutt", "bo", "hag", 1) == "fumbled"
    assert bout.damage == {"bo": 1}


@pytest.mark.parametrize(
    ("dexterity", "face", "shown"), [(11, 2, set()), (10, 3, set()), (11, 3, {"disarmed"}), (10, 4, {"prone"})]
)
def test_the_whip_works_on_a_weapon(dexterity, face, shown):
    _, table, weapon = map(json.loads, blocks("tables", "json"))
    bout = Bout({"whip": read_table("whip", table)})
    bout.set("ada", weapon=weapon, dexterity=dexterity)
    bout.set("gnoll", weapon=KNIFE)
    bout.do("attack", "ada", "gnoll", f"ada attack 10 damage {face}")
    assert (bout.shows("gnoll"), bout.damage) == (shown, {"gnoll": face})


@pytest.mark.parametrize("name", tussle.rules.__all__)
def test_every_public_name_is_documented(name):
    assert re.search(rf"`{name}[`(]", PAGES["library"])


def test_every_action_is_listed_with_its_fields():
    def names(kind, required):
        return ", ".join(field.name for field in fields(kind) if (field.default is MISSING) == required)

    assert rows("library", "Actions") == {
        kind.__name__: [names(kind, True), names(kind, False)] for kind in ACTIONS.values()
    }


def test_every_documented_member_exists():
    bout = Bout()
    for heading, instance in [("Resolution", bout.last), ("Position", bout.position)]:
        members = rows("library", heading)
        assert members
        assert [member for member in members if not hasattr(instance, member)] == []


def test_the_librarys_examples_print_what_the_page_shows(capsys):
    for example, output in zip(blocks("library", "python"), blocks("library", "text"), strict=True):
        exec(example, {})
        assert capsys.readouterr().out == output

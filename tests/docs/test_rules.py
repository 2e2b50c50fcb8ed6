"""The manual's pages on the rules, the tables and the library say what the code does."""

import json
import re
from dataclasses import fields

import pytest

import tussle.rules
from tests.docs.pages import blocks, page, rows, rows_by_name, section
from tests.rules.bout import KNIFE, Bout
from tussle.rules import STATUSES, read_table
from tussle.rules.actions import ACTIONS
from tussle.rules.binding.presets import SNARE_PRESETS
from tussle.rules.binding.seizing import SEIZING_PRESETS
from tussle.rules.maneuvers.table import EFFECT_FIELDS, WHENS, Table
from tussle.rules.options import CATALOGUE
from tussle.rules.refusals import REFUSALS

RULES, TABLES, LIBRARY = page("playing/rules"), page("playing/tables"), page("integrating/library")
ADDITIONS = page("playing/additions")


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("B3 Counter-attacks", "standing choice"),
        ("M3 Pin and bearhug", "until the end of this round"),
        ("M7 Disarm", "normal effect"),
    ],
)
def test_a_departure_from_the_posts_is_marked_as_a_ruling(rule, words):
    rulings = [paragraph.partition("**Ruling:**")[2] for paragraph in section(RULES, rule).split("\n\n")]

    assert any(words in " ".join(ruling.split()) for ruling in rulings)


def as_name(label):
    return re.sub("[ -]", "_", label.lower())


def test_every_rule_has_its_heading():
    numbers = [f"{letter}{n}" for letter, last in [("C", 8), ("B", 22), ("M", 9)] for n in range(1, last + 1)]
    assert re.findall(r"^### ([CBM]\d+) ", RULES, re.MULTILINE) == numbers


def test_every_option_is_listed_with_its_label_its_default_and_its_other_values():
    listed = {name.strip("`"): (label, *cells) for label, name, *cells in rows(section(RULES, "Options"))}
    assert listed.keys() == CATALOGUE.keys()
    for name, option in CATALOGUE.items():
        label, default, _, others = listed[name]
        assert label == option["label"]
        assert default == "`{}`".format(json.dumps(option["default"]).strip('"'))
        assert all(f"`{choice}`" in default + others for choice in option.get("choices", ()))
        assert "min" not in option or f"from {option['min']} to {option['max']}" in others


def test_each_option_that_a_rule_mentions_exists():
    mentioned = set(re.findall(r"option:? \*(.+?)\*", RULES + ADDITIONS))
    assert mentioned == {label for label, _, _, rule, _ in rows(section(RULES, "Options")) if rule}


def test_every_refusal_and_status_is_listed_in_order():
    listed = [*rows_by_name(page("integrating/refusals"))]
    assert (listed[:8], set(listed)) == ([*REFUSALS][:8], REFUSALS.keys())
    assert [as_name(label) for label, *_ in rows(section(RULES, "Statuses"))] == [*STATUSES]


def test_the_snare_presets_are_listed_with_their_numbers():
    assert {as_name(label): cells for label, *cells in rows(section(RULES, "B20 Snares"))} == {
        name: [kind.binding, "yes" if kind.attack_roll else "no", str(kind.armor_class)]
        for name, kind in SNARE_PRESETS.items()
    }


def test_the_seizing_presets_are_listed_with_their_numbers():
    listed = {name: cells[1:] for name, cells in rows_by_name(section(ADDITIONS, "X1 Seizing")).items()}
    for name, (attack, _) in SEIZING_PRESETS.items():
        numbers = [attack.binding or "its own dice", attack.limbs, attack.sever or "", attack.margin]
        assert listed[name] == [*map(str, numbers), "yes" if attack.engulfs else "no"]


def test_every_field_effect_and_test_of_a_table_is_listed():
    listed = rows_by_name(section(TABLES, "What goes in a table"))
    assert {field.name for field in fields(Table)} - listed.keys() == {"name", "needs_weapon"}
    assert rows_by_name(section(TABLES, "Effects")).keys() == {*EFFECT_FIELDS, *WHENS}


@pytest.mark.parametrize(
    ("dice", "outcome", "damage", "shown"),
    [
        ("effect 1", "failed", {}, set()),
        ("effect 4 damage 3", "succeeded", {"gnoll": 3}, set()),
        ("effect 6", "succeeded", {}, {"unconscious", "prone"}),
    ],
)
def test_the_headbutt_works_as_a_maneuver(dice, outcome, damage, shown):
    bout = Bout({"headbutt": read_table("headbutt", json.loads(blocks(TABLES, "json")[0]))})
    bout.set("ada", strength=13)
    assert bout.do("maneuver", "ada", "gnoll", f"ada attack 10 {dice}", maneuver="headbutt") == outcome
    assert (bout.damage, bout.shows("gnoll"), bout.interrupted) == (damage, shown, {"gnoll"})
    assert bout.maneuver("headbutt", "bo", "hag", 1) == "fumbled"
    assert bout.damage == {"bo": 1}


@pytest.mark.parametrize(
    ("dexterity", "face", "shown"), [(11, 2, set()), (10, 3, set()), (11, 3, {"disarmed"}), (10, 4, {"prone"})]
)
def test_the_whip_works_on_a_weapon(dexterity, face, shown):
    _, table, weapon = map(json.loads, blocks(TABLES, "json"))
    bout = Bout({"whip": read_table("whip", table)})
    bout.set("ada", weapon=weapon, dexterity=dexterity)
    bout.set("gnoll", weapon=KNIFE)
    bout.do("attack", "ada", "gnoll", f"ada attack 10 damage {face}")
    assert (bout.shows("gnoll"), bout.damage) == (shown, {"gnoll": face})


@pytest.mark.parametrize("name", tussle.rules.__all__)
def test_every_public_name_is_documented(name):
    assert re.search(rf"`{name}[`(]", LIBRARY)


def test_every_action_is_listed_with_its_fields():
    def names(kind, required):
        return ", ".join(name for name in kind.record().fields if (name in kind.record().required) == required)

    assert rows_by_name(section(LIBRARY, "Actions")) == {
        kind.__name__: [names(kind, True), names(kind, False)] for kind in ACTIONS.values()
    }


def test_every_documented_member_exists():
    bout = Bout()
    for heading, instance in [("Resolution", bout.last), ("Position", bout.position)]:
        members = rows_by_name(section(LIBRARY, heading))
        assert members
        assert [member for member in members if not hasattr(instance, member)] == []


def test_the_librarys_examples_print_what_the_page_shows(capsys):
    for example, output in zip(blocks(LIBRARY, "python"), blocks(LIBRARY, "text"), strict=True):
        exec(example, {})
        assert capsys.readouterr().out == output

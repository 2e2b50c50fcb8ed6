import re
import textwrap

import pytest

from tests.readers.rosters.conftest import SETTINGS
from tests.readers.rosters.samples import SAMPLES, summaries
from tussle.readers.plurals import singular
from tussle.readers.rosters.roster import MOST_CHARACTERS, read_file, read_text

IMP = "Imp: AC 6 [13], HD 1 (4hp), Att 1 × knife (1d4), THAC0 19 [0]"
ONE_LINERS = {form: sample for form, sample in SAMPLES.items() if "\n" not in sample[0] and form != "no name"}
TYPED_OTHERWISE = {
    "Windows line ends": lambda text: text.replace("\n", "\r\n"),
    "old Mac line ends": lambda text: text.replace("\n", "\r"),
    "blank lines around it": lambda text: f"\n\n{text}\n\n",
    "indented, with spaces at the ends": lambda text: re.sub("(?m)^(.*)$", r"    \1  ", text),
    "doubled spaces": lambda text: text.replace(" ", "  "),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "typographic dashes": lambda text: re.sub("-(?=[0-9])", "–", text),
    "a plain x": lambda text: text.replace("×", "x"),
    "straight quotes": lambda text: text.replace("’", "'"),
    "bold labels": lambda text: re.sub(r"\b(AC|HD|THAC0|ML)\b", r"**\1**", text),
    "a Markdown fence": lambda text: f"```text\n{text}\n```",
    "a terminal's colours": lambda text: f"\x1b[32m{text}\x1b[0m",
    "HTML's entities": lambda text: text.replace("×", "&times;").replace("AC ", "AC&nbsp;"),
    "a quotation in Markdown": lambda text: re.sub("(?m)^", "> ", text),
}


def only(text):
    (entry,) = read_text(text, SETTINGS).entries
    return entry.fields


@pytest.mark.parametrize(("text", "creatures"), SAMPLES.values(), ids=SAMPLES)
def test_each_games_forms_are_read(text, creatures):
    assert summaries(text) == creatures


@pytest.mark.parametrize("retype", TYPED_OTHERWISE.values(), ids=TYPED_OTHERWISE)
def test_the_same_text_typed_another_way_gives_the_same_creatures(retype):
    assert [form for form, (text, creatures) in SAMPLES.items() if summaries(retype(text)) != creatures] == []


@pytest.mark.parametrize("width", [33, 40, 47, 60, 72])
def test_a_line_wrapped_at_any_width_gives_the_same_creatures(width):
    wrapped = {form: (summaries(textwrap.fill(text, width)), known) for form, (text, known) in ONE_LINERS.items()}
    assert {form: read for form, (read, known) in wrapped.items() if read != known} == {}


@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_blocks_of_every_form_can_follow_one_another(between):
    samples = [sample for form, sample in SAMPLES.items() if form != "no name"]
    read = summaries(between.join(text for text, _ in samples))
    assert read == [creature for _, creatures in samples for creature in creatures]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_file_of_stat_blocks_can_be_in_any_usual_encoding(encoding):
    text = SAMPLES["OSE, one line"][0]
    assert read_file(text.encode(encoding), "room.txt", SETTINGS).entries == read_text(text, SETTINGS).entries


def test_everything_that_cannot_be_read_is_named_and_the_rest_is_read():
    text = f"Ogre: HD 4, MV 90'\n{IMP}\n2 rats (hp 2, 3) squeak.\nAnts (600): AC 3, HD 1\nTroll: AC 4, ML 10"
    findings = read_text(text, SETTINGS)

    assert [entry.fields["name"] for entry in findings.entries] == ["Imp"]
    assert [(error.place, error.reason.partition(".")[0]) for error in findings.unread] == [
        ("line 1, Ogre", "It has no armour class"),
        ("line 3, rat", "It has no armour class"),
        ("line 4, Ant", "Give a count from 0 to 500"),
        ("line 5, Troll", "It has no Hit Dice or hit points"),
    ]


def test_prose_with_no_stat_block_says_so():
    (message,) = summaries("The room is empty, but for 3 barrels. A fall does 2d6 damage.")
    assert message.startswith("There is no stat block here")


def test_a_count_that_is_rolled_or_that_disagrees_with_the_hit_points_is_noted():
    assert read_text("2d4 Imps: AC 6, HD 1\n3 Rats: AC 7, HD 1, hp 2, 5", SETTINGS).notes == [
        'Imp: the number is "2d4", and one was read. Add the rest yourself.',
        "Rat: there are 3, but hit points for 2.",
    ]


def test_the_direction_of_armour_class_can_be_given():
    (entry,) = read_text("Slug: AC 7, HD 2", SETTINGS._replace(ac="ascending")).entries
    assert (entry.fields["armor_class"], "armor_class" in entry.fields["assumed"]) == (7, False)


def test_a_monster_gets_the_shared_guesses_from_its_attacks_and_the_text_after_it():
    fields = only("Cistern Python: AC 4 [15], HD 6, Att bite (1d6)\nConstriction: It squeezes for 2d6 damage a round.")

    assert (fields["seizing_attack"]["preset"], fields["seizing_attack"]["each_round"]) == ("constrict", "2d6")
    assert {"size", "attack_bonus", "breathes", "incorporeal", "seizing_attack"} <= set(fields["assumed"])


def test_a_printed_size_is_no_guess():
    fields = only("Imp: AC 6; HD 9; SZ S (3' tall)")
    assert (fields["size"], "size" in fields["assumed"]) == ("small", False)


@pytest.mark.parametrize(
    ("form", "scores"),
    [
        ("B/X, a character with a class and scores", {"strength": 13, "dexterity": 10, "damage_bonus": 0}),
        ("AD&D, a character of the second edition", {"strength": 17, "constitution": 15, "damage_bonus": 0}),
        ("Shadowdark, level 0", {"strength_modifier": -3, "damage_bonus": 0}),
    ],
)
def test_strength_is_read_and_is_not_added_to_printed_damage_again(form, scores):
    assert only(SAMPLES[form][0]).items() >= scores.items()


@pytest.mark.parametrize(
    "pair",
    "Wolves/Wolf, Harpies/Harpy, Zombies/Zombie, Leeches/Leech, Men-at-arms/Man-at-arms, Lizardmen/Lizardman, "
    "Shamans/Shaman, Horses/Horse, Oozes/Ooze, Octopuses/Octopus, Fungi/Fungus, Cyclops/Cyclops, Knives/Knife, "
    "Priests of Chaos/Priest of Chaos, Rats, Giant/Rat, Giant".replace(", Giant", ",Giant").split(", "),
)
def test_a_plural_name_becomes_singular(pair):
    plural, one = pair.split("/")
    assert (singular(plural), singular(one)) == (one, one)


def test_a_text_past_the_limit_is_refused():
    (message,) = summaries(IMP + " " * MOST_CHARACTERS)
    assert "at most 200,000 characters" in message

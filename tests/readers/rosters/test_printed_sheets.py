"""Spreadsheets that are typed as books print their monsters, and workbooks."""

import datetime
import io

import pytest
from openpyxl import Workbook

from tests.readers.rosters.conftest import SETTINGS
from tests.readers.rosters.samples import summaries
from tussle.readers.rosters.roster import read_file

SHEET = """Monster,No.,AC,HD,hp,Att,Dmg,THAC0,MV,Special
Gutterling,6,6 [13],1-1,3,1 x weapon,1d4 or by weapon -1,19 [0],60',
Cistern python,1,6 [13],5*,22,1 x bite,1d4 + constriction,15 [+4],90',constrict 2d4
Moss mauler,2,5 [14],5,"22, 25",2 claws/1 bite,1-6/1-6/2-8,15 [+4],120',hug 2d8
Bilge tick,2d6,7 [12],1*,4,1 x beak,1d3,19 [0],180',blood drain
Cave angler,1,0,10-12,50,1,5-20,10,30',
"""


def workbook(**sheets):
    book, saved = Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


def names(roster):
    return [each["name"] for each in roster.combatants]


def test_a_sheet_typed_as_a_book_prints_it_is_read_whole():
    assert summaries(SHEET) == [
        "Gutterling | 6 | 13 | 1 | 3 | +0 | 1d4",
        "Cistern python | 1 | 13 | 5 | 22 | +4 | 1d4",
        "Moss mauler | 2 | 14 | 5 | 22 25 | +4 | 2d4",
        "Bilge tick | 1 | 12 | 1 | 4 | +0 | 1d3",
        "Cave angler | 1 | 19 | 10? | 50 | +9 | 5d4",
    ]


def test_its_monsters_get_the_shared_guesses_and_a_rolled_count_gets_a_note(read):
    roster = read(SHEET)
    python = roster.combatants[6]

    assert python["seizing_attack"].items() >= {"preset": "constrict", "each_round": "2d4"}.items()
    assert {"size", "seizing_attack", "breathes", "incorporeal"} <= set(python["assumed"])
    assert 'roster.csv: Bilge tick: the number is "2d6", and one was read. Add the rest yourself.' in roster.notes


@pytest.mark.parametrize("heading", ["#", "No.", "Number", "No. App", "# Appearing", "NA", "Qty"])
def test_a_count_can_have_any_usual_heading(read, heading):
    assert names(read(f"Monster,{heading},No. of Attacks,AAC\nOrcs,2,3,13")) == ["Orc 1", "Orc 2"]


@pytest.mark.parametrize("name", ["Goblins (2)", "2 Goblins", "Goblin x2", "Goblin (2)", "Two Goblins", "2x Goblin"])
def test_a_count_can_be_part_of_the_name(read, name):
    assert names(read(f"Monster,HD\n{name},1")) == ["Goblin 1", "Goblin 2"]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("#,Monster,HD\n1,Orc,1\n2,Ogre,4\n3,Imp,1", ["Orc", "Ogre", "Imp"]),
        ("No.,Monster,Count\n7,Orc,1", ["Orc"]),
        ("Monster,HD\nGuard (2),1\nGuard (3),1", ["Guard (2)", "Guard (3)"]),
        ("Monster,Count,No. App\nOrc,1,2d4", ["Orc"]),
        ("Monster,No.\nOrc,1\nRat,varies", ["Orc", "Rat"]),
        ("Name,App\nBrom,14", ["Brom"]),
        ("Name,HD\nTwo Bears,1", ["Two Bears"]),
        ("Monster,HD\n5-headed hydra,5", ["5-headed hydra"]),
    ],
)
def test_other_numbers_are_not_counts(read, content, expected):
    assert names(read(content)) == expected


def test_a_missing_size_and_attack_bonus_are_guessed(read):
    kobold, worm = read("Monster,HD\nKobold,1/2\nPurple worm,15*").combatants
    (wizard,) = read("Name,Level\nZeb,12").combatants

    assert (kobold["size"], wizard["size"], worm["size"] in ("huge", "gigantic")) == ("small", "medium", True)
    assert kobold["attack_bonus"] < wizard["attack_bonus"] < worm["attack_bonus"]
    assert all({"size", "attack_bonus"} <= set(each["assumed"]) for each in (kobold, worm, wizard))


@pytest.mark.parametrize("cell", ["12 (15 with mage armor)", "12 (10)", "12 (m)"])
def test_round_brackets_hold_another_states_armour_class(read, cell):
    assert read(f"Monster,Armor Class\nHedge wizard,{cell}").stated[0]["armor_class"] == 12


def test_a_low_armour_class_with_nothing_else_to_go_by_is_guessed_to_be_descending(read):
    (ogre,) = read("Monster,AC\nOgre,5").combatants
    assert (ogre["descending_armor_class"], "armor_class" in ogre["assumed"]) == (5, True)


def test_an_attack_and_hit_points_can_be_inside_other_cells(read):
    (ogre,) = read("Monster,HD,Att\nOgre,4+1 (19hp),1 × club (1d10)").stated
    assert (ogre["hit_points"], ogre["weapon"]) == (19, {"name": "club", "kind": "large", "damage": "1d10"})


@pytest.mark.parametrize(
    ("cell", "dice"),
    [
        ("1/1-4", "1d4"),
        ("2 x 1d6, 1d10", "1d10"),
        ("1d3 x3 + paralysis", "1d3"),
        ("1d4 + 1 Str", "1d4"),
        ("1-10 each", "1d10"),
    ],
)
def test_damage_can_be_as_a_book_prints_it(read, cell, dice):
    assert read(f"Monster;Dmg\nBeast;{cell}").combatants[0]["weapon"] == {"kind": "natural", "damage": dice}


def test_a_number_to_hit_is_a_bonus_or_else_is_guessed_to_be_a_thac0(read):
    signed, bare = read("Monster,To hit\nOrc,+8\nOgre,15").combatants
    assert [(each["attack_bonus"], "attack_bonus" in each["assumed"]) for each in (signed, bare)] == [
        (8, False),
        (4, True),
    ]


def test_hit_points_that_are_not_a_number_do_not_stop_the_row(read):
    roster = read("Monster,HP\nOgre,4d8")
    assert "hit_points" not in roster.combatants[0]
    assert "It was not used" in roster.notes[0]


@pytest.mark.parametrize(
    ("cell", "attack"),
    [("swallows whole", {"preset": "swallow"}), ("hug 2d8", {"preset": "constrict", "each_round": "2d8"})],
)
def test_a_seizing_attack_can_be_stated_or_denied(read, cell, attack):
    stated, denied = read(f"Monster,Seizes\nToad,{cell}\nPython,no").stated
    assert (stated["seizing_attack"], denied["seizing_attack"]) == (attack, None)


def test_a_characters_bonus_includes_strength_unless_the_heading_says_base(read):
    whole, base = read("Name,Str,THAC0\nBrom,16,17"), read("Name,Str,Base THAC0\nBrom,16,17")

    assert (whole.stated[0]["thac0"], base.stated[0]["attack_bonus"]) == (17, 4)
    assert [any("include Strength, for Brom" in note for note in each.notes) for each in (whole, base)] == [True, False]


def test_every_bad_cell_is_named_at_once_and_the_other_rows_are_read():
    findings = read_file(b"Name,HD,Str\nAl,x,y\nBo,2,9\nCy,3,+1", "a.csv", SETTINGS)

    assert [error.place for error in findings.unread] == ["row 2, HD", "row 2, Str", "row 4, Str"]
    assert [entry.fields["name"] for entry in findings.entries] == ["Bo"]


def test_a_workbook_gives_the_same_as_its_csv(read):
    rows = [["The crypt"], [], ["Monster", "No.", "AAC", "HD"], ["Kobold", 3, 12.0, 0.5], ["Ogre", None, 14, "4+1"]]
    in_csv = read("Monster,No.,AAC,HD\nKobold,3,12,1/2\nOgre,,14,4+1")

    assert read(workbook(Crypt=rows), "crypt.xlsx").combatants == in_csv.combatants


def test_every_sheet_with_headings_is_read_and_a_date_is_named_with_its_sheet():
    foes = [["Monster", "HD"], ["Orc", 1], ["Kobold", datetime.date(2026, 1, 2)]]
    findings = read_file(workbook(Party=[["Name"], ["Brom"]], Foes=foes, Loot=[["Gold"]]), "a.xlsx", SETTINGS)

    assert [entry.fields["name"] for entry in findings.entries] == ["Brom", "Orc"]
    assert str(findings.unread[0]).startswith('Foes: row 3, HD: "2026-01-02" looks like a date')
    assert 'The sheet "Loot" has no heading "Name", and was not used.' in findings.notes


def test_a_workbook_that_was_cut_short_is_refused_with_advice(refusal):
    assert "Save As" in refusal(workbook(Crypt=[["Name"], ["Brom"]])[:900], "crypt.xlsx")

import pytest

CLEAN = "name,kind,hit_dice,strength,armor_class,fighter\nÉowyn,character,3,13,14,true\nKobold,monster,0.5,,12,false\n"
COMBATANTS = [
    {"id": "eowyn", "name": "Éowyn", "kind": "character", "hit_dice": 3, "strength": 13, "armor_class": 14}
    | {"fighter": True},
    {"id": "kobold", "name": "Kobold", "kind": "monster", "hit_dice": 0.5, "armor_class": 12, "fighter": False},
]
AS_SAVED = {
    "clean": CLEAN,
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace("0.5", "0,5"),
    "a sep line": "sep=;\r\n" + CLEAN.replace(",", ";"),
    "tabs in UTF-16": CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-le"),
    "big-endian UTF-16 with no mark": CLEAN.encode("utf-16-be"),
    "a byte-order mark": CLEAN.encode("utf-8-sig"),
    "Windows Western": CLEAN.encode("cp1252"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "decomposed accents": CLEAN.replace("É", "E\u0301"),
    "a title": "Monsters; friends; foes,,,,,\nName,,,,,\n,,,,,\n" + CLEAN,
    "empty rows and a total": CLEAN.replace("\n", "\n,,,,,\n\n") + "Total,,3.5,13,26,\n",
    "an empty first column": "".join(f",{line},\n" for line in CLEAN.splitlines()),
    "a repeated header and a remark": CLEAN.replace("Kobold", f"# Foes\n{CLEAN.splitlines()[0]}\nKobold"),
    "other headings and case": " NAME , Type ,HD,STR,AC (ascending),Fighter?\n"
    'Éowyn, PC, 3+1*, "13 (+1)",14.0,Yes\nKobold,Monster,½,—,12,N\n',
    "a Markdown fence": f"```csv\n{CLEAN}```\n",
    "a Markdown table": "|Name|Kind|HD|Str|AAC|Fighter|\n|--|--|--|--|--|--|\n"
    "|Éowyn|character|3|13|14|x|\n|Kobold|monster|1/2|-|12|0|\n",
    "text kept from the spreadsheet": CLEAN.replace("0.5", '="1/2"').replace(",3,", ",'3-1,"),
}


@pytest.mark.parametrize("content", AS_SAVED.values(), ids=AS_SAVED)
def test_a_roster_as_people_really_save_it_gives_the_same_combatants(read, content):
    assert read(content).stated == COMBATANTS


@pytest.mark.parametrize(
    "date",
    ["2-Jan", "1-Mar", "Jan-02", "1/2/2026", "01/02", "3/1", "2026-03-01", "01.02.2026", "01. Feb", "3.1", "46024"],
)
def test_hit_dice_that_became_a_date_are_refused_with_the_cure(refusal, date):
    message = refusal(f"Name;HD\nKobold;{date}\n")
    assert message.startswith(f'roster.csv: row 2, HD: "{date}" looks like a date')
    assert "as Text" in message


@pytest.mark.parametrize(
    ("written", "number"), [("4d8+1", 4), ("9**", 9), ("1-1", 1), ("1½", 1.5), ("6+3* (30hp)", 6), ("0,25", 0.25)]
)
def test_hit_dice_are_read_as_books_print_them(read, written, number):
    assert read(f"Name;HD\nKobold;{written}\n").combatants[0]["hit_dice"] == number


@pytest.mark.parametrize(
    ("content", "field", "value"),
    [
        ("Name,AC\nOgre,5 [14]", "descending_armor_class", 5),
        ("Name,Armor Class,THAC0\nOgre,5,15", "descending_armor_class", 5),
        ("Name,Armour class\nOgre,9\nDragon,−1", "descending_armor_class", 9),
        ("Name,AC\nZombie,8\nKnight,18", "armor_class", 8),
        ("Name,DAC\nOgre,13", "descending_armor_class", 13),
    ],
)
def test_the_direction_of_armour_class_is_taken_from_what_the_file_shows(read, content, field, value):
    assert read(content).combatants[0][field] == value


@pytest.mark.parametrize("content", ["Name,AC\nOgre,5\nMan,10", "Name,AC\nA,2\nB,17", "Name,AC,THAC0\nOgre,14,15"])
def test_armour_class_that_could_run_either_way_needs_the_flag(read, refusal, content):
    assert "It needs: ac" in refusal(content)
    assert "armor_class" in read(content, ac="ascending").combatants[0]
    assert "descending_armor_class" in read(content, ac="descending").combatants[0]


def test_whatever_was_worked_out_or_passed_over_is_said(read):
    assert read("Name,AC,XP,#Strong\nZoë,3,9,yes".encode("cp1252")).notes == [
        'roster.csv: It was read as Windows Western text. If "Zoë" is wrong, save it as UTF-8.',
        "roster.csv: Not used: XP.",
        "roster.csv: AC was read as descending, since 3 is too low for an ascending AC.",
        'roster.csv: Nobody has a "kind", so all are characters and players see their numbers. '
        'Use "monster" to hide them.',
    ]


def test_another_encoding_can_be_named(read):
    assert read("Name\nОгр".encode("cp1251"), encoding="cp1251").stated == [{"id": "огр", "name": "Огр"}]


@pytest.mark.parametrize(
    ("cells", "weapon", "assumed"),
    [
        ("Dagger,1d4", {"name": "Dagger", "kind": "small", "damage": "1d4"}, None),
        ("Club (1d10 + 1),", {"name": "Club", "kind": "large", "damage": "1d10+1"}, None),
        ("Bite,2-8", {"name": "Bite", "kind": "natural", "damage": "2d4"}, None),
        ("Zweihänder,2-7", {"name": "Zweihänder", "kind": "large", "damage": "1d6+1"}, ["weapon"]),
        ("none,", None, None),
    ],
)
def test_a_weapons_kind_comes_from_its_name_and_a_guess_is_marked(read, cells, weapon, assumed):
    (combatant,) = read(f"Name,Weapon,Damage\nBrom,{cells}").combatants
    assert (combatant.get("weapon"), "weapon" in combatant["assumed"]) == (weapon, bool(assumed))


def test_a_heading_can_tell_the_kind_and_a_class_a_fighter(read):
    assert read("Monster,HD\nOgre,4").stated == [{"id": "ogre", "name": "Ogre", "kind": "monster", "hit_dice": 4}]
    assert read("Name,Class,Str\nBrom,Fighter,18/76").stated == [
        {"id": "brom", "name": "Brom", "fighter": True, "strength": 18}
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", 'No row has the heading "Name"'),
        ("Kind,HD\nmonster,4\nmonster,3", 'No row has the heading "Name"'),
        ("Name,HD\n", "no combatant"),
        ("Name,Strenght\nBrom,16", 'Did you mean "strength"'),
        ("Name,Str\nBrom,1.234", 'row 2, Str: "1.234" is not a whole number'),
        ("Name,Str\nBrom,+2", "is a modifier, and not a score"),
        ("Name,Damage\nBrom,+2", "is a bonus, and not dice"),
        ("Name,Str\nBrom,5000", "row 2: strength: Give a whole number from 0 to 1000"),
        ("Name,Str\n#REF!,3", "formula or error"),
        ("Name,HD\nHydra,lots", "not one number of Hit Dice"),
        ("Name,Size\nOgre,lrage", 'Did you mean "large"'),
        ("Name,Damage\nOgre,6-Jan", "looks like a date"),
        ("Name,AC\nOgre,5 [17]", "add up to 19"),
        ("Name,AAC,DAC\nOgre,14,6", "Send only one of them"),
        ("Name,Level,HD\nOgre,3,4", "another value says"),
        ("Name,HD\nBrom, the Bold,4", "row 2: There are more cells than headings"),
        ('Name,HD\n"Brom,4\nOgre,4\n', "never closed"),
        ("Name,HD\n,4", "row 2: It has no name"),
        ("Name,HD,Str\nBrom,4,16\nMonsters,,\nOgre,4,19", 'row 3: It has only "Monsters"'),
        ("Name,Brom,Ogre\nStr,16,19\nHD,4,4", "run down the side"),
        (b"PK\x03\x04workbook", "Save As"),
    ],
)
def test_a_roster_that_cannot_be_read_for_certain_gets_a_message_that_names_the_cause(refusal, content, cause):
    assert cause in refusal(content)

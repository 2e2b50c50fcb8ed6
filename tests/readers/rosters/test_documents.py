import json

import pytest

from tests.support.sheets import ose_monster

WEAPON = {"name": "Club", "kind": "large", "damage": "1d10", "attack_modifier": 1}
OGRE = {"name": "Ogre", "kind": "monster", "armor_class": 5, "weapon": WEAPON}
TOML_FIELDS = 'armor_class = 5\nweapon = {name = "Club", kind = "large", damage = "1d10", attack_modifier = 1}\n'
SHAPES = [
    ("list.json", json.dumps([OGRE])),
    ("one.json", json.dumps(OGRE).encode("utf-16")),
    ("request.json", json.dumps({"action": {"type": "setup"}, "combatants": [OGRE]})),
    ("by-name.json", json.dumps({"Ogre": OGRE})),
    ("notepad.json.txt", json.dumps([OGRE]).encode("utf-8-sig")),
    ("list.toml", f'title = "Crypt"\n[[combatants]]\nname = "Ogre"\nkind = "Monster"\n{TOML_FIELDS}'),
    ("by-kind.toml", f'name = "Crypt"\n[[monsters]]\nName = "Ogre"\n{TOML_FIELDS}'),
    ("by-name.txt", f"[monsters.Ogre]\n{TOML_FIELDS}"),
]


@pytest.mark.parametrize(("name", "content"), SHAPES, ids=[name for name, _ in SHAPES])
def test_json_and_toml_are_read_in_each_usual_shape(read, name, content):
    roster = read(content, name)
    assert (roster.stated, roster.notes) == ([{"id": "ogre", **OGRE}], [])


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.json", '[{"name": "Ogre",}]', "line 1"),
        ("a.json", '{"name": "Ogre", "name": "Orc"}', "given twice"),
        ("a.json", "[" * 100_000, "not JSON"),
        ("a.json", "[3]", "not a combatant"),
        ("a.json", '{"name": "Ogre", "strength": [1]}', "entry 1, strength: Give one value"),
        ("a.json", '{"name": "Ogre", "weapon": {"damge": "1d6"}}', "Did you mean"),
        ("a.json", '{"name": "Sword", "type": "weapon", "system": {}}', "is not an actor"),
        ("a.toml", "[Ogre]\nhd = 3+1", "not TOML"),
        ("a.toml", "[Ogre]\nhd = 2026-03-01", "looks like a date"),
        ("a.toml", "", "no combatant"),
    ],
)
def test_a_bad_document_names_the_cause(refusal, name, content, cause):
    assert cause in refusal(content, name)


@pytest.mark.parametrize("mark", [{"_stats": {"systemId": "ose"}}, {"flags": {"exportSource": {"system": "ose"}}}])
def test_an_exported_actor_is_read_by_the_system_that_it_names(read, mark):
    (lurker,) = read(json.dumps(ose_monster() | mark), "fvtt-Actor-mire-lurker.json").combatants
    assert (lurker["id"], lurker["armor_class"], lurker["hit_dice"]) == ("mire-lurker", 14, 3)
    assert "size" in lurker["assumed"]


def test_actors_that_name_no_system_need_the_flag(read, refusal):
    pack = "\n".join([json.dumps(ose_monster())] * 2)
    assert "It needs: system" in refusal(pack, "monsters.db")
    assert [each["id"] for each in read(pack, "monsters.db", system="ose").combatants] == [
        "mire-lurker-1",
        "mire-lurker-2",
    ]

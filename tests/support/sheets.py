"""Small actors in the shape of each game system, written for these tests from the systems' data models."""

from copy import deepcopy

from tussle.readers.systems import find_system, read_combatant

ALWAYS_GUESSED = {"size", "incorporeal", "breathes"}


def read(system, actor, mapping=None, **tussle):
    return read_combatant(find_system(system, mapping), {**actor, "tussle": tussle})


def guesses(combatant):
    """The guessed fields, without those that are guessed for every old-school monster."""
    scoreless = "strength" not in combatant and combatant["dexterity"] is None
    return set(combatant["assumed"]) - ALWAYS_GUESSED - ({"dexterity"} if scoreless else set())


def changed(document, changes):
    """A copy with values put at dotted paths under `system`."""
    document = deepcopy(document)
    for path, value in changes.items():
        *steps, last = f"system.{path}".split(".")
        holder = document
        for step in steps:
            holder = holder.setdefault(step, {})
        holder[last] = value
    return document


def item(name, type, fields=None, effects=()):
    return changed({"name": name, "type": type, "system": {}, "effects": list(effects)}, fields or {})


def effect(key, mode, value, **more):
    return {"name": key, "transfer": True, "changes": [{"key": key, "mode": mode, "value": value}], **more}


def maker(usual_name, type, disposition, usual_fields, usual_items=()):
    def make(fields=None, *, name=usual_name, items=usual_items, width=1, effects=()):
        token = {"name": name, "disposition": disposition, "width": width, "height": width, "displayName": 0}
        actor = {**item(name, type, usual_fields, effects), "items": list(items), "prototypeToken": token}
        return changed(actor, fields or {})

    return make


def scores(pattern, **values):
    return {pattern.format(key): value for key, value in values.items()}


def ose_weapon(name, damage, **fields):
    return item(name, "weapon", {"damage": damage, "bonus": 0, "melee": True, "equipped": False, **fields})


def ose_armor(type, descending, ascending, equipped=True):
    return item(type, "armor", {"type": type, "ac.value": descending, "aac.value": ascending, "equipped": equipped})


def weapon_5e(name, type, number, sides, attack=None, **fields):
    activities = {"a1": {"type": "attack", "attack": {"ability": "", **(attack or {})}}}
    damage = {"damage.base": {"number": number, "denomination": sides, "bonus": ""}}
    return item(name, "weapon", {"type.value": type, "equipped": True, "activities": activities, **damage, **fields})


def armor_5e(type, value, dex=None, effects=(), **fields):
    armor = {"type.value": type, "armor.value": value, "armor.dex": dex, "equipped": True}
    return item(type, "equipment", {**armor, **fields}, effects)


ose_monster = maker(
    "Mire Lurker",
    "monster",
    -1,
    {"hp": {"hd": "3d8+1", "value": 14, "max": 14}, "ac.value": 5, "aac.value": 14, "thac0": {"value": 16, "bba": 3}},
    [ose_weapon("Claw", "1d4"), ose_weapon("Bite", "1d8")],
)
ose_character = maker(
    "Brom",
    "character",
    1,
    {
        **scores("scores.{}.value", str=16, dex=13, con=11),
        "ac": {"value": 0, "mod": 0},
        "aac": {"value": 0, "mod": 0},
        "hp": {"value": 20, "max": 22},
        "thac0": {"value": 17, "bba": 2, "mod": {"melee": 0}},
        "details": {"level": 4, "class": "Fighter"},
    },
    [ose_armor("heavy", 5, 14), ose_armor("shield", 1, 1), ose_weapon("Sword", "1d8", equipped=True)],
)
basic_monster = maker(
    "Barrow Boar",
    "monster",
    -1,
    {
        "armorClass.value": 13,
        "attackBonus.value": 1,
        "hitPoints": {"value": None, "max": None},
        "hitDice": {"number": 3, "size": "d8", "mod": 0},
    },
    [item("Tusk", "weapon", {"damage.value": "2d4"})],
)
basic_character = maker(
    "Wren",
    "character",
    1,
    {
        **scores("abilities.{}.value", str=14, dex=9, con=12),
        "armorClass.value": 15,
        "attackBonus.value": 2,
        "level.value": 3,
        "hitPoints": {"value": 9, "max": 12},
        "class.value": "Fighter",
        "race.value": "Halfling",
    },
    [item("Mace", "weapon", {"damage.value": "1d8+1"})],
)
dcc_player = maker(
    "Odo",
    "Player",
    1,
    {
        **scores("abilities.{}.value", str=16, agl=13, sta=8),
        "attributes": {"ac": {"value": "3"}, "hp": {"value": 11, "max": "11"}},
        "config.computeAC": True,
        "details": {"attackBonus": "+2", "level": {"value": 3}, "sheetClass": "Cleric"},
    },
    [
        item("Scale", "armor", {"acBonus": "+4", "equipped": True}),
        item("Flail", "weapon", {"damage": "1d6+2", "damageWeapon": "1d6", "melee": True}),
    ],
)
dcc_npc = maker(
    "Pit Ape",
    "NPC",
    -1,
    {
        **scores("abilities.{}.value", str=10, agl=10, sta=10),
        "attributes": {"ac": {"value": 14}, "hp": {"value": 18, "max": 18}, "hitDice": {"value": "4d8"}},
    },
    [item("Slam", "weapon", {"toHit": "+5", "damage": "1d6+3"})],
)
wwn1_monster = maker(
    "Ash Hound",
    "monster",
    -1,
    {"ac.value": 0, "aac.value": 13, "thac0": {"value": 19, "bba": 3}, "hp": {"hd": "2d8", "value": 9, "max": 9}},
    [item("Bite", "weapon", {"damage": "1d6"})],
)
wwn2_monster = maker(
    "Ash Hound",
    "npc",
    -1,
    {"combat": {"ab": 3, "acManual": {"melee": 13}}, "skill": 1, "hd": "2d8", "hp": {"value": 9, "max": 9}},
    [item("Bite", "weapon", {"damage": "1d6"})],
)
WWN_SKILLS = [item("Punch", "skill", {"ownedLevel": 0}), item("Stab", "skill", {"ownedLevel": 1})]
wwn1_character = maker(
    "Isa",
    "character",
    1,
    {**scores("scores.{}.value", str=14, dex=18, con=9), "thac0.bba": 3, "details.level": 3, "warrior": True},
    [
        *WWN_SKILLS,
        item("Mail", "armor", {"aac.value": 14, "equipped": True}),
        item("Spear", "weapon", {"damage": "1d8", "skill": "stab", "score": "str", "equipped": True}),
    ],
)
wwn2_character = maker(
    "Isa",
    "pc",
    1,
    {**scores("abilities.{}.value", str=14, dex=18, con=9), "combat.abMod": 0, "details.level": 6},
    [*WWN_SKILLS, item("Partial Warrior", "classEdge", {"attackProgression": "partialWarrior"})],
)
npc_5e = maker(
    "Bog Brute",
    "npc",
    -1,
    {
        **scores("abilities.{}.value", str=18, dex=14, con=16, int=6, wis=12, cha=8),
        "attributes": {"ac": {"calc": "default"}, "hp": {"value": 51, "max": 51, "formula": "6d10 + 18"}},
        "details": {"cr": 5, "type": {"value": "giant"}},
        "traits": {"size": "lg", "ci": {"value": []}},
    },
    [weapon_5e("Greatclub", "simpleM", 2, 8)],
)
character_5e = maker(
    "Tamsin",
    "character",
    1,
    {
        **scores("abilities.{}.value", str=15, dex=16, con=14, int=10, wis=13, cha=18),
        "attributes": {"ac": {"calc": "default"}, "hp": {"value": 30, "max": None}},
        "traits.size": "med",
    },
    [item("Fighter", "class", {"identifier": "fighter", "levels": 3}), item("Rogue", "class", {"levels": 2})],
)
wizardry_character = maker(
    "Hild",
    "character",
    1,
    {
        **scores("abilities.{}.value", str=17, dex=10, con=13),
        "abilities.str.mod": 3,
        "modifiers": {"toHit": {"value": 2}, "damage": {"value": 1}},
        "class": "Fighter",
        "aac.value": 15,
        "ac.value": 4,
        "tHAACB": 1,
        "tHAC0": 18,
        "level.value": "3",
        "hp": {"value": 9, "max": 9},
    },
    [item("Axe", "weapon", {"damageFormula": "1d8", "modifier": "+1", "missile": False})],
)
wizardry_npc = maker(
    "Fen Stalker",
    "npc",
    -1,
    {"aac.value": 14, "ac.value": 5, "tHAACB": 4, "tHAC0": 15, "hd": "4+1", "hp": {"value": 0, "max": 0}},
)
shadowdark_player = maker(
    "Ketch",
    "Player",
    1,
    {
        **scores("abilities.{}.value", str=16, dex=12, con=10),
        "attributes": {"ac": {"value": 10}, "hp": {"value": 8, "max": 8}},
        "level.value": 2,
        "class": "Compendium.shadowdark.classes.Item.hO7KrvqDRH6kvftJ",
    },
    [item("Longsword", "Weapon", {"damage.oneHanded": "d8", "equipped": True, "type": "melee"})],
)
shadowdark_npc = maker(
    "Gloom Toad",
    "NPC",
    -1,
    {"abilities.str.mod": 2, "attributes": {"ac": {"value": 12}, "hp": {"value": 13, "max": 13}}, "level.value": 3},
    [item("Bite", "NPC Attack", {"bonuses": {"attackBonus": 3, "damageBonus": 1}, "damage.value": "1d6"})],
)
dolmenwood_adventurer = maker(
    "Pell",
    "Adventurer",
    1,
    {
        **scores("abilities.{}.score", strength=13, dexterity=16, constitution=9),
        "ac": 10,
        "attack": 1,
        "level": 2,
        "class": "fighter",
        "size": "medium",
        "hp": {"value": 7, "max": 7},
    },
    [item("Mossling", "Kindred", {"size": "small"})],
)
dolmenwood_creature = maker(
    "Peat Walker",
    "Creature",
    -1,
    {
        "ac": 13,
        "level": 4,
        "size": "large",
        "monsterType": "undead",
        "hp": {"value": 18, "max": 18},
        "attacks": [
            {"attackName": "Moan", "attackType": "save", "attackBonus": 0, "attackDamage": "3d6"},
            {"attackName": "Claw", "attackType": "attack", "attackBonus": 3, "attackDamage": "1d6+1"},
        ],
    },
)
hyperborea_character = maker(
    "Skarn",
    "character",
    1,
    {
        **scores("attributes.{}.value", str=17, dex=11, con=14),
        "attributes.str.atkMod": 1,
        "attributes.str.dmgMod": 2,
        "ac.value": 5,
        "fa": 3,
        "details": {"level": {"value": 3}, "class": "Fighter"},
        "hp": {"value": 20, "max": 20},
    },
)
hyperborea_npc = maker(
    "Snow Ape", "npc", -1, {"ac.value": 6, "fa": 4, "hd": "4d8+2", "size": "L", "hp": {"value": 20, "max": 20}}
)

SAMPLES = [
    *(("ose", make()) for make in (ose_monster, ose_character)),
    *(("basicfantasyrpg", make()) for make in (basic_monster, basic_character)),
    *(("dcc", make()) for make in (dcc_npc, dcc_player)),
    *(("wwn", make()) for make in (wwn1_monster, wwn2_monster, wwn1_character, wwn2_character)),
    *(("dnd5e", make()) for make in (npc_5e, character_5e)),
    ("dnd5e", npc_5e(items=[armor_5e("medium", 14, 2, [effect("system.attributes.ac.bonus", 2, "+1")])])),
    *(("swords-wizardry", make()) for make in (wizardry_npc, wizardry_character)),
    *(("shadowdark", make()) for make in (shadowdark_npc, shadowdark_player)),
    *(("dolmenwood", make()) for make in (dolmenwood_creature, dolmenwood_adventurer)),
    *(("hyp3e", make()) for make in (hyperborea_npc, hyperborea_character)),
    ("homebrew", ose_monster()),
]

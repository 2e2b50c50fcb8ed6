"""The manual's page on path mappings says what the code does."""

import json
import re

from tests.docs.pages import page
from tests.support.sheets import item, read
from tussle.readers.systems.mapping import MAPPING_FIELDS

MANUAL = page("integrating/actors")


def numbers(combatant):
    return combatant["armor_class"], combatant["attack_bonus"], combatant["hit_dice"]


def test_the_manuals_example_reads_characters_and_monsters():
    mapping = json.loads(re.search(r'```json\n(\{\n  "label".*?)```', MANUAL, re.DOTALL)[1])
    fields = {"stats.might": {"value": 15, "mod": 1}, "defence.value": 13, "attack": 2, "level": 3, "hd": "5+1"}
    actor = {**item("Mag", "hero", fields), "items": [item("Cutlass", "weapon", {"damage": "1d6"})]}
    hero, monster = read("caves", actor, mapping), read("caves", {**actor, "type": "npc"}, mapping)
    assert (numbers(hero), hero["strength"], hero["weapon"]["damage"]) == ((13, 3, 3), 15, "1d6")
    assert (numbers(monster), monster["kind"], "strength" in monster) == ((13, 2, 5), "monster", False)


def test_the_manual_names_every_field():
    assert [name for name in MAPPING_FIELDS if f"`{name}`" not in MANUAL] == []

"""`tussle load` with stat blocks, and `tussle bestiary`."""

import re

GOBLINS = "Goblins (2): AC 6 [13], HD 1-1 (3hp), Att 1 × spear (1d6), THAC0 19 [0]\n".encode()


def test_stat_blocks_are_loaded_from_standard_input_with_their_guesses_marked(tussle):
    assert re.search(r"Goblin 2 +monster +small\? +1 +3 .* 6 \[13\] +\+0 +spear", tussle("load -e a", answer=GOBLINS))


def test_loading_again_says_who_was_updated_and_add_brings_reinforcements(tussle):
    tussle("load - -e b", answer=GOBLINS)

    assert "Updated 2 who were there already: Goblin 1, Goblin 2" in tussle("load -e b", answer=GOBLINS)
    added = tussle("load -e b --add --json", answer=GOBLINS)["combatants"]
    assert [each["id"] for each in added] == ["goblin-3", "goblin-4"]


def test_all_that_cannot_be_read_is_named_and_the_rest_is_loaded_only_on_request(tussle):
    text = b"Ogre: HD 4, ML 9\n" + GOBLINS + b"Troll: AC 4, ML 10"

    assert re.search(r"line 1, Ogre.*\n.*line 3, Troll.*\n.*--partial", tussle("load -e c", status=1, answer=text))
    assert tussle("show -e c --json", status=1)["code"] == "unknown_encounter"
    assert re.search(r"Not read: .*Troll.*\nLoaded 2", tussle("load -e c --partial", answer=text))


def test_a_doubt_names_the_flag_that_settles_it(tussle):
    assert "--ac ascending" in tussle("load --check", status=1, answer="Name,AC\nOgre,5\nMan,10")


def test_creatures_and_parties_are_saved_listed_added_and_removed(tussle):
    assert "Saved 1." in tussle("bestiary save", answer=GOBLINS)
    assert "Saved Tuesday." in tussle("bestiary save --party Tuesday", answer="Name,Kind\nBrom,PC\nWren,PC")
    assert re.search(r"Tuesday +1 +Wren", tussle("bestiary list tue"))
    assert "d now has Goblin 1, Goblin 2, Brom, Wren." in tussle("bestiary add 2 goblins and tuesday -e d")

    tussle("bestiary remove goblin")
    assert [each["name"] for each in tussle("bestiary list --json")["entries"]] == ["Tuesday"]

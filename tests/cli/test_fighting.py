import json
import re
import subprocess
import sys

import pytest

from tests.support.service import Service, clean_environment, free_port, run_tussle, wait_until
from tests.support.sheets import ose_monster


def test_act_takes_its_words_as_one_line_in_the_latest_encounter(tussle, fight):
    printed = tussle("act brom grabs ogre -2 rolled 20")
    assert "Brom grabs Ogre." in printed
    assert "−2" in printed
    assert printed.endswith(f"{fight}, revision 2\n")
    assert tussle("undo --json")["undoes"] == 2


def test_a_mistyped_flag_is_not_taken_for_part_of_the_line(tussle, fight):
    assert "No such option" in tussle("act brom disarms ogre of axe --jsno", status=2)


def test_show_draws_meters_statuses_and_intents(tussle, fight):
    for line in ("brom grabs ogre rolled 20", "set ogre binding 10", "ogre escapes"):
        tussle(f"act {line}")
    assert re.search(r"Ogre +██████░░░░░░ 10/20 +grappling Brom +escape from Brom", tussle("show"))
    assert "Doppelganger (as Innkeeper)" in tussle("show")
    assert tussle("show --json")["tokens"]["ogre"]["binding"] == 10


def test_a_players_key_shows_neither_secret_names_nor_monsters_numbers(tussle, fight):
    link = tussle("key add player Brom --json")["link"]
    printed = "".join(tussle(f"{command} --url {link}") for command in ("act choke innkeeper", "show", "log"))
    assert re.search(r"Ogre +░+ free", printed)
    assert "oppelganger" not in printed


def test_log_marks_what_was_undone_and_can_keep_to_what_players_see(tussle, fight):
    for command in ("act brom trips doppelganger", "undo", "act brom secretly chokes ogre"):
        tussle(command)
    assert re.search(r"Revision 2, .*, undone\nTrip", tussle("log"))
    assert [json.loads(line)["revision"] for line in tussle("log -n 2 --json").splitlines()] == [3, 4]
    for public in (tussle("log --public"), tussle("log --public --json")):
        assert "Innkeeper" in public
        assert not re.search("oppelganger|Choke:", public)


def test_log_follows_through_a_pipe_as_things_happen(tussle, shared, fight, tmp_path):
    command = [sys.executable, "-m", "tussle", "log", "--follow", "--json", "--data-dir", tmp_path]
    variables, printed = clean_environment(TUSSLE_URL=shared.url, TUSSLE_KEY=shared.key), tmp_path / "printed"
    with printed.open("wb") as output, subprocess.Popen(command, env=variables, stdout=output) as follower:
        try:
            wait_until(lambda: printed.read_bytes().count(b"\n") == 1, 60)
            tussle("act end round")
            wait_until(lambda: printed.read_bytes().count(b"\n") == 2)
        finally:
            follower.kill()
    assert [json.loads(line)["revision"] for line in printed.read_bytes().splitlines()] == [1, 2]


def test_encounters_are_listed_latest_first_and_deleted_only_on_a_yes(tussle, fight):
    assert tussle("encounters").splitlines()[1].split()[:3] == [fight, "1", "3"]
    tussle(f"encounters --delete {fight}", status=1, answer="n\n")
    assert tussle(f"encounters --delete {fight} --yes --json") == {"deleted": fight}
    assert fight not in str(tussle("encounters --json"))


def test_a_foundry_scenes_uuid_finds_its_encounter(tussle, shared):
    shared.act("my-world.AbCdEfGh12345678", {"type": "setup"})
    shared.act("later", {"type": "setup"})
    assert tussle("show -e Scene.AbCdEfGh12345678 --json")["encounter"] == "my-world.AbCdEfGh12345678"


def test_load_shows_both_forms_of_armour_class_and_loading_again_updates(tussle, fight, tmp_path):
    (tmp_path / "more.csv").write_text("Name;DAC\nogre;2\n", encoding="utf-8")
    (tmp_path / "actor.json").write_text(json.dumps(ose_monster()), encoding="utf-8")
    assert "Nothing was loaded" in tussle(f"load more.csv -e {fight} --check")
    assert tussle("show --json")["revision"] == 1
    assert re.search(r"ogre .* 2 \[17\]", tussle(f"load more.csv actor.json --system ose -e {fight}"))
    stored = {each["id"]: each["armor_class"] for each in tussle("show --json")["combatants"]}
    assert stored == {"brom": 14, "ogre": 17, "innkeeper": 14, "mire-lurker": 14}


def test_one_bad_file_loads_nothing(tussle, fight):
    assert "absent.csv: It cannot be opened" in tussle("load roster.csv absent.csv -e other", status=1)
    assert tussle("show -e other --json", status=1)["code"] == "unknown_encounter"


@pytest.mark.parametrize("name", ["[bold red]Orc[/]:smile:", "Orc\x1b]0;owned\x07\x9b2J\u202e\r"])
def test_a_name_is_never_markup_or_a_terminal_escape(tussle, shared, name, tmp_path):
    encounter = f"{tmp_path.name}\x1b[2J"
    shared.act(encounter, {"type": "setup"}, combatants=[{"id": "a", "name": name}, {"id": "b"}])
    (tmp_path / "named.json").write_text(json.dumps({"name": name, name: 1}), encoding="utf-8")
    tussle(["key", "add", "viewer", "--name", name])
    commands = {"act a grabs b": 0, "show": 0, "log": 0, "key list": 0, "load named.json --check": 0, "act a hugs z": 1}
    for command, status in commands.items():
        printed = tussle(command, status)
        assert name.partition("\x1b")[0] in printed, command
        assert not re.search("[\x1b\x07\x9b\u202e\r]", printed + tussle("encounters")), command


def test_errors_have_a_code_in_json_and_a_cure_in_words(tussle, fight):
    assert tussle("act brom grabs ogr --json", status=1)["candidates"] == [{"id": "ogre", "name": "Ogre"}]
    assert "Is `tussle serve` running?" in tussle(f"show --url http://127.0.0.1:{free_port()}", status=1)
    assert tussle("show --json", status=1, TUSSLE_KEY=None)["code"] == "no_key"


def test_on_the_referees_computer_it_needs_no_set_up_even_in_an_ascii_terminal(data_dir, tmp_path):
    (tmp_path / "roster.csv").write_text("Name,Str\nÉowyn,12\n", encoding="utf-8")
    with Service(data_dir, key=None) as service:
        wait_until((data_dir / "pairing.json").exists)
        assert service.url in (data_dir / "pairing.json").read_text(encoding="utf-8")
        run_tussle("load", tmp_path / "roster.csv", "--data-dir", data_dir, check=True)
        shown = run_tussle("show", "--data-dir", data_dir, check=True, PYTHONIOENCODING="ascii").stdout
    assert re.search(r"fight: round 1\n.*\n.owyn +\.{12} 0/12", shown)

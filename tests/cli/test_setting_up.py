import json
import re

import requests

from tests.support.receiver import Receiver
from tests.support.service import wait_until


def test_a_players_key_is_made_by_name_with_a_hook_that_works_until_it_is_revoked(tussle, fight):
    hook = re.search(r"Incoming hook: (\S+)", tussle("key add player BROM --name Sam"))[1]
    assert re.search(r"Sam +player +brom", tussle("key list"))
    with requests.Session() as session:
        session.trust_env = False
        assert session.post(hook, data="grab ogre", timeout=30).json()["action"]["actor"] == "brom"
        tussle("key revoke sam")
        assert session.post(hook, data="grab ogre", timeout=30).status_code == 401


def test_a_key_can_be_for_someone_not_yet_in_an_encounter_but_not_for_a_typo(tussle, fight):
    assert tussle("key add player id:cora --json")["combatants"] == ["cora"]
    assert tussle("key add player bromm --json", status=1)["candidates"] == [{"id": "brom", "name": "Brom"}]


def test_a_name_that_two_keys_share_revokes_neither(tussle):
    ids = [tussle("key add viewer --name twin --json")["id"] for _ in range(2)]
    assert tussle("key revoke twin --json", status=1)["code"] == "ambiguous_name"
    assert set(ids) <= {each["id"] for each in tussle("key list --json")["keys"]}


def test_a_webhook_is_added_tested_changed_paused_and_removed(tussle, fight):
    with Receiver() as receiver:
        assert "whsec_" in tussle(f"webhook add {receiver.url} --name overlay --event pinned.started,throw.*")
        assert tussle("webhook test overlay --json")["delivered"]
        assert re.search(r"overlay .* json +public +pinned.started, throw.\* +on", tussle("webhook list"))
        assert tussle("webhook change overlay --event all --audience referee --json")["events"] == []
        assert [tussle(f"webhook {verb} overlay --json")["paused"] for verb in ("pause", "resume")] == [True, False]
        tussle("act end round")
        assert receiver.wait_for(2)[1].data["encounter"] == fight
    tussle("webhook remove overlay")
    assert tussle("webhook list --json") == {"webhooks": []}


def test_failed_deliveries_are_listed_and_replayed(tussle, fight):
    with Receiver(lambda _: 400) as receiver:
        tussle(f"webhook add {receiver.url} --name chat --format discord")
        tussle("act brom grabs ogre")
        wait_until(lambda: "given up" in tussle("webhook failures chat"))
        assert "Not delivered" in tussle("webhook test chat", status=1)
        receiver.answer = lambda _: 200
        assert tussle("webhook replay chat --json") == {"queued": 1}
        assert b"Brom" in receiver.wait_for(1)[0].body
    tussle("webhook remove chat")
    assert "throw.landed" in tussle("webhook events")


def test_options_change_for_the_campaign_or_for_one_encounter(tussle, fight):
    assert tussle("options clinch-lapses=No --json")["stated"] == {"clinch_lapses": False}
    assert re.search(r"really_large_gap +1 ", tussle(f"options really_large_gap=1 -e {fight}"))
    assert tussle("options clinch_lapses=default --json")["stated"] == {}
    assert re.search(r"really_large_gap +2 ", tussle("options"))
    assert 'Did you mean "clinch_lapses"' in tussle("options clinch_lapse=no", status=1)
    assert "NAME=VALUE" in tussle("options clinch_lapses", status=1)


def test_a_table_is_copied_stored_used_as_a_verb_and_removed(tussle, fight, tmp_path):
    copy = tussle("table show trip --json") | {"label": "Leg sweep"}
    (tmp_path / "Leg sweep.json").write_text(json.dumps(copy), encoding="utf-16")
    assert tussle("table add 'Leg sweep.json' --json")["name"] == "leg_sweep"
    assert re.search(r"\n2-4 +failed.*\n5\+ +succeeded", tussle("table show leg_sweep"))
    assert tussle("act brom leg-sweeps ogre --json")["action"]["maneuver"] == "leg_sweep"
    tussle("table remove leg_sweep")
    assert "leg_sweep" not in tussle("table list")


def test_a_table_can_be_toml_and_a_broken_file_names_its_line(tussle, tmp_path):
    (tmp_path / "shove.toml").write_text('[[rows]]\nfrom = 1\noutcome = "failed"\n', encoding="utf-8")
    assert tussle("table add shove.toml --json")["rows"] == [{"from": 1, "outcome": "failed"}]
    (tmp_path / "shove.toml").write_text("[[rows]]\nfrom = \n", encoding="utf-8")
    assert "line 2" in tussle("table add shove.toml", status=1)

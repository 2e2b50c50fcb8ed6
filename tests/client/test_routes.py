import re
from urllib.parse import urlsplit

import pytest
import requests

from tests.support.receiver import Receiver
from tests.support.sheets import ose_monster
from tussle import Client
from tussle.client import EncounterState, Reply, ServiceError, Token, TussleError

GRAB = {"type": "grab", "actor": "brom", "target": "ogre"}
FOR_OTHER_CALLERS = {("post", "/hook/{key}"), ("get", "/foundry/module.json"), ("get", "/foundry/tussle.zip")}


def use_the_fight(client, fight):
    assert client.odds(fight, GRAB)["outcomes"]["landed"] == pytest.approx(0.55)
    assert client.duel_odds(fight, "brom", "ogre", rounds=1)["method"] == "exact"
    assert client.pile_odds(fight, "ogre", joining=["brom"], trials=5)["trials"] == 5
    assert ("Grab Ogre", GRAB) in [(each["label"], each["action"]) for each in client.legal(fight, "brom", "ogre")]
    assert client.act(fight, "brom grabs ogre rolled 20")["outcome"] == "landed"
    assert client.undo(fight)["undoes"] == 2
    assert client.encounter(fight)["clinches"] == []
    assert [entry["undone"] for entry in client.log(fight)] == [False, True, False]
    assert client.log_entry(fight, 2)["action"] == GRAB
    assert client.changes("now")["changes"] == []
    client.import_encounter("copy", client.export_encounter(fight))
    assert [each["id"] for each in client.encounters()][:2] == ["copy", fight]
    client.show("copy")
    assert client.showing() == client.campaign()["players_see"] == "copy"
    client.follow_play()
    client.delete_encounter("copy")


def use_the_bestiary(client, fight):
    creatures = client.read_roster("Imp/Rats (2): AC 7 [12], HD 1")["creatures"]
    assert client.save_to_bestiary(creatures)["entries"] == client.bestiary("imp") == [client.bestiary_entry("Imp/Rat")]
    assert "imp-rat-3" in client.add(fight, creatures, saved={"rats": 1})["tokens"]
    client.delete_from_bestiary("Imp/Rat")


def use_the_campaign(client):
    assert (client.health()["status"], client.ready()["status"], client.me()["role"]) == ("ok", "ok", "referee")
    assert client.set_options(public_odds=True) == client.options()
    assert "prone" in [each["name"] for each in client.catalogue()["statuses"]]
    assert client.put_snare("glue", {"binding": "1d4"}) in client.snares()
    client.delete_snare("glue")
    assert {"net", "glue"} & {each["preset"] for each in client.snares()} == {"net"}
    assert "grab.landed" in [each["type"] for each in client.event_types()]
    assert client.put_table("sweep", client.table("trip")) in client.tables()
    client.delete_table("sweep")
    made = client.make_key("player", name="Sam", combatants=["brom"])
    assert client.list_keys()[-1]["combatants"] == ["brom"]
    client.revoke_key(made["id"])
    assert client.phone_links("http://127.0.0.1:8733/") == []
    assert client.bookmark("me", 0)["cursor"] == 0
    assert client.take_lease("me")["held"]
    client.give_up_lease("me")
    assert client.read_actor("ose", ose_monster())["combatant"]["armor_class"] == 14
    assert client.put_mapping("mine", client.system("shadowdark")["mapping"])["own_mapping"]
    client.delete_mapping("mine")


def use_webhooks(client):
    with Receiver() as receiver:
        hook = client.add_webhook(receiver.url, name="Overlay")["id"]
        assert client.test_webhook(hook)["delivered"]
    assert client.change_webhook(hook, paused=True) in client.webhooks()
    assert (client.webhook_failures(hook), client.replay_webhook(hook)["queued"]) == ([], 0)
    client.delete_webhook(hook)


def test_the_client_covers_every_route_in_the_openapi_document(shared, client, fight, monkeypatch):
    paths, sent, send = shared.request("GET", "/openapi.json").json()["paths"], [], requests.Session.send
    monkeypatch.setattr(
        requests.Session, "send", lambda self, request, **how: sent.append(request) or send(self, request, **how)
    )
    use_the_fight(client, fight)
    use_the_bestiary(client, fight)
    use_the_campaign(client)
    use_webhooks(client)

    def was_called(method, path):
        pattern = re.sub(r"\{\w+\}", "[^/]+", path)
        return any(each.method == method.upper() and re.fullmatch(pattern, urlsplit(each.url).path) for each in sent)

    routes = {(method, path) for path, item in paths.items() for method in item if method != "parameters"}
    assert {route for route in routes if not was_called(*route)} == FOR_OTHER_CALLERS


def test_the_typed_fields_are_those_that_the_service_sends(shared, client, fight):
    reply = client.act(fight, GRAB)
    with Client(shared.url, client.make_key("viewer")["key"]) as viewer:
        public = viewer.log_entry(fight, 2)
        samples = [(Reply, reply), (Reply, public), (Token, public["tokens"]["ogre"])]
        samples += [(EncounterState, viewer.encounter(fight)), (Token, reply["tokens"]["ogre"])]
    for shape, sample in samples:
        assert shape.__required_keys__ <= sample.keys()


def test_a_refusal_is_an_exception_with_the_code_and_the_problem(client, fight):
    with pytest.raises(ServiceError) as raised:
        client.act(fight, "brom grabs ogr")
    assert (raised.value.code, raised.value.status) == ("unknown_combatant", 422)
    assert raised.value.problem["candidates"] == [{"id": "ogre", "name": "Ogre"}]
    assert str(raised.value) == 'Nobody here is called "ogr". Did you mean Ogre?'


@pytest.mark.parametrize("encounter", ["", "..", "a/b"])
def test_an_id_that_would_reach_another_route_is_refused(client, encounter):
    with pytest.raises(TussleError, match="cannot be an id"):
        client.delete_encounter(encounter)


def test_the_log_is_read_past_its_first_page(client, fight):
    for _ in range(101):
        client.act(fight, {"type": "setup"})
    assert [entry["revision"] for entry in client.log(fight)] == list(range(1, 103))

import pytest

from tests.support.cast import END_ROUND, GRAB, PAIR, SETUP, UNDO

pytestmark = pytest.mark.both_databases


def keyed(key):
    return {"headers": {"Idempotency-Key": key}}


def test_a_repeat_with_the_same_idempotency_key_gets_the_first_reply(api):
    first = api.attempt("cave", GRAB, combatants=PAIR, **keyed("click"))
    api.act("cave", END_ROUND)
    again = api.attempt("cave", GRAB, combatants=PAIR, **keyed('"click"'))

    assert again.data == first.data
    assert api.get("/v1/changes")["cursor"] == 2


@pytest.mark.parametrize(("encounter", "action"), [("cave", END_ROUND), ("bridge", SETUP)])
def test_the_same_idempotency_key_with_another_request_is_refused(api, encounter, action):
    api.act("cave", SETUP, **keyed("click"))
    refused = api.attempt(encounter, action, **keyed("click"))

    assert (refused.status_code, refused.json["code"]) == (422, "idempotency_mismatch")


def test_a_refusal_does_not_use_up_its_idempotency_key(api):
    assert api.attempt("cave", GRAB, **keyed("click")).status_code == 422
    api.act("cave", SETUP, combatants=PAIR)
    assert api.act("cave", GRAB, **keyed("click"))["revision"] == 2


def test_a_once_mark_holds_whatever_the_body_until_it_is_undone(api):
    api.act("cave", END_ROUND, once="round 1")

    assert api.attempt("cave", GRAB, once="round 1").json["code"] == "already_done"
    assert api.act("bridge", END_ROUND, once="round 1")["revision"] == 1
    api.act("cave", UNDO)
    assert api.act("cave", END_ROUND, once="round 1")["round"] == 2


def test_if_revision_is_checked_before_the_rules(api):
    api.act("cave", END_ROUND, if_revision=0)
    stale = api.attempt("cave", END_ROUND | {"round": 7}, if_revision=0)

    assert (stale.status_code, stale.json["code"], stale.json["revision"]) == (409, "stale", 1)
    assert api.act("cave", END_ROUND, if_revision=1)["revision"] == 2


def test_a_deleted_encounter_starts_afresh_but_its_revision_carries_on(api):
    api.act("cave", END_ROUND, combatants=PAIR, once="round 1")

    assert api.request("DELETE", "/v1/encounters/cave").status_code == 204
    assert api.request("DELETE", "/v1/encounters/cave").status_code == 404
    assert api.attempt("cave", UNDO).json["code"] == "nothing_to_undo"
    anew = api.act("cave", END_ROUND, once="round 1", if_revision=0)
    assert (anew["revision"], anew["round"], anew["tokens"]) == (2, 2, {})


def test_a_players_mark_guards_their_own_action_and_uses_up_nobody_elses(api):
    api.act("cave", SETUP, combatants=PAIR)
    player, punch = api.make_key("player", "hilda"), GRAB | {"type": "attack", "weapon": {"kind": "punch"}}
    api.act("cave", punch, key=player, once="round 1")

    assert api.attempt("cave", punch, key=player, once="round 1").json["code"] == "already_done"
    assert api.act("cave", END_ROUND, once="round 1")["round"] == 2
    exported = api.get("/v1/encounters/cave/export")
    assert api.request("POST", "/v1/encounters/copy/import", json=exported).status_code == 201


@pytest.mark.parametrize(
    ("things", "body"), [("keys", {"role": "viewer"}), ("webhooks", {"url": "http://127.0.0.1:9/", "format": "json"})]
)
def test_making_a_key_or_a_webhook_heeds_the_idempotency_key(api, things, body):
    def make(mark, **more):
        return api.request("POST", f"/v1/{things}", json=body | more, headers={"Idempotency-Key": mark})

    first, again = make("one"), make("one")

    assert (again.status_code, again.json) == (201, first.json)
    assert len(api.get(f"/v1/{things}")[things]) == 1
    assert make("one", name="Other").json["code"] == "idempotency_mismatch"
    assert make("two").json["id"] != first.json["id"]
    api.request("DELETE", f"/v1/{things}/{first.json['id']}")
    secret = "key" if things == "keys" else "secret"
    assert make("one").json[secret] != first.json[secret]

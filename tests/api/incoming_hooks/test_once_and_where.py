import pytest

SCENE = "AbCdEfGh12345678"


@pytest.mark.both_databases
def test_with_no_id_the_hook_acts_in_the_encounter_that_changed_last(api, hook):
    assert hook("end round").json["encounter"] == "crypt"
    api.act("attic", {"type": "end_round"})
    assert hook("end round").json["encounter"] == "attic"
    api.request("DELETE", "/v1/encounters/attic")
    assert hook("end round").json["encounter"] == "crypt"


def test_with_no_encounter_at_all_it_says_how_to_start_one(api):
    problem = api.app.test_client().post(f"/hook/{api.key}", data="end round").json
    assert (problem["code"], "tussle load" in problem["detail"]) == ("unknown_encounter", True)


@pytest.mark.parametrize(
    "pasted", [f"world.{SCENE}", SCENE, f"Scene.{SCENE}", f"Scene.{SCENE}.Token.x", f"@UUID[Scene.{SCENE}]{{Crypt}}"]
)
def test_whatever_foundry_copies_of_a_scene_finds_its_encounter(api, hook, pasted):
    api.act(f"world.{SCENE}", {"type": "setup"})
    api.act("crypt", {"type": "end_round"})
    assert hook("end round", query={"encounter": pasted}).json["encounter"] == f"world.{SCENE}"


@pytest.mark.parametrize("mistyped", ["crpyt", f"Scene.{SCENE}"])
def test_a_mistyped_id_starts_no_encounter(hook, mistyped):
    assert hook("end round", query={"encounter": mistyped}).json["code"] == "unknown_encounter"


def test_a_repeated_idempotency_key_gets_the_first_reply(api, hook):
    first = hook("end round", query={"idempotency_key": "message-1"}).json
    assert hook(json={"line": "END ROUND", "idempotency_key": "message-1"}).json == first
    assert hook("end round", headers={"Idempotency-Key": "message-1"}).json == first
    assert hook("undo", query={"idempotency_key": "message-1"}).json["code"] == "idempotency_mismatch"
    assert api.get("/v1/encounters/crypt")["round"] == 2


def test_a_repeat_is_known_though_its_name_now_fits_another_and_the_latest_encounter_has_changed(api, hook):
    first = hook("remove ogre", query={"idempotency_key": "k"}).json
    api.act("attic", {"type": "end_round"})
    assert hook("remove ogre", query={"idempotency_key": "k"}).json == first
    assert "m2" in api.get("/v1/encounters/crypt")["tokens"]
    assert "m1" in api.get("/v1/encounters/attic")["tokens"]


def test_a_once_mark_works_from_the_url(hook):
    assert [hook("end round", query={"once": "round 1"}).status_code for _ in range(2)] == [200, 409]

import json

import pytest

GRAB = {"type": "grab", "actor": "brom", "target": "m1", "modifier": 2}
LINE = "Brom grabs “Ogre” +2"
FORM = "application/x-www-form-urlencoded"

SENT = {
    "plain text": {"data": LINE, "content_type": "text/plain"},
    "no content type": {"data": f"{LINE}\r\n"},
    "text that curl calls a form": {"data": LINE, "content_type": FORM},
    "text that is called JSON": {"data": '"Brom" grabs "Ogre" +2', "content_type": "application/json"},
    "Windows text": {"data": LINE.encode("cp1252")},
    "UTF-16": {"data": LINE.encode("utf-16")},
    "a form": {"data": {"line": LINE, "once": ""}},
    "a form that was never encoded": {"data": "line=brom grabs ogre +2", "content_type": FORM},
    "a multipart form": {"data": {"line": LINE}, "content_type": "multipart/form-data"},
    "a slash command": {"data": {"token": "x", "command": "/tussle", "text": LINE, "user_name": "sam"}},
    "a form of an action's fields": {"data": {**GRAB, "item": ""}},
    "the query alone": {"query": {"line": LINE}},
    "a JSON line": {"json": {"line": LINE}},
    "a JSON string": {"json": LINE},
    "a line as the action": {"json": {"action": LINE}},
    "a chat message": {"json": {"type": "message", "content": LINE, "author": {"id": 7}}},
    "an action request": {"json": {"action": GRAB}},
    "a bare action": {"json": GRAB},
    "a bare action with a mark": {"json": {**GRAB, "once": "first"}},
    "an action with names": {"json": {**GRAB, "actor": "BROM", "target": "ogre"}},
    "JSON that curl calls a form": {"data": json.dumps(GRAB), "content_type": FORM},
    "JSON with a byte-order mark": {"data": json.dumps(GRAB).encode("utf-8-sig")},
}


@pytest.mark.parametrize("sent", SENT.values(), ids=SENT)
def test_the_hook_takes_an_action_however_a_tool_sends_it(hook, sent):
    reply = hook(**sent).json
    assert (reply.get("action"), reply.get("encounter")) == (GRAB, "crypt"), reply


@pytest.mark.parametrize(
    ("sent", "code", "cause"),
    [
        ({}, "invalid_request", "Send one typed line"),
        ({"data": {"text": ""}}, "invalid_request", "The line is empty"),
        ({"data": '{"line": '}, "not_json", "not JSON"),
        ({"json": [GRAB]}, "invalid_request", "one action at a time"),
        ({"json": {"line": LINE, "action": GRAB}}, "invalid_request", "Send one typed line"),
        ({"json": {"line": LINE, "visibilty": "referee"}}, "invalid_request", 'Did you mean "visibility"'),
        ({"data": LINE, "query": {"encouter": "attic"}}, "invalid_request", 'Did you mean "encounter"'),
        ({"json": {"type": "garb"}}, "invalid_request", 'Did you mean "grab"'),
        ({"data": "x" * 5000}, "invalid_request", "1000 characters"),
        ({"data": b"\xff\xfe\x00\xd8\x00"}, "invalid_request", ""),
        ({"data": "x" * 2**21}, "too_large", "at most"),
        ({"data": "brom throws ogre"}, "not_wrestling", "Grab first"),
    ],
)
def test_a_bad_request_names_its_cause_and_changes_nothing(api, hook, sent, code, cause):
    problem = hook(**sent).json
    assert problem["code"] == code
    assert cause in problem["detail"]
    assert api.get("/v1/changes?after=now")["cursor"] == 2


def test_a_whole_request_can_start_an_encounter_by_line(hook):
    cast = [{"id": "a", "name": "Ann"}, {"id": "b", "name": "Bo"}]
    reply = hook(json={"encounter": "yard", "line": "ann grabs bo rolled 20", "combatants": cast}).json
    assert (reply["encounter"], reply["outcome"]) == ("yard", "landed")


def test_the_url_overrules_the_message(hook):
    sent = {"text": LINE, "visibility": "public", "encounter": "crypt"}
    reply = hook(json=sent, query={"visibility": "referee", "encounter": "attic"}).json
    assert (reply["visibility"], reply["encounter"]) == ("referee", "attic")


def test_the_reply_can_be_the_cards_text(hook):
    response = hook("brom grabs ogre rolled 20", query={"reply": "text"})
    assert response.mimetype == "text/plain"
    assert "Brom grabs Ogre." in response.text


@pytest.mark.parametrize("method", ["GET", "HEAD", "OPTIONS", "PUT"])
def test_only_a_post_acts(api, hook, method):
    response = hook(query={"line": "end round"}, method=method)
    assert response.status_code == (200 if method == "OPTIONS" else 405)
    assert api.get("/v1/encounters/crypt")["round"] == 1


def test_a_campaigns_own_table_is_a_verb(api, hook):
    api.request("PUT", "/v1/tables/sweep", json=api.get("/v1/tables/trip") | {"label": "Leg sweep"})
    assert hook("brom sweeps ogre").json["action"]["maneuver"] == "sweep"

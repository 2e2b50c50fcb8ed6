"""Random fights through HTTP and the store, held to what the library made of them."""

import secrets

from hypothesis import given

from tests.support.fights import fights
from tests.support.seeded import seeded
from tussle.api.schemas.replies import ReplySchema

REPLY = ReplySchema()


@given(fight=fights(40))
@seeded(25)
def test_the_service_agrees_with_the_library_and_its_log_reproduces_the_fight(api, fight):
    name = secrets.token_hex(4)
    path = f"/v1/encounters/{name}"
    api.act(name, {"type": "setup"})
    for step in fight:
        before = api.get(path) if step.error else None
        reply = api.attempt(name, **step.body).json
        if step.error:
            assert reply["code"] == step.error.code
            assert api.get(path) == before
        else:
            statuses = {who: token["statuses"] for who, token in reply["tokens"].items() if not token["left"]}
            assert (reply["outcome"], statuses) == (step.resolution.outcome, step.resolution.position.statuses())
            assert REPLY.validate(reply) == {}

    replayed = api.request("POST", f"{path}-again/import", json=api.get(f"{path}/export"))

    assert replayed.status_code == 201, replayed.text
    assert api.get(f"{path}-again")["tokens"] == api.get(path)["tokens"]

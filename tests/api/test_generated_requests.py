"""schemathesis against the OpenAPI document: no request gives a 500, and every reply has its documented form."""

import os
from contextlib import suppress

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis.errors import Unsatisfiable
from schemathesis.checks import not_a_server_error
from schemathesis.core.control import SkipTest
from schemathesis.specs.openapi.checks import content_type_conformance, response_schema_conformance

from tests.support.api import Api
from tests.support.cast import pin_the_gnoll
from tests.support.service import KEY
from tussle.store import open_store

# A made-up webhook would make the service call a made-up host. Its URLs are fuzzed in tests/webhooks, with no network.
LEFT_OUT = {"POST /v1/webhooks"}
SEEDED = settings(
    derandomize=True,
    deadline=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)
CHECKS = [not_a_server_error, content_type_conformance, response_schema_conformance]


@pytest.fixture(scope="module")
def document(tmp_path_factory):
    folder = tmp_path_factory.mktemp("generated")
    api = Api(open_store(folder), folder)
    pin_the_gnoll(api)
    yield schemathesis.openapi.from_wsgi("/openapi.json", api.app)
    api.store.close()


def aim_at_the_fight(case):
    """Made-up ids would stop nearly every request at the door, so about half are sent into a real fight."""
    places = case.path_parameters or {}
    if len(repr((case.body, places))) % 2 or case.method == "DELETE":
        return
    places.update({name: real for name, real in (("encounter_id", "cave"), ("key", KEY)) if name in places})
    for part in (case.body, case.body.get("action") if isinstance(case.body, dict) else None):
        if isinstance(part, dict):
            part.update({name: who for name, who in (("actor", "hilda"), ("target", "gnoll")) if name in part})


@pytest.mark.parametrize("mode", list(schemathesis.GenerationMode))
@pytest.mark.thorough
def test_no_generated_request_gives_a_fault(document, mode):
    examples = int(os.environ.get("TEST_EXAMPLES", 15))
    operations, tried = [each.ok() for each in document.get_all_operations()], set()
    for operation in operations:

        @given(case=operation.as_strategy(generation_mode=mode))
        @settings(SEEDED, max_examples=examples)
        def call(case):
            aim_at_the_fight(case)
            case.call_and_validate(headers={"Authorization": f"Bearer {KEY}"}, checks=CHECKS)
            tried.add(case.operation.label)

        if operation.label not in LEFT_OUT:
            with suppress(Unsatisfiable, SkipTest):  # A route that takes no input has no malformed request.
                call()

    assert tried >= {each.label for each in operations if each.body} - LEFT_OUT

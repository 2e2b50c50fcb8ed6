from tussle.api.routes.catalogue import CatalogueSchema
from tussle.rules import STATUSES
from tussle.rules.actions import ACTIONS


def test_the_catalogue_lists_every_status_and_action_as_its_schema_says(api):
    served = api.request("GET", "/v1/catalogue").json
    assert CatalogueSchema().validate(served) == {}
    assert [each["name"] for each in served["statuses"]] == list(STATUSES)
    actions = {each["type"]: each for each in served["actions"]}
    assert list(actions) == list(ACTIONS)
    assert (actions["grab"]["referee_only"], actions["end_round"]["referee_only"]) == (False, True)
    assert actions["recover"]["fields"] == ["actor", "condition", "target"]
    assert {"name": "cling", "verb": "clings to", "short_verb": "clings", "restraint": False} in served["links"]
    assert {"name": "pin", "label": "Pin", "icon": "limb-pinned", "fields": ["limb"]} in served["maneuvers"]

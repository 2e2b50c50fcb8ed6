"""The README's example works, and the reference pages list the real routes, fields, limits and formats."""

import dataclasses
import json
import os
import re
import shutil
import subprocess

import pytest

from tests.docs.pages import README, page, row, section
from tussle.api import body, rate_limits
from tussle.api.schemas import actions, replies
from tussle.api.schemas.generated import CombatantSchema
from tussle.cli.serve import serve
from tussle.fights import exporting
from tussle.problems import PROBLEMS
from tussle.rules import STATUSES, limits, stored
from tussle.rules.actions import ACTIONS
from tussle.rules.versions import RULES_VERSION
from tussle.settings import HOSTED_RATE_LIMIT
from tussle.store import bestiary, keys, maneuver_tables, mappings, schema


@pytest.mark.skipif(os.name == "nt" or not shutil.which("curl"), reason="the example needs a POSIX shell and curl")
def test_the_readmes_request_gives_what_the_readme_says(service):
    (example,) = re.findall(r"```sh\n(curl .*?)```", README.read_text(encoding="utf-8"), re.DOTALL)
    command, environment = example.replace("http://127.0.0.1:8733", service.url), {"KEY": service.key, "no_proxy": "*"}
    assert service.url in command

    said = subprocess.run(command, shell=True, env=os.environ | environment, capture_output=True, text=True).stdout

    promised = re.findall(r'`(".+?)`', README.read_text(encoding="utf-8"))
    assert [text for text in promised if text in said] == ['"outcome":"landed"', '"statuses":["grappling"]']
    assert [token["statuses"] for token in json.loads(said)["tokens"].values()] == [["grappling"]] * 2


def test_the_routes_in_the_manual_are_those_of_the_service(api):
    paths = api.get("/openapi.json")["paths"]
    served = {f"{method.upper()} {path}" for path, item in paths.items() for method in item if method != "parameters"}
    listed = set(re.findall(r"`((?:GET|POST|PUT|PATCH|DELETE) /[^`?]*)`", page("integrating/api")))

    assert {route for route in served ^ listed if " /web/" not in route} <= {"GET /", "GET /docs", "GET /openapi.json"}


@pytest.mark.parametrize("code", PROBLEMS)
def test_every_error_code_is_documented_under_its_status(code):
    assert re.search(rf"^\| {PROBLEMS[code][0]} \|.*`{code}`", page("integrating/api"), re.MULTILINE)


@pytest.mark.parametrize("kind", ACTIONS)
def test_every_field_of_every_action_is_documented(kind):
    documented = row(page("integrating/api"), f"`{kind}` |")

    assert [field.name for field in dataclasses.fields(ACTIONS[kind]) if f"`{field.name}`" not in documented] == []


def test_every_field_of_a_request_and_a_reply_is_documented():
    schemas = (actions.ActionRequestSchema, CombatantSchema, replies.ReplySchema, replies.TokenSchema)
    names = [*STATUSES, *(name for each in schemas for name in each().fields)]

    assert [name for name in names if f"`{name}`" not in page("integrating/api")] == []


def test_every_field_of_the_catalogue_and_of_an_offer_is_documented(api):
    api.act("crypt", {"type": "setup"}, combatants=[{"id": "brom"}, {"id": "orc"}])
    offers, catalogue = api.get("/v1/encounters/crypt/legal?actor=brom")["offers"], api.get("/v1/catalogue")
    entries = [entries[0] for entries in catalogue.values() if isinstance(entries, list)]
    text = section(page("integrating/api"), "Offers") + section(page("integrating/api"), "The catalogue")

    assert [name for each in (offers[0], catalogue, *entries) for name in each if f"`{name}`" not in text] == []


def test_every_setting_is_documented_with_its_variable():
    settings = [(flag.opts[0], flag.envvar) for flag in serve.params if flag.name != "open"]

    assert [name for pair in settings for name in pair if f"`{name}`" not in page("hosting/hosting")] == []


@pytest.mark.parametrize(
    ("what", "numbers"),
    [
        ("A request's body", [body.MOST_BYTES >> 20]),
        ("An import", [body.LARGEST_BODY >> 20]),
        ("Nesting", [body.MOST_DEPTH]),
        ("Lists and objects", [body.MOST_CONTAINERS]),
        ("A name", [limits.NAME_LENGTH]),
        ("A score", [limits.SCORE]),
        ("Binding", [limits.BINDING]),
        ("One roll", [limits.DICE, limits.DIE_SIDES]),
        ("Supplied rolls", [actions.MOST_SUPPLIED_ROLLS]),
        ("Combatants", [limits.COMBATANTS]),
        ("Snares", [limits.SNARES_ON_ONE]),
        ("A maneuver table", [limits.TABLE_ROWS, limits.ROW_EFFECTS]),
        ("In a campaign", [keys.MOST_KEYS, bestiary.MOST_ENTRIES, maneuver_tables.MOST_TABLES, mappings.MOST_MAPPINGS]),
        ("Requests for one key", [HOSTED_RATE_LIMIT]),
        ("Wrong keys", [rate_limits.FAILED_KEYS_A_MINUTE]),
    ],
)
def test_the_stated_limits_are_the_real_ones(what, numbers):
    assert [int(found) for found in re.findall(r"\d+", row(page("hosting/security"), what).replace(",", ""))] == numbers


@pytest.mark.parametrize(
    ("what", "version"),
    [
        ("A database", f"`{schema.REVISIONS[-1]}`"),
        ("An encounter's state", stored.FORMAT),
        ("An exported", exporting.FORMAT),
        ("The rules under", RULES_VERSION),
    ],
)
def test_the_stated_formats_are_the_real_ones(what, version):
    assert row(page("integrating/compatibility"), what).endswith(f"| {version} |")

"""The clients' types and the module's catalogue agree with the service."""

import runpy
from pathlib import Path
from types import NoneType, UnionType
from typing import get_args, get_origin, get_type_hints, is_typeddict

import pytest

from tussle.client import shapes

GENERATOR = Path(__file__).parents[1] / "service" / "generate.py"
SCHEMA_NAMES = {"Reply": "LogEntry", "EncounterState": "Encounter"}
JSON_TYPES = {str: "string", int: "integer", bool: "boolean", list: "array", dict: "object", NoneType: "null"}


@pytest.fixture
def schemas(api):
    return api.get("/openapi.json")["components"]["schemas"]


def test_the_generated_files_are_up_to_date(schemas):
    files = runpy.run_path(str(GENERATOR))["generated_files"](schemas)
    assert len(files) == 3
    for path, text in files.items():
        assert path.read_text(encoding="utf-8") == text, "Run `python service/generate.py`."


@pytest.mark.parametrize("shape", [shapes.Token, shapes.Card, shapes.Reply, shapes.EncounterState, shapes.Changes])
def test_the_python_clients_types_match_the_reply_schemas(schemas, shape):
    fields = schemas[SCHEMA_NAMES.get(shape.__name__, shape.__name__)]
    hints = get_type_hints(shape)
    assert {name: json_types(hint) for name, hint in hints.items()} == {
        name: declared_types(field) for name, field in fields["properties"].items()
    }
    # The client has one type for a reply and a log entry, so it requires only what a reply always has.
    assert shape.__required_keys__ == set((schemas["Reply"] if shape is shapes.Reply else fields)["required"])


def json_types(hint):
    if get_origin(hint) is UnionType:
        return {name for each in get_args(hint) for name in json_types(each)}
    return {"object" if is_typeddict(hint) else JSON_TYPES[get_origin(hint) or hint]}


def declared_types(field):
    if "anyOf" in field:
        return {name for each in field["anyOf"] for name in declared_types(each)}
    declared = field.get("type", "object")  # A reference to another schema has no type of its own.
    return set(declared) if isinstance(declared, list) else {declared}

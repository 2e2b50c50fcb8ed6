"""Dotted paths into JSON of any shape. Whatever is missing or of the wrong type reads as nothing."""

from collections.abc import Mapping
from typing import Any

Json = Mapping[str, Any]


def value_at(data: object, path: str) -> object:
    for step in path.split("."):
        if isinstance(data, list) and step.isdecimal() and int(step) < len(data):
            data = data[int(step)]
        else:
            data = as_object(data).get(step)
    return data


def as_object(value: object) -> Json:
    return value if isinstance(value, dict) else {}


def as_objects(value: object) -> list[Json]:
    """The objects in a list. Pack sources list bare ids instead, which are skipped."""
    return [entry for entry in value if isinstance(entry, dict)] if isinstance(value, list) else []


def as_text(value: object) -> str:
    return value.strip() if isinstance(value, str) else ""


def is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())

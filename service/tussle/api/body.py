"""Reading what a request carries, within limits: its JSON, its query, its path and its Idempotency-Key."""

import json
from typing import Any, NoReturn

from flask import request
from marshmallow import Schema
from werkzeug.exceptions import RequestEntityTooLarge

from tussle.api.errors import invalid
from tussle.problems import Problem
from tussle.rules.limits import NAME_LENGTH

MOST_BYTES = 2**20
LARGEST_BODY = 32 * 2**20  # The limit for an import, which is the highest.
MOST_DEPTH = 64
MOST_CONTAINERS = 32_768  # Lists and objects for each MiB allowed. They are the slow part of parsing.

_CONTAINERS = (dict, list)


def read_bytes(most_bytes: int = MOST_BYTES) -> bytes:
    request.max_content_length = most_bytes
    raw = request.get_data()
    if request.content_length is None and len(raw) >= most_bytes:  # A chunked body is cut off silently.
        raise RequestEntityTooLarge
    return raw


def read_json(most_bytes: int = MOST_BYTES) -> Any:
    """The body, whatever its Content-Type says. A byte-order mark and UTF-16, as Windows tools write, are fine."""
    raw = read_bytes(most_bytes)
    containers, most = _containers(raw, most_bytes)
    if containers > most:
        raise invalid([((), f"The body can hold at most {most} lists and objects, nested {MOST_DEPTH} levels deep.")])
    try:
        document = json.loads(raw, parse_constant=_refuse_constant)
    except RecursionError:
        raise _too_deep() from None
    except ValueError as error:
        raise Problem("not_json", f"The body is not JSON in UTF-8: {error}." if raw else "The body is empty.") from None
    if containers > MOST_DEPTH and _is_too_deep(document):
        raise _too_deep()
    return document


def share_of_limit(raw: bytes, most_bytes: int) -> float:
    """More than 1 if `read_json` would refuse this body for its size."""
    containers, most = _containers(raw, most_bytes)
    return max(len(raw) / most_bytes, containers / most)


def _containers(raw: bytes, most_bytes: int) -> tuple[int, int]:
    """How many lists and objects the body has at most, and how many it may have."""
    return raw.count(b"{") + raw.count(b"["), MOST_CONTAINERS * max(1, most_bytes // MOST_BYTES)


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a JSON number")


def _is_too_deep(document: Any) -> bool:
    level = [document]
    for _ in range(MOST_DEPTH):
        inner = (each.values() if type(each) is dict else each for each in level if type(each) in _CONTAINERS)
        level = [each for values in inner for each in values if type(each) in _CONTAINERS]
    return bool(level)


def _too_deep() -> Problem:
    return invalid([((), f"The body can be nested at most {MOST_DEPTH} levels deep.")])


def read_query(schema: Schema) -> dict[str, str]:
    """The parameters that the schema has. Others are ignored, since browsers and proxies add their own."""
    return {name: request.args[name] for name in schema.load_fields if name in request.args}


def idempotency_key() -> str | None:
    key = request.headers.get("Idempotency-Key", "").strip().strip('"')
    _check_text("Idempotency-Key", key)
    return key or None


def check_length() -> None:
    if (request.content_length or 0) > LARGEST_BODY:
        raise Problem("too_large", f"A body can be at most {MOST_BYTES} bytes, and an import's {LARGEST_BODY}.")


def check_path() -> None:
    for name, value in (request.view_args or {}).items():
        _check_text(name, str(value))


def _check_text(name: str, text: str) -> None:
    if len(text) > NAME_LENGTH or "\0" in text:
        raise invalid([((name,), f"Give at most {NAME_LENGTH} characters, and no NUL.")])

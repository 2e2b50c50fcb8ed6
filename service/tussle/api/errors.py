"""Every error, as an RFC 9457 problem document."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any
from urllib.parse import quote

from flask import Response, g, request
from marshmallow import ValidationError
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from tussle.presentation.public_shapes import PROBLEM, public_part
from tussle.problems import Problem
from tussle.rules import InvalidInput, Refusal
from tussle.store.values import to_json

MEDIA_TYPE = "application/problem+json"

Path = Sequence[str | int]

_MOST_FAULTS_NAMED = 20
_logger = logging.getLogger("tussle")


def invalid(faults: Sequence[tuple[Path, str]], code: str = "invalid_request") -> Problem:
    """A problem that names each malformed field by its path."""
    path, message = faults[0]
    dotted = "".join(f"[{step}]" if isinstance(step, int) else f".{step[:60]}" for step in path).lstrip(".")
    errors = [{"pointer": _pointer(path), "detail": message} for path, message in faults]
    return Problem(code, f"{dotted}: {message}" if dotted else message, errors=errors)


def _pointer(path: Path) -> str:
    """A JSON Pointer as a URI fragment (RFC 6901, section 6)."""
    pointer = "".join("/" + str(step)[:60].replace("~", "~0").replace("/", "~1") for step in path)
    return "#" + quote(pointer, safe="/?:@!$&'()*+,;=", errors="replace")


def respond(error: Exception) -> Response:
    problem = as_problem(error)
    document = {"type": f"urn:tussle:problem:{problem.code}", "title": problem.title, "status": problem.status}
    extras = problem.extras if "caller" in g and g.caller.is_referee else public_part(problem.extras, PROBLEM, str)
    document |= {"code": problem.code, "detail": problem.detail, **extras}
    response = Response(to_json(document), problem.status, mimetype=MEDIA_TYPE)
    if problem.status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    if "retry_after" in problem.extras:
        response.headers["Retry-After"] = str(problem.extras["retry_after"])
    if isinstance(error, MethodNotAllowed):
        response.headers["Allow"] = ", ".join(error.valid_methods or ())
    return response


def as_problem(error: Exception) -> Problem:
    match error:
        case Problem():
            if error.status >= 500 and error.code != "needs_service":
                _logger.error("%s (%s)", error.detail, getattr(error.__cause__, "orig", error.code))
            return error
        case InvalidInput():
            return invalid([(error.path, str(error))], error.code)
        case ValidationError():
            return invalid(list(islice(_faults(error.messages), _MOST_FAULTS_NAMED)))
        case Refusal():
            return Problem(error.code, str(error))
        case HTTPException():
            return _from_http(error)
    # Logs the route's pattern, because the real path of an incoming hook contains a key.
    _logger.error("Fault in %s %s", request.method, request.url_rule, exc_info=error)
    return Problem("internal_error", "Tussle met a fault of its own. The service's window has the details to report.")


def _faults(messages: Any, path: Path = ()) -> Iterator[tuple[Path, str]]:
    if isinstance(messages, Mapping):
        for step, inner in messages.items():
            yield from _faults(inner, path if step == "_schema" else (*path, step))
    elif isinstance(messages, list):
        for inner in messages:
            yield from _faults(inner, path)
    else:
        yield path, str(messages)


def _from_http(error: HTTPException) -> Problem:
    match error.code:
        case 404:
            return Problem("not_found", "There is no such route. /docs lists them all.")
        case 405:
            return Problem(
                "method_not_allowed", f"This route does not take {request.method}. /docs lists what it does."
            )
        case 413:
            return Problem("too_large", f"The body of this request can be at most {request.max_content_length} bytes.")
    return Problem("bad_request", error.description or "The request cannot be read.")

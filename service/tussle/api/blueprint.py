"""A blueprint whose routes validate their input and say how to document them.

The decorators have flask-smorest's names and options. They only record the calls, which `openapi.py` makes when the
document is asked for, so that starting the service does not import flask-smorest.
"""

from collections.abc import Callable
from functools import wraps
from operator import methodcaller
from typing import Any, Literal, TypeVar

import flask
from marshmallow import Schema

from tussle.api.body import read_json, read_query

View = TypeVar("View", bound=Callable[..., Any])


class Blueprint(flask.Blueprint):
    def arguments(
        self, schema: Schema, location: Literal["json", "query"] = "json", **options: Any
    ) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
        """Load the body or the query with `schema`, and pass the result as the view's first argument."""

        def decorate(view: Callable[..., Any]) -> Callable[..., Any]:
            @wraps(view)
            def validating(**path: Any) -> Any:
                return view(schema.load(read_json() if location == "json" else read_query(schema)), **path)

            return _record("arguments", schema, location=location, **options)(validating)

        return decorate

    def replies(self, status: int, schema: Schema | None = None) -> Callable[[View], View]:
        """Document a successful reply. The schema does not serialise it; the tests check real replies against it."""
        return _record("alt_response", status, schema=schema, success=True)

    def doc(self, **operation: Any) -> Callable[[View], View]:
        """Add fields to the route's OpenAPI operation."""
        return _record("doc", **operation)


def recorded_calls(view: Callable[..., Any]) -> tuple[Callable[[Any], Any], ...]:
    """Each takes a flask-smorest blueprint, and returns one of its decorators."""
    return getattr(view, "recorded_calls", ())


def _record(method: str, *arguments: Any, **options: Any) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        vars(view)["recorded_calls"] = (*recorded_calls(view), methodcaller(method, *arguments, **options))
        return view

    return decorate

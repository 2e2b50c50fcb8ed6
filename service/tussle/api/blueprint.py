"""A blueprint whose routes validate their input and say how to document them.

A route only records calls of flask-smorest's decorators. `openapi.py` makes them when the document is asked for, so
that starting the service does not import flask-smorest.
"""

from collections.abc import Callable
from functools import wraps
from operator import methodcaller
from typing import Any

import flask
from marshmallow import Schema

from tussle.api.body import read_json, read_query
from tussle.api.context import caller, store
from tussle.fights.secret_names import disguise_for
from tussle.presentation.public_shapes import Shape, public_part

_IDEMPOTENCY_HEADER = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "A repeat with the same key and body gets the first reply again, and does nothing more.",
    "schema": {"type": "string"},
}
IDEMPOTENT = {"parameters": [_IDEMPOTENCY_HEADER]}  # The `doc` of a route that heeds the header.


class Blueprint(flask.Blueprint):
    def route(
        self,
        rule: str,
        *,
        body: Schema | None = None,
        example: object = None,
        query: Schema | None = None,
        reply: Schema | None = None,
        public: Shape | None = None,
        status: int = 200,
        doc: dict[str, Any] | None = None,
        **options: Any,
    ) -> Callable[[Any], Any]:
        """The view gets the loaded `body` as its first argument, and the fields of the `query` as keywords.

        `doc` adds to the OpenAPI operation. `reply` only documents; the tests check real replies against it.
        A route that needs a key is the referee's alone, unless it has `public`: the part of its reply that others get.
        """
        calls = [methodcaller("alt_response", status, schema=reply, success=True)] if reply or status == 204 else []
        if schema := body or query:
            calls.append(methodcaller("arguments", schema, location="json" if body else "query", example=example))
        calls.append(methodcaller("doc", **(doc or {})))

        def register(view: Callable[..., Any]) -> Any:
            @wraps(view)
            def respond(**path: Any) -> flask.Response:
                given = [body.load(read_json())] if body else []
                result = view(*given, **path, **(query.load(read_query(query)) if query else {}))
                if public is not None and not caller().is_referee:
                    result = public_part(
                        result, public, disguise_for(store(), caller().campaign, path.get("encounter_id"))
                    )
                return flask.make_response("" if result is None else result, status)

            vars(respond).update(recorded_calls=calls, is_public=public is not None)
            self.add_url_rule(rule, view_func=respond, **options)
            return view

        return register

    def delete(self, rule: str, **options: Any) -> Callable[[Any], Any]:
        return self.route(rule, methods=["DELETE"], status=204, **options)


def json_body(schema: Schema) -> dict[str, Any]:
    """The `doc` of a route that reads a large body itself, after it has checked the caller."""
    return {"requestBody": {"required": True, "content": {"application/json": {"schema": schema}}}}

"""`/openapi.json` and `/docs`. The document is built when first asked for, so that the service starts sooner."""

from functools import cache
from typing import Any

from flask import Flask
from flask_swagger_ui import get_swaggerui_blueprint

from tussle.api.blueprint import Blueprint
from tussle.api.errors import MEDIA_TYPE
from tussle.api.schemas.actions import ACTION_SCHEMAS
from tussle.api.schemas.replies import ProblemSchema
from tussle.version import VERSION

_PROBLEM = {
    "description": "A problem document, with a stable `code`.",
    "content": {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}},
}


def install(app: Flask) -> None:
    app.add_url_rule("/openapi.json", "openapi", cache(lambda: _document(app)))
    page = get_swaggerui_blueprint("/docs", "/openapi.json", config={"app_name": "Tussle API", "validatorUrl": None})
    app.register_blueprint(page)
    app.add_url_rule("/docs", "docs", app.view_functions["swagger_ui.show"])


def _document(app: Flask) -> dict[str, Any]:
    import flask_smorest

    class Api(flask_smorest.Api):  # type: ignore[misc]
        DEFAULT_ERROR_RESPONSE_NAME = None

    scratch = Flask("tussle", static_folder=None)
    scratch.config.update(API_TITLE="Tussle", API_VERSION=VERSION, OPENAPI_VERSION="3.1.0")
    api = Api(scratch, spec_kwargs={"info": {"description": "Old-school wrestling rules, one request for each click."}})
    api.spec.components.security_scheme("key", {"type": "http", "scheme": "bearer"})
    for schema in (ProblemSchema(), *ACTION_SCHEMAS.values()):
        api.spec.components.schema(type(schema).__name__.removesuffix("Schema"), schema=schema)
    for name, blueprint in app.blueprints.items():
        if isinstance(blueprint, Blueprint):
            api.register_blueprint(_with_routes(flask_smorest.Blueprint(name, __name__), app))
    document: dict[str, Any] = api.spec.to_dict()
    for path, item in document["paths"].items():
        for method, operation in item.items():
            if method != "parameters":
                _complete(operation, needs_key=path.startswith("/v1/"))
    document["components"]["responses"] = {"Problem": _PROBLEM}
    document["components"]["schemas"].pop("Error", None)  # smorest's own form, which no route uses.
    return document


def _with_routes(documented: Any, app: Flask) -> Any:
    """Give a flask-smorest blueprint the routes of the app's blueprint of the same name."""
    for rule in app.url_map.iter_rules():
        if rule.endpoint.startswith(f"{documented.name}."):
            view = app.view_functions[rule.endpoint]
            for call in vars(view)["recorded_calls"]:
                view = call(documented)(view)
            documented.add_url_rule(rule.rule, view_func=view, methods=set(rule.methods or ()) - {"HEAD", "OPTIONS"})
    return documented


def _complete(operation: dict[str, Any], *, needs_key: bool) -> None:
    successes = {status: reply for status, reply in operation.get("responses", {}).items() if str(status) < "400"}
    operation["responses"] = {**successes, "default": {"$ref": "#/components/responses/Problem"}}
    operation["security"] = [{"key": []}] if needs_key else []

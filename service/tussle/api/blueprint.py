"""flask-smorest's blueprint, with type annotations. Reply schemas only document: they do not serialise."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import flask
import flask_smorest
from marshmallow import Schema

from tussle.api.body import Parser

View = TypeVar("View", bound=Callable[..., Any])

if TYPE_CHECKING:

    class _Smorest(flask.Blueprint):
        def __init__(self, name: str, import_name: str, **options: Any) -> None: ...
        def arguments(self, schema: Schema, **options: Any) -> Callable[[View], View]: ...
        def alt_response(self, status: int, **options: Any) -> Callable[[View], View]: ...
        def doc(self, **operation: Any) -> Callable[[View], View]: ...

else:
    _Smorest = flask_smorest.Blueprint


class Blueprint(_Smorest):
    ARGUMENTS_PARSER = Parser()

    def replies(self, status: int, schema: Schema | None = None) -> Callable[[View], View]:
        """Document a successful reply. The tests hold real replies to these schemas."""
        return self.alt_response(status, schema=schema, success=True)

"""What `scripts/worker.js` calls in Pyodide. A worker that only works out odds never imports the app."""

import gc
import json
import sys
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from tussle.problems import Problem

if TYPE_CHECKING:
    from tussle.browser.engine import Engine


# Flask imports these, and they import a web server and a web client.
_NEVER_CALLED = ("werkzeug.serving", "werkzeug.test")

gc.disable()  # Until the first call ends. Imports make many objects and almost no garbage.


class _LeftOut(ModuleType):
    """Any name can be imported from it, and is `None`."""

    def __getattr__(self, name: str) -> None:
        if name.startswith("__"):
            raise AttributeError(name)


def call(name: str, arguments: str, buffers: Any) -> tuple[str, bytes]:
    """Run a method of `Engine`, or `work_out`. Its arguments are in JSON, apart from the JavaScript `buffers`.

    Returns the result in JSON, and its `body` separately.
    """
    given = json.loads(arguments) | {key: buffer.to_bytes() for key, buffer in buffers.object_entries()}
    try:
        result = _work_out(**given) if name == "work_out" else getattr(_engine(), name)(**given)
    except Problem as problem:
        result = {"problem": {"code": problem.code, "detail": problem.detail}}
    if not gc.isenabled():
        gc.freeze()
        gc.enable()
    body = result.pop("body", b"")
    return json.dumps(result), body


def _work_out(body: bytes) -> dict[str, Any]:
    from tussle.browser.odds import work_out

    return {"body": work_out(body)}


@cache
def _engine() -> "Engine":
    for name in _NEVER_CALLED:
        sys.modules[name] = _LeftOut(name)
    from tussle.browser.engine import Engine

    return Engine(Path("/tmp/tussle"))

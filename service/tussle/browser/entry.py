"""What `scripts/worker.js` calls in Pyodide. A worker that only works out odds never imports the app."""

import gc
import json
import sys
from collections.abc import Callable
from functools import cache
from importlib.machinery import PathFinder
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tussle.browser import imports, precompiled
from tussle.problems import Problem

if TYPE_CHECKING:
    from tussle.browser.engine import Engine

gc.disable()  # Until the first call ends. Imports make many objects and almost no garbage.


def prepare(read: Callable[[str], Any]) -> None:
    """Call this first. `read` gives the content of a file in the bundles."""
    sys.meta_path.insert(sys.meta_path.index(PathFinder), imports.BundleFinder(read))
    precompiled.use()


def rehearse() -> bytes:
    """For the build: start the app, and return the content of `precompiled.FILE`."""
    precompiled.record()
    _engine().load([])
    return precompiled.recorded()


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
    imports.leave_out_what_is_never_called()
    from tussle.browser.engine import Engine

    return Engine(Path("/tmp/tussle"))

"""Importing in Pyodide, where every call of the file system is slow."""

import marshal
import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, SourcelessFileLoader
from types import CodeType, ModuleType
from typing import Any
from zipimport import zipimporter

HOME = "/python"  # scripts/worker.js puts it on the path.

# Only a migration or a file of monsters needs these, so they stay compressed until then.
SELDOM_USED = (
    *("alembic", "mako", "charset_normalizer", "openpyxl", "et_xmlfile", "xml"),
    *(f"sqlalchemy.dialects.{name}" for name in ("mssql", "mysql", "oracle", "postgresql")),
)
SELDOM_USED_ARCHIVE = f"{HOME}/seldom-used.zip"

# Flask imports these for its web server, test client, command line, templates and cookies.
_NEVER_CALLED = ("werkzeug.serving", "werkzeug.test", "flask.cli", "click", "jinja2", "itsdangerous")
_PYC_HEADER_BYTES = 16


class _Unused:
    commands = ()  # Flask makes a group of commands for each blueprint, and looks whether it is empty.


class _LeftOut(ModuleType):
    """Any name can be imported from it, and is a class that does nothing."""

    def __getattr__(self, name: str) -> type:
        if name.startswith("__"):
            raise AttributeError(name)
        return _Unused


def leave_out_what_is_never_called() -> None:
    sys.modules.update({name: _LeftOut(name) for name in _NEVER_CALLED})


class BundleFinder:
    """Takes bytecode straight from the bundles. `read` gives a JavaScript array for a path, or `None`."""

    def __init__(self, read: Callable[[str], Any]) -> None:
        self._read = read

    def find_spec(self, name: str, _path: Sequence[str] | None, _target: object = None) -> ModuleSpec | None:
        stem = name.replace(".", "/")
        if name in SELDOM_USED:
            return zipimporter(f"{SELDOM_USED_ARCHIVE}/{stem}".rpartition("/")[0]).find_spec(name)
        for path, folders in ((f"{HOME}/{stem}.pyc", None), (f"{HOME}/{stem}/__init__.pyc", [f"{HOME}/{stem}"])):
            if (content := self._read(path)) is not None:
                spec = ModuleSpec(name, _Loader(name, path, content), origin=path)
                spec.has_location, spec.submodule_search_locations = True, folders
                return spec
        return None


class _Loader(SourcelessFileLoader):
    def __init__(self, name: str, path: str, content: Any) -> None:
        super().__init__(name, path)
        self._content = content

    def get_code(self, _name: str) -> CodeType:
        code: CodeType = marshal.loads(memoryview(self._content.to_bytes())[_PYC_HEADER_BYTES:])
        return code

"""Which Python files go into the engine, by their paths in Pyodide's file system."""

import zipfile
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path, PurePosixPath

from tussle.browser.build.node import BuildError
from tussle.browser.imports import HOME

Files = dict[str, bytes]

# These are copied from the builder's own installation. Each works as pure Python, without its compiled extensions.
DISTRIBUTIONS = (
    *("flask", "blinker", "markupsafe", "werkzeug"),
    *("marshmallow", "sqlalchemy", "typing-extensions", "alembic", "mako", "charset-normalizer"),
    *("openpyxl", "et-xmlfile"),
)

_PACKAGE = Path(__file__).parents[2]
UNUSED_IN_THE_STANDARD_LIBRARY = """__hello__ __phello__ _pyrepl _pydatetime _pyio antigravity bdb cmd compileall
    cProfile doctest ftplib imaplib mailbox modulefinder multiprocessing optparse pdb pickletools plistlib poplib
    profile pstats pyclbr pydoc rlcompleter shelve smtplib tabnanny tarfile this trace unittest wave xmlrpc
    zipapp"""
_UNUSED_IN_DISTRIBUTIONS = """alembic/templates alembic/testing mako/ext mako/testing sqlalchemy/orm
    sqlalchemy/ext/asyncio sqlalchemy/ext/associationproxy sqlalchemy/ext/declarative
    sqlalchemy/testing werkzeug/debug"""
_UNUSED_IN_TUSSLE = "__main__ _bundled browser/build cli client foundry server web wsgi"


def standard_library(archive: Path) -> Files:
    with zipfile.ZipFile(archive) as library:
        names = [name for name in library.namelist() if _is_wanted(name, UNUSED_IN_THE_STANDARD_LIBRARY)]
        return {f"{HOME}/{name}": library.read(name) for name in names}


def distributions() -> Files:
    return {
        f"{HOME}/{file.as_posix()}": file.read_binary()
        for name in DISTRIBUTIONS
        for file in installed_files(name)
        if file.parts[0] != ".." and _is_wanted(file.as_posix(), _UNUSED_IN_DISTRIBUTIONS)
    }


def tussle() -> Files:
    names = (path.relative_to(_PACKAGE).as_posix() for path in _PACKAGE.rglob("*"))
    wanted = [name for name in names if _is_wanted(name, _UNUSED_IN_TUSSLE, data_in="readers/")]
    return {f"{HOME}/tussle/{name}": (_PACKAGE / name).read_bytes() for name in wanted}


def installed_files(distribution: str) -> Iterator[metadata.PackagePath]:
    try:
        files = metadata.files(distribution)
    except metadata.PackageNotFoundError:
        files = None
    if not files:
        raise BuildError(f"The files of the Python package {distribution} cannot be found. Install Tussle with pip.")
    return iter(files)


def _is_wanted(name: str, unused: str, data_in: str | None = None) -> bool:
    """`unused` names modules and packages. JSON files are wanted only in the folder `data_in`."""
    path = PurePosixPath(name)
    if path.suffix != ".py":
        return path.suffix == ".json" and data_in is not None and name.startswith(data_in)
    return not f"{name.removesuffix('.py')}/".startswith(tuple(f"{each}/" for each in unused.split()))

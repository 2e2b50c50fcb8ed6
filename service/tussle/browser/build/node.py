"""The steps that need Node: fetching the pinned npm packages, and compiling and starting the app inside Pyodide."""

import base64
import hashlib
import json
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

_HERE = Path(__file__).parent
_TOOLS = ("package.json", "package-lock.json", "compile.js")
_LONGEST_SECONDS = 900


class BuildError(Exception):
    """The message says why the engine cannot be built."""


class Source(NamedTuple):
    path: str  # In Pyodide's file system.
    text: str
    optimize: int  # As for Python's `compile`.


def fetch_packages(cache_folder: Path) -> Path:
    """The folder whose node_modules has the packages. npm checks each against its digest in package-lock.json."""
    tools = {name: (_HERE / name).read_bytes() for name in _TOOLS}
    folder = cache_folder / hashlib.sha256(b"".join(tools.values())).hexdigest()[:16]
    if not (folder / "fetched").exists():
        folder.mkdir(exist_ok=True)
        for name, content in tools.items():
            (folder / name).write_bytes(content)
        _run("npm", ["ci", "--ignore-scripts", "--no-audit", "--no-fund"], folder, "fetch Pyodide")
        (folder / "fetched").touch()
    return folder


def compile_sources(packages: Path, sources: Sequence[Source]) -> list[bytes]:
    """The content of a .pyc file for each source."""
    with tempfile.TemporaryDirectory() as scratch:
        given, output = Path(scratch) / "sources.json", Path(scratch) / "compiled.json"
        given.write_text(json.dumps(sources), encoding="utf-8")
        _run("node", ["compile.js", str(given), str(output)], packages, "compile the engine")
        return [base64.b64decode(each) for each in json.loads(output.read_bytes())]


def rehearse(packages: Path, library: bytes, app: bytes) -> bytes:
    """What `precompiled.py` records while the app starts from these bundles."""
    with tempfile.TemporaryDirectory() as scratch:
        (Path(scratch) / "library.bin").write_bytes(library)
        (Path(scratch) / "app.bin").write_bytes(app)
        _run("node", [str(_HERE / "rehearse.js"), scratch], packages, "start the engine")
        return (Path(scratch) / "precompiled.bin").read_bytes()


def _run(program: str, arguments: list[str], folder: Path, purpose: str) -> None:
    found = shutil.which(program)  # On Windows this finds npm.cmd, which `subprocess` alone would not.
    if found is None:
        raise BuildError(f"Building the engine needs Node.js, and {program} is not on the PATH.")
    try:
        done = subprocess.run(
            [found, *arguments],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_LONGEST_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise BuildError(f"{program} did not {purpose} in {_LONGEST_SECONDS // 60} minutes.") from None
    if done.returncode:
        lines = [line for line in done.stderr.splitlines() if 0 < len(line) < 500]  # Node quotes minified source.
        raise BuildError("\n".join([f"{program} could not {purpose}:", *lines[:20]]))

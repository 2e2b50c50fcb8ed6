"""The folder `engine/`, which is the same in the Foundry module and in the static site."""

import json
import sqlite3
from importlib import metadata
from pathlib import Path

from tussle.browser import imports, precompiled
from tussle.browser.build import contents
from tussle.browser.build.bundles import bundle, compiled, sources_in, with_the_seldom_used_zipped
from tussle.browser.build.cache import Cache, cache_folder, key_of, open_cache
from tussle.browser.build.contents import Files
from tussle.browser.build.licences import licence_files
from tussle.browser.build.node import BuildError, fetch_packages, rehearse

_HERE = Path(__file__).parent
# Renamed, because many servers know no type for .mjs.
_FROM_PYODIDE = {
    "pyodide.js": "pyodide.mjs",
    "pyodide.asm.js": "pyodide.asm.mjs",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
}


def engine_files() -> Files:
    """Each file's content, by a path that starts with `engine/`. The first build takes the network and a minute."""
    try:
        with open_cache() as cache:
            packages = fetch_packages(cache.folder)
            node_modules = packages / "node_modules"
            files = {path.name: path.read_bytes() for path in sorted((_HERE.parent / "scripts").glob("*.js"))}
            files |= {name: (node_modules / "pyodide" / given).read_bytes() for name, given in _FROM_PYODIDE.items()}
            files |= _bundles(packages, cache)
            files |= {f"licences/{name}": content for name, content in licence_files(node_modules).items()}
    except (OSError, sqlite3.Error) as error:
        advice = "Delete that folder, or name another in TUSSLE_CACHE_DIR."
        raise BuildError(f"The engine could not be built in {cache_folder()}: {error}. {advice}") from error
    return {f"engine/{name}": content for name, content in files.items()}


def _bundles(packages: Path, cache: Cache) -> Files:
    pyodide = packages / "node_modules" / "pyodide"
    info = json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"]
    app = contents.tussle()
    sources = sources_in(app, optimize=0)
    versions = [metadata.version(name) for name in contents.DISTRIBUTIONS]
    builder = [path.read_bytes() for path in (*sorted(_HERE.glob("*.py")), Path(imports.__file__))]
    key = key_of(packages.name, versions, builder)
    if library := cache.get(key):
        bytecode = compiled(sources, packages, cache)
    else:
        files = contents.standard_library(pyodide / "python_stdlib.zip")
        files |= contents.distributions()
        bytecode = compiled(sources + sources_in(files, optimize=2), packages, cache)  # Level 2 leaves out docstrings.
        library = bundle(with_the_seldom_used_zipped(files, bytecode), bytecode, lock={"info": info, "packages": {}})
        cache.put(key, library)
    app_key = key_of(key, sorted(app.items()))
    if not (recorded := cache.get(app_key)):
        recorded = rehearse(packages, library, bundle(app, bytecode))
        cache.put(app_key, recorded)
    return {"library.bin": library, "app.bin": bundle(app | {precompiled.FILE: recorded}, bytecode)}

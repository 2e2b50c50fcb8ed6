"""Compiling Python files and packing them into a bundle, which `scripts/worker.js` unpacks.

A bundle is one zlib stream: a line of JSON that lists each file's path and size, and then the files. A browser inflates
that much faster than Python under WebAssembly reads a zip, and it is smaller.
"""

import json
import zipfile
import zlib
from importlib.util import decode_source
from io import BytesIO
from pathlib import Path

from tussle.browser.build.cache import Cache, key_of
from tussle.browser.build.contents import Files
from tussle.browser.build.node import Source, compile_sources
from tussle.browser.imports import HOME, SELDOM_USED, SELDOM_USED_ARCHIVE


def sources_in(files: Files, optimize: int) -> list[Source]:
    """Alembic looks for migrations by the names of their source files, so those are not compiled."""
    paths = [path for path in files if path.endswith(".py") and "/migrations/" not in path]
    return [Source(path, decode_source(files[path]), optimize) for path in paths]


def compiled(sources: list[Source], packages: Path, cache: Cache) -> Files:
    """The bytecode of each source, by its path. Node is started only if the cache lacks some."""
    keys = {source: key_of(packages.name, *source) for source in sources}
    found = {source.path: content for source in sources if (content := cache.get(keys[source]))}
    if missing := [source for source in sources if source.path not in found]:
        for source, content in zip(missing, compile_sources(packages, missing), strict=True):
            cache.put(keys[source], content)
            found[source.path] = content
    return found


def with_the_seldom_used_zipped(files: Files, bytecode: Files) -> Files:
    """A start then neither inflates nor unpacks them."""
    folders = tuple(f"{HOME}/{name.replace('.', '/')}/" for name in SELDOM_USED)
    zipped = BytesIO()
    with zipfile.ZipFile(zipped, "w") as archive:
        for path in sorted(path for path in bytecode if path.startswith(folders)):
            archive.writestr(zipfile.ZipInfo(f"{path.removeprefix(f'{HOME}/')}c"), bytecode[path], zipfile.ZIP_DEFLATED)
    others = {path: content for path, content in files.items() if not path.startswith(folders)}
    return others | {SELDOM_USED_ARCHIVE: zipped.getvalue()}


def bundle(files: Files, bytecode: Files, **beside: object) -> bytes:
    """Each file that has `bytecode` is replaced by it. `beside` is added to the line of JSON."""
    packed = dict((f"{path}c", bytecode[path]) if path in bytecode else (path, files[path]) for path in sorted(files))
    index = json.dumps({"files": [[path, len(content)] for path, content in packed.items()], **beside})
    return zlib.compress(b"".join([index.encode("ascii"), b"\n", *packed.values()]))

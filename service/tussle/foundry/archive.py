"""The files that make up the installed module, and the zip of them."""

import json
import zipfile
from io import BytesIO
from typing import Any

from tussle.foundry.bundled import bundled

MODULE_ID = "tussle"
MANIFEST = "module.json"
# pyproject.toml puts the same folders in the wheel. The other files in module_manifest are development tools.
RUNTIME_FOLDERS = ("icons", "lang", "scripts", "styles")
_ZIP_DATE = (1980, 1, 1, 0, 0, 0)  # Fixed, so that one release always gives the same bytes.


def manifest(served_at: str | None = None) -> dict[str, Any]:
    """With `served_at`, the folder's URL on a running service, Foundry can install and update from there."""
    shipped: dict[str, Any] = json.loads((bundled("module_manifest") / MANIFEST).read_text(encoding="utf-8"))
    if served_at is None:
        return shipped
    return {**shipped, "manifest": f"{served_at}/{MANIFEST}", "download": f"{served_at}/{MODULE_ID}.zip"}


def manifest_file(**changes: Any) -> dict[str, bytes]:
    """module.json, with those of the `changes` that are not `None`."""
    fields = manifest() | {name: value for name, value in changes.items() if value is not None}
    return {MANIFEST: f"{json.dumps(fields, indent=2)}\n".encode()}


def module_files(served_at: str | None = None) -> dict[str, bytes]:
    """Each file's content, by its path within the module."""
    folders = [*(bundled("module_manifest") / name for name in RUNTIME_FOLDERS), bundled("macros")]
    files = {
        path.relative_to(folder.parent).as_posix(): path.read_bytes()
        for folder in folders
        for path in sorted(folder.rglob("*"))
        if path.is_file() and not path.name.startswith(".")
    }
    return {**manifest_file(**manifest(served_at)), **files}


def build_zip(served_at: str | None = None, extra: dict[str, bytes] | None = None) -> bytes:
    """The manifest is at the root, where Foundry and its hosts look for it. `extra` adds or replaces files."""
    content = BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in (module_files(served_at) | (extra or {})).items():
            entry = zipfile.ZipInfo(name, _ZIP_DATE)
            entry.create_system = 3  # Unix, so that the mode below applies even to a zip made on Windows.
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return content.getvalue()

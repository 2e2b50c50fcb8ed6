"""Putting the module in place, so that a failure halfway leaves the older copy as it was."""

import json
import shutil
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

from tussle.foundry.archive import MANIFEST, MODULE_ID, manifest, module_files
from tussle.foundry.data_folder import InstallError


class Installed(NamedTuple):
    folder: Path
    version: str
    replaced: str | None  # The version that was there before.


def install_module(data_folder: Path, extra: dict[str, bytes] | None = None) -> Installed:
    """`extra` is more files for the module, such as the built-in engine's."""
    target = data_folder / "Data" / "modules" / MODULE_ID
    try:
        replaced = _version_in(target)
        _replace(target, module_files() | (extra or {}))
    except OSError as error:
        advice = "Close Foundry, check that you may write to that folder, and try again."
        raise InstallError(f"Could not write to {target.parent}: {error.strerror or error}. {advice}") from error
    return Installed(target, manifest()["version"], replaced)


def _version_in(target: Path) -> str | None:
    """Only a copy of this module is ever replaced: never a link, a working copy or something else of that name."""
    if target.is_symlink() or target.resolve() != target.parent.resolve() / target.name or (target / ".git").exists():
        raise InstallError(f"{target} is a link or a git checkout, so it was left alone. Move it away and try again.")
    if not target.exists() or (target.is_dir() and not any(target.iterdir())):
        return None
    try:
        present = json.loads((target / MANIFEST).read_text(encoding="utf-8-sig"))
    except (FileNotFoundError, NotADirectoryError, ValueError):
        present = None
    if not isinstance(present, dict) or present.get("id") != MODULE_ID:
        raise InstallError(
            f"{target} holds something other than Tussle, so it was left alone. Move it away and try again."
        )
    return str(present.get("version", "unknown"))


def _replace(target: Path, files: dict[str, bytes]) -> None:
    # The copies are in a subfolder, so that Foundry does not load them as modules if they are left behind.
    # Not tempfile.mkdtemp: on Windows its owner-only permissions would follow the files into place.
    staging = target.parent / f".{MODULE_ID}-{uuid4().hex[:8]}"
    new, old = staging / "new", staging / "old"
    try:
        for name, content in files.items():
            (new / name).parent.mkdir(parents=True, exist_ok=True)
            (new / name).write_bytes(content)
        _swap(target, new, old)
    finally:
        if target.exists() or not old.exists():
            shutil.rmtree(staging, ignore_errors=True)


def _swap(target: Path, new: Path, old: Path) -> None:
    if target.exists():
        target.rename(old)
    try:
        new.rename(target)
    except BaseException:
        if old.exists():
            old.rename(target)
        raise

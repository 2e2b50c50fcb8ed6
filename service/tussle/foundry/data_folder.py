"""Foundry's user data folder: the one that holds Config, Data and Logs."""

import json
import os
import sys
from collections.abc import Mapping
from pathlib import Path

_MODULE_PATH = ["data", "modules", "tussle"]
_HINT = 'In Foundry, Setup > Configure shows it as "User Data Path".'


class InstallError(Exception):
    """The message tells the referee what went wrong and what to do."""


def find_data_folders(
    platform: str = sys.platform, environment: Mapping[str, str] = os.environ, home: Path | None = None
) -> list[Path]:
    """The folders that Foundry uses on this machine: one, unless it has been installed in several ways."""
    if named := environment.get("FOUNDRY_VTT_DATA_PATH"):
        return [resolve_data_folder(Path(named))]
    usual = _usual_places(platform, environment, home or Path.home())
    found = [folder.resolve() for place in usual if _is_data_folder(folder := _moved_to(place) or place)]
    if not found:
        raise InstallError(_not_found(usual))
    return list(dict.fromkeys(found))


def resolve_data_folder(given: Path) -> Path:
    """Accept the data folder itself, or its `Data`, `Data/modules` or `Data/modules/tussle`."""
    given = Path(str(given).strip('"')).expanduser().absolute()  # On Windows, "D:\Foundry\" keeps its last quote.
    parts = [part.lower() for part in given.parts]
    above = [given.parents[depth - 1] for depth in (1, 2, 3) if parts[-depth:] == _MODULE_PATH[:depth]]
    for folder in (given, *above):
        if _is_data_folder(folder):
            return folder
    if not _is_folder(given):
        raise InstallError(f"There is no folder {given}. {_HINT}")
    if (moved := _moved_to(given)) and _is_data_folder(moved):
        return moved
    raise InstallError(f"{given} is not Foundry's data folder: it has no folder called Data. {_HINT}")


def _usual_places(platform: str, environment: Mapping[str, str], home: Path) -> list[Path]:
    if platform == "win32":
        return [Path(environment.get("LOCALAPPDATA") or home / "AppData" / "Local") / "FoundryVTT"]
    if platform == "darwin":
        return [home / "Library" / "Application Support" / "FoundryVTT"]
    shared = Path(environment.get("XDG_DATA_HOME") or home / ".local" / "share")
    places = [shared, home / ".local" / "share", home, Path("/local")]
    return [place / "FoundryVTT" for place in dict.fromkeys(places)]


def _moved_to(folder: Path) -> Path | None:
    """Where this folder's Config says that the data was moved to. A stale Data folder often stays behind."""
    try:
        options = json.loads((folder / "Config" / "options.json").read_text(encoding="utf-8-sig"))
    except (OSError, ValueError):
        return None
    path = options.get("dataPath") if isinstance(options, dict) else None
    return folder / path if isinstance(path, str) and path else None


def _is_data_folder(folder: Path) -> bool:
    return _is_folder(folder / "Data")


def _is_folder(path: Path) -> bool:
    try:
        return path.is_dir()
    except OSError:  # This account has no permission to read it.
        return False


def _not_found(usual: list[Path]) -> str:
    cause = f"Foundry's data folder is not in {' or '.join(map(str, usual))}."
    if moved := next(filter(None, map(_moved_to, usual)), None):
        cause = f"Foundry's options point to {moved}, which has no Data folder."
    return (
        f"{cause}\nGive its path: tussle module install PATH. {_HINT}\n"
        "If Foundry runs on another machine or a hosting service, use: tussle module zip"
    )

"""The web page with the built-in engine, as files for any static host. The paths are the service's."""

import shutil
from pathlib import Path

from tussle.browser.build.contents import Files
from tussle.browser.build.files import engine_files
from tussle.browser.build.node import BuildError
from tussle.foundry.bundled import bundled

_WEB = Path(__file__).parents[2] / "web"
_OWN_FOLDERS = ("engine", "web")
_PAGE = "index.html"


def site_files() -> Files:
    module = bundled("module_manifest")
    page = {path.relative_to(_WEB).as_posix(): path for path in sorted(_WEB.rglob("*"))}
    page |= {f"icons/{path.name}": path for path in sorted((module / "icons").iterdir())}
    page["cards.css"] = module / "styles" / "cards.css"
    files = {f"web/{name}": path.read_bytes() for name, path in page.items() if path.suffix in (".js", ".css", ".svg")}
    return {**engine_files(), **files, _PAGE: (_WEB / _PAGE).read_bytes()}


def write_site(folder: Path) -> None:
    """Replaces an earlier build. Anything else in the folder is left alone, and nothing else is overwritten."""
    taken = [name for name in (_PAGE, *_OWN_FOLDERS) if (folder / name).exists()]
    if taken and not (folder / "engine" / "engine.js").exists():
        raise BuildError(f"{folder / taken[0]} is not Tussle's, so nothing was written. Choose an empty folder.")
    files = site_files()
    try:
        for name in _OWN_FOLDERS:
            shutil.rmtree(folder / name, ignore_errors=True)
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
    except OSError as error:
        raise BuildError(f"Could not write to {folder}: {error.strerror}.") from error

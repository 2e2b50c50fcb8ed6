"""The web page with the built-in engine, as files for any static host. The paths are the service's."""

import base64
import hashlib
import json
import shutil
from pathlib import Path

from tussle.browser.build.contents import Files
from tussle.browser.build.files import engine_files
from tussle.browser.build.node import BuildError
from tussle.foundry.bundled import bundled

_WEB = Path(__file__).parents[2] / "web"
_OWN_FOLDERS = ("engine", "web")
_PAGE = "index.html"
_SERVICE_WORKER = "tussle-service-worker.js"  # It can only answer for its own folder, so it is at the top.
_POLICY = (
    "default-src 'none'; script-src 'self' blob: 'wasm-unsafe-eval'; worker-src 'self' blob:; "
    "connect-src 'self' blob:; style-src 'self'; img-src 'self'; manifest-src 'self'; "
    "base-uri 'none'; form-action 'none'"
)
_HEAD = """<meta name="theme-color" content="#8a5a14">
    <link rel="manifest" href="web/site/manifest.json">
    <link rel="apple-touch-icon" href="web/site/icon-192.png">
    <link rel="stylesheet" href="web/site/site.css">"""
_UNTIL_THE_SCRIPTS_RUN = """<main class="narrow">
      <h2>Starting Tussle…</h2>
      <p class="if-stuck">If this message stays, the page’s scripts have not loaded. Check your connection, and reload.
      The page has to be on a web host, because browsers do not run it from a disk. It needs a browser from mid-2024 or
      later.</p>
    </main>"""


def site_files() -> Files:
    module = bundled("module_manifest")
    page = {path.relative_to(_WEB).as_posix(): path for path in sorted(_WEB.rglob("*"))}
    page |= {f"icons/{path.name}": path for path in sorted((module / "icons").iterdir())}
    page["cards.css"] = module / "styles" / "cards.css"
    del page["site/service-worker.js"]
    files = {
        f"web/{name}": path.read_bytes()
        for name, path in page.items()
        if path.suffix in (".js", ".css", ".svg", ".png") or path.name == "manifest.json"
    }
    return with_service_worker({**engine_files(), **files, _PAGE: _page()})


def with_service_worker(files: Files) -> Files:
    """Adds the script that stores these files in a browser. It comes last, so that it is written last."""
    digests = {name: _digest(content) for name, content in files.items() if not name.startswith("engine/licences/")}
    script = (_WEB / "site" / "service-worker.js").read_bytes()
    build = {"version": _digest(json.dumps(digests).encode() + script), "digests": digests}
    return {**files, _SERVICE_WORKER: f"self.BUILD = {json.dumps(build, indent=2)};\n\n".encode() + script}


def write_site(folder: Path) -> None:
    """Replaces an earlier build. Anything else in the folder is left alone, and nothing else is overwritten."""
    taken = [name for name in (_PAGE, _SERVICE_WORKER, *_OWN_FOLDERS) if (folder / name).exists()]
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


def _page() -> bytes:
    """The service's page, with what only the site needs."""
    html = (_WEB / _PAGE).read_text(encoding="utf-8")
    html = html.replace("<title>", f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n    <title>')
    html = html.replace("<script", f"{_HEAD}\n    <script", 1).replace("scripts/main.js", "scripts/site/main.js")
    return html.replace('<div id="page">', f'<div id="page">{_UNTIL_THE_SCRIPTS_RUN}').encode()


def _digest(content: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"

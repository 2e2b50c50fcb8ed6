"""The built-in engine's start beside stock Pyodide's, in Chromium, and what a year of play stores."""

import json
import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.browser.kept import KeptEngine, scene_fight
from tests.support.chromium import find_chromium
from tests.support.static_host import TYPES, StaticHost, files_in
from tussle.browser.build.cache import open_cache
from tussle.browser.build.node import fetch_packages
from tussle.browser.build.site import write_site

FIGHTS_A_YEAR, ACTIONS_A_FIGHT = 52 * 4, 30

_STOCK = """async () => {
  const start = performance.now();
  const loader = new URL("stock/pyodide.mjs", location.href);
  const source = `import { loadPyodide } from "${loader}"; await loadPyodide(); postMessage(0);`;
  const worker = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })), { type: "module" });
  await new Promise((resolve, reject) => Object.assign(worker, { onmessage: resolve, onerror: reject }));
  return (performance.now() - start) / 1000;
}"""
_FIRST_REPLY = """async ([chunks, encounter, body]) => {
  const start = performance.now();
  const storage = { read: async () => chunks, append: async (chunk) => chunks.push(chunk) > 0, drop: async () => {} };
  const engine = (await import("./engine/engine.js")).startEngine({ storage });
  const reply = await engine.fetch(`/v1/encounters/${encounter}/actions`, { method: "POST", body });
  if (!reply.ok) throw new Error(await reply.text());
  await reply.json();
  return (performance.now() - start) / 1000;
}"""


def play_a_year(folder):
    """The engine afterwards, the most that it kept at any fight's end, and its chunks after 3,000 actions."""
    kept, most, after_3000 = KeptEngine(folder), 0, None
    for fight in range(FIGHTS_A_YEAR):
        kept.play(scene_fight(fight, ACTIONS_A_FIGHT))
        most = max(most, kept.stored_bytes)
        if after_3000 is None and len(kept.written) >= 3000:
            after_3000 = dict(kept.chunks)
    return kept, most, after_3000


@contextmanager
def starts(folder):
    """Yields two functions that each time one start in a new browser context, in seconds: ours, and stock Pyodide's."""
    write_site(folder)
    with open_cache() as cache:
        shutil.copytree(fetch_packages(cache.folder) / "node_modules" / "pyodide", folder / "stock")
    (folder / "blank.html").write_text("<!doctype html>", encoding="utf-8")
    encounter, _, body = next(scene_fight("first reply", 1))
    types = TYPES | {".mjs": "text/javascript", ".wasm": "application/wasm"}
    with StaticHost(files_in(folder), types) as host, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())

        def seconds(script, argument=None):
            with browser.new_context() as context:
                page = context.new_page()
                page.goto(f"{host.address()}blank.html")
                return page.evaluate(script, argument)

        def ours(chunks):
            stored = [{"number": number, "text": text} for number, text in chunks.items()]
            return seconds(_FIRST_REPLY, [stored, encounter, json.dumps(body)])

        yield ours, lambda: seconds(_STOCK)

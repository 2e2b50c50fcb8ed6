"""The module's files agree with each other and with the service. None of this needs a browser."""

import json
import re
from xml.etree import ElementTree

from tussle.foundry.bundled import bundled
from tussle.rules import STATUSES, limits
from tussle.version import API_VERSION, VERSION

MODULE = bundled("module_manifest")
SCRIPTS = "\n".join(path.read_text(encoding="utf-8") for path in (MODULE / "scripts").rglob("*.js"))
MANIFEST = json.loads((MODULE / "module.json").read_text(encoding="utf-8"))
TEXT = json.loads((MODULE / "lang" / "en.json").read_text(encoding="utf-8"))["TUSSLE"]


def has_text(key):
    text = TEXT
    for part in key.split("."):
        text = text.get(part, {})
    return isinstance(text, str)


def test_the_manifest_has_the_services_version_and_claims_no_verified_one():
    assert (MANIFEST["version"], MANIFEST["compatibility"]) == (VERSION, {"minimum": "13"})
    assert f"export const API_VERSION = {API_VERSION};" in SCRIPTS


def test_the_manifest_names_its_authors_and_has_only_keys_that_v13_knows():
    known = {"id", "title", "description", "authors", "url", "license", "readme", "bugs", "changelog", "flags", "media"}
    known |= {"version", "compatibility", "scripts", "esmodules", "styles", "languages", "packs", "packFolders"}
    known |= {"relationships", "socket", "manifest", "download", "protected", "exclusive", "persistentStorage"}
    assert MANIFEST.keys() <= known
    assert MANIFEST["authors"] == [{"name": "The Tussle project"}]


def test_all_text_that_the_scripts_ask_for_is_in_the_language_file():
    groups = "|".join(TEXT)
    keys = set(re.findall(rf'"(?:TUSSLE\.)?((?:{groups})\.[\w.-]+)"', SCRIPTS))
    keys |= {f"Problem.{code}" for code in re.findall(r'refusal\("(\w+)"', SCRIPTS)}
    assert len(keys) > 100
    assert [key for key in keys if not has_text(key)] == []


def test_each_macro_is_one_call_with_a_name():
    for path in bundled("macros").glob("*.js"):
        assert re.fullmatch(
            r'game\.modules\.get\("tussle"\)\.api\.\w+\(("\w+")?\);\n', path.read_text(encoding="utf-8")
        )
        assert has_text(f"Macro.{path.stem}")


def test_each_status_has_an_icon_with_the_size_that_the_canvas_needs_to_draw_it():
    for status in STATUSES:
        icon = ElementTree.parse(MODULE / "icons" / f"{status.replace('_', '-')}.svg").getroot()
        assert int(icon.get("width")) == int(icon.get("height")) > 0


def test_the_module_and_the_rules_agree_on_the_largest_group():
    assert f"export const MOST_IN_GROUP = {limits.GROUP};" in SCRIPTS


def test_the_lock_file_names_no_registry():
    lock = json.loads((MODULE / "package-lock.json").read_text(encoding="utf-8"))
    assert [name for name, package in lock["packages"].items() if "resolved" in package] == []

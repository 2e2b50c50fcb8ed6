import ast
import json
import sys
import zipfile
from importlib import metadata

import pytest
from click.testing import CliRunner

from tussle.browser.build import contents
from tussle.cli import main

# Imported only by what needs the service, or by PostgreSQL's code.
SERVICE_ONLY = {"flask_cors", "flask_smorest", "flask_swagger_ui", "ifaddr", "platformdirs", "psycopg"}
SERVICE_ONLY |= {"requests", "segno", "urllib3"}


def tussle(*arguments):
    return CliRunner().invoke(main, [str(argument) for argument in arguments])


def imported_by(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            names = [node.module] if isinstance(node, ast.ImportFrom) else [each.name for each in node.names]
            yield from (name.split(".")[0] for name in names)


def test_the_engine_carries_every_package_that_its_app_imports():
    sources = [source for path, source in contents.tussle().items() if path.endswith(".py")]
    imported = {name for source in sources for name in imported_by(source)}
    carried = {name.replace("-", "_") for name in contents.DISTRIBUTIONS}

    assert imported - sys.stdlib_module_names - carried - SERVICE_ONLY == {"tussle"}
    assert not imported & set(contents.UNUSED_IN_THE_STANDARD_LIBRARY.split())


@pytest.mark.usefixtures("site_folder")
def test_the_built_archive_is_small_and_has_the_engine_its_licences_and_its_addresses(tmp_path):
    addresses = ("--manifest-url", "https://example.com/module.json", "--download-url", "https://example.com/a.zip")
    assert tussle("module", "build", tmp_path, *addresses).exit_code == 0

    assert (tmp_path / "tussle.zip").stat().st_size < 15e6
    with zipfile.ZipFile(tmp_path / "tussle.zip") as archive:
        manifest, notice = json.loads(archive.read("module.json")), archive.read("engine/licences/README.txt").decode()
        assert {"scripts/main.js", "engine/engine.js", "engine/licences/MPL-2.0.txt"} <= set(archive.namelist())
        for name in contents.DISTRIBUTIONS:
            assert f"{name} {metadata.version(name)}" in notice
            assert b"opyright" in archive.read(f"engine/licences/{name}.txt"), name
    assert (manifest["manifest"], manifest["download"]) == addresses[1::2]


@pytest.mark.usefixtures("site_folder")
def test_with_node_an_install_has_the_engine_and_does_not_ask_to_pair(tmp_path):
    (tmp_path / "Data").mkdir()
    result = tussle("module", "install", tmp_path)

    assert (tmp_path / "Data/modules/tussle/engine/engine.js").exists()
    assert ("left out" in result.output, "pair" in result.output) == (False, False)


@pytest.mark.usefixtures("site_folder")
def test_a_site_replaces_an_earlier_build_and_nothing_else(tmp_path):
    (tmp_path / "index.html").write_text("mine", encoding="utf-8")
    refused = tussle("site", tmp_path)
    assert (refused.exit_code, "is not Tussle's" in refused.output, len([*tmp_path.iterdir()])) == (1, True, 1)

    (tmp_path / "engine").mkdir()
    for name in ("engine/engine.js", "engine/retired.js", "CNAME"):
        (tmp_path / name).touch()
    assert tussle("site", tmp_path).exit_code == 0
    names = ("engine/retired.js", "CNAME", "web/scripts/main.js", "web/cards.css", "web/icons/held.svg")
    assert [(tmp_path / name).exists() for name in names] == [False, True, True, True, True]

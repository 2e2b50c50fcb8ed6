import json
import tomllib
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest
from click.testing import CliRunner

from tussle.cli.module import module
from tussle.foundry.archive import RUNTIME_FOLDERS
from tussle.foundry.bundled import bundled
from tussle.version import VERSION


@pytest.fixture(autouse=True)
def no_node(tmp_path_factory, monkeypatch):
    """tests/browser has these commands with the engine."""
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("TUSSLE_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture
def data(tmp_path):
    (tmp_path / "Foundry VTT" / "Data").mkdir(parents=True)
    return tmp_path / "Foundry VTT"


@pytest.fixture
def older(data):
    folder = data / "Data" / "modules" / "tussle"
    folder.mkdir(parents=True)
    (folder / "module.json").write_text('{"id": "tussle", "version": "0.0.1"}', encoding="utf-8")
    (folder / "retired.js").write_text("// gone in later versions", encoding="utf-8")
    return folder


def run(*arguments, **environment):
    return CliRunner().invoke(module, [str(argument) for argument in arguments], env=environment)


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_install_gives_foundry_everything_that_the_manifest_names_and_the_macros(data):
    result = run("install", FOUNDRY_VTT_DATA_PATH=str(data))
    files = contents(data / "Data" / "modules" / "tussle")
    manifest = json.loads(files["module.json"])
    named = {*manifest["esmodules"], *manifest["styles"], *(language["path"] for language in manifest["languages"])}
    macros = {f"macros/{name}" for name in contents(bundled("macros"))}
    assert macros
    assert named | macros <= set(files)
    assert {name.split("/")[0] for name in files} == {"module.json", "macros", *RUNTIME_FOLDERS}
    assert (manifest["version"], result.exit_code) == (VERSION, 0)
    assert "Manage Modules" in result.output
    assert "needs Node.js" in result.output
    assert "engine is left out" in result.output


def test_with_no_node_zip_says_that_it_leaves_the_engine_out_and_build_fails(tmp_path):
    built = run("build", tmp_path)
    assert (built.exit_code, "needs Node.js" in built.output, contents(tmp_path)) == (1, True, {})
    zipped = run("zip", tmp_path)
    assert (zipped.exit_code, "engine is left out" in zipped.output) == (0, True)


def test_the_wheel_carries_the_same_folders_as_an_install_from_the_checkout():
    project = tomllib.loads((Path(__file__).parents[3] / "pyproject.toml").read_text("utf-8"))
    carried = project["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"]
    assert set(carried) == {"macros", *(f"module_manifest/{name}" for name in ("module.json", *RUNTIME_FOLDERS))}


def test_an_upgrade_leaves_nothing_of_the_older_copy_and_touches_no_other_module(data, older):
    (older.parent / "other").mkdir()
    result = run("install", data)
    assert f"Replaced Tussle 0.0.1 with {VERSION}" in result.output
    assert not (older / "retired.js").exists()
    assert sorted(path.name for path in older.parent.iterdir()) == ["other", "tussle"]


@pytest.mark.parametrize("failing", ["write_bytes", "rename"])
def test_an_upgrade_that_fails_halfway_leaves_the_older_copy_as_it_was(data, older, monkeypatch, failing):
    before, real, calls = contents(older.parent), getattr(Path, failing), []

    def fail_the_second_time(*arguments):
        calls.append(arguments)
        if len(calls) == 2:
            raise OSError(28, "No space left on device")
        return real(*arguments)

    monkeypatch.setattr(Path, failing, fail_the_second_time)
    result = run("install", data, "--no-engine")
    assert (result.exit_code, "No space left on device" in result.output) == (1, True)
    assert contents(older.parent) == before


@pytest.mark.parametrize(("name", "content"), [("module.json", '{"id": "another"}'), (".git", "gitdir: elsewhere")])
def test_a_folder_that_is_not_a_plain_copy_of_the_module_is_left_alone(data, older, name, content):
    (older / name).write_text(content, encoding="utf-8")
    before = contents(older)
    result = run("install", data)
    assert (result.exit_code, "left alone" in result.output, contents(older)) == (1, True, before)


def test_a_link_to_a_working_copy_is_left_alone(data, older, tmp_path):
    working_copy = older.rename(tmp_path / "working copy")
    with suppress(OSError):
        older.symlink_to(working_copy, target_is_directory=True)
    if not older.is_symlink():  # Wine reports success, and makes nothing.
        pytest.skip("This account may not make symbolic links.")
    assert "left alone" in run("install", data).output
    assert (older / "retired.js").exists()


def test_with_several_data_folders_the_referee_is_given_a_command_for_each(data, tmp_path, monkeypatch):
    monkeypatch.setattr("tussle.cli.module.find_data_folders", lambda: [data, tmp_path])
    result = run("install")
    assert (result.exit_code, result.output.count("tussle module install"), contents(data)) == (1, 2, {})


def test_the_zip_holds_what_an_install_writes_with_the_manifest_at_its_root(data, tmp_path):
    run("install", data)
    assert run("zip", tmp_path).exit_code == 0
    with zipfile.ZipFile(tmp_path / "tussle.zip") as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == contents(data / "Data/modules/tussle")


@pytest.mark.parametrize(
    ("path", "message"), [("missing/tussle.zip", "Could not write"), ("notes.txt", "ends in .zip")]
)
def test_a_zip_that_cannot_be_written_gets_a_plain_message(tmp_path, path, message):
    result = run("zip", tmp_path / path)
    assert (result.exit_code, message in result.output, contents(tmp_path)) == (1, True, {})

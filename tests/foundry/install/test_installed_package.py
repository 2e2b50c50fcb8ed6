"""The committed tree, installed outside the checkout as a referee would: from a wheel, and from a git URL."""

import os
import shutil
import subprocess
import sys
import zipfile
from io import BytesIO
from pathlib import Path

import pytest

from tests.support.service import Service, clean_environment
from tests.support.skipping import give_up
from tussle.browser.build.cache import cache_folder

CHECKOUT = Path(__file__).parents[3]
NO_INDEX = ("error sending request", "Failed to fetch", "network was disabled", "Network connectivity is disabled")
NODE_TOOLING = ("module_manifest/package.json", "tsconfig.json", ".d.ts")
FIGHTERS = [
    {"id": "brom", "name": "Brom", "strength": 16, "armor_class": 14, "attack_bonus": 3},
    {"id": "orc", "name": "Orc", "kind": "monster", "strength": 7, "armor_class": 13},
]


def run(*command, cwd, **variables):
    environment = clean_environment(PYTHONPATH="", PYTHONIOENCODING="utf-8") | variables
    command = [str(part) for part in command]
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, encoding="utf-8", timeout=600)
    if done.returncode and any(sign in done.stderr for sign in NO_INDEX):
        give_up(f"no package index can be reached, so nothing can be installed: {done.stderr.splitlines()[-1]}")
    assert done.returncode == 0, done.stderr
    return done.stdout


def uv(*arguments, cwd):
    return run(sys.executable, "-m", "uv", *arguments, cwd=cwd, UV_SYSTEM_CERTS="1")


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    if not (CHECKOUT / ".git").exists() or not shutil.which("git"):
        give_up("these tests install what is committed, and this is no git checkout")
    folder = tmp_path_factory.mktemp("clone")
    run("git", "clone", "--quiet", CHECKOUT, folder, cwd=folder)
    stray = folder / "module_manifest" / "node_modules" / "stray"  # As on the machine of whoever builds a release.
    stray.mkdir(parents=True)
    (stray / "index.js").write_text("", encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def wheel(clone):
    uv("build", cwd=clone)  # By way of the source distribution, which so has to be whole too.
    return next((clone / "dist").glob("*.whl"))


@pytest.fixture(scope="module", params=["wheel", "git URL"])
def tussle(request, clone, tmp_path_factory):
    """The installed program."""
    source = request.getfixturevalue("wheel") if request.param == "wheel" else f"git+{clone.as_uri()}"
    home = tmp_path_factory.mktemp("home")
    uv("venv", "--python", sys.executable, "environment", cwd=home)
    uv("pip", "install", "--python", "environment", "--constraints", clone / "requirements.txt", source, cwd=home)
    return Path(shutil.which("tussle", path=home / "environment" / ("Scripts" if os.name == "nt" else "bin")))


@pytest.fixture(scope="module")
def installed_service(tussle, tmp_path_factory):
    with Service(tmp_path_factory.mktemp("served") / "data", command=[tussle]) as service:
        yield service


def die(by, purpose, face):
    return {"by": by, "for": purpose, "faces": [face]}


def test_the_wheel_holds_every_source_file_and_no_node_tooling(wheel, clone):
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
    root = clone / "service"
    sources = {path.relative_to(root).as_posix() for path in root.glob("tussle/**/*") if path.is_file()}
    assert "tussle/web/index.html" in sources
    needed = {name for name in sources if not name.endswith(NODE_TOOLING)}
    assert {"tussle/_bundled/module_manifest/module.json", *needed} <= set(names)
    assert [name for name in names if "node_modules" in name or name.endswith(NODE_TOOLING)] == []


def test_it_serves_a_fight_from_grab_to_prone(installed_service):
    def orc_after(action, *dice, **beside):
        reply = installed_service.act("crypt", action, dice=dice, **beside)
        assert all("Brom" in card["html"] for card in reply["cards"])
        assert {card["audience"] for card in reply["cards"]} == {"public", "referee"}
        return set(reply["tokens"]["orc"]["statuses"])

    exchange = ({"type": "end_round"}, die("brom", "attack", 19), die("orc", "attack", 2), die("brom", "binding", 3))
    grab = {"type": "grab", "actor": "brom", "target": "orc"}
    assert orc_after(grab, die("brom", "attack", 15), combatants=FIGHTERS) == {"grappling"}
    assert orc_after(*exchange) == {"grappling", "held"}
    assert orc_after(*exchange) == {"grappling", "held", "pinned"}
    installed_service.act("crypt", {"type": "declare", "actor": "brom", "intent": "throw"})
    assert orc_after(*exchange) == {"prone"}


def test_it_installs_zips_and_offers_the_whole_module_with_no_node(tussle, installed_service, clone, tmp_path):
    (tmp_path / "Data").mkdir()
    no_node = {"PATH": str(tussle.parent), "TUSSLE_CACHE_DIR": str(tmp_path / "cache")}
    run(tussle, "module", "install", tmp_path, cwd=tmp_path, **no_node)
    run(tussle, "module", "zip", cwd=tmp_path, **no_node)
    module = tmp_path / "Data" / "modules" / "tussle"
    installed = {path.relative_to(module).as_posix() for path in module.rglob("*") if path.is_file()}
    download = installed_service.request("GET", "/foundry/module.json").json()["download"]
    offered = installed_service.request("GET", download.removeprefix(installed_service.url)).content
    with zipfile.ZipFile(tmp_path / "tussle.zip") as zipped, zipfile.ZipFile(BytesIO(offered)) as served:
        assert set(zipped.namelist()) == set(served.namelist()) == installed
    macros = {f"macros/{path.name}" for path in (clone / "macros").glob("*.js")}
    assert {"module.json", "scripts/main.js", "macros/grab.js", *macros} <= installed


def test_it_carries_its_path_mappings(installed_service):
    assert installed_service.request("GET", "/v1/systems/shadowdark").json()["mapping"]["label"] == "Shadowdark"


def test_it_builds_the_site_with_every_file_of_the_engine(tussle, engine_folder, tmp_path):
    run(tussle, "site", "site", cwd=tmp_path, TUSSLE_CACHE_DIR=str(cache_folder()))

    built = {path.name for path in (tmp_path / "site" / "engine").iterdir()}
    assert built == {path.name for path in engine_folder.iterdir()}
    assert (tmp_path / "site" / "web" / "icons" / "held.svg").exists()

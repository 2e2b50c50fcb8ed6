import json
import zipfile
from io import BytesIO

from tussle.version import VERSION


def test_foundry_can_install_from_the_manifest_url_with_no_key(api):
    foundry = api.app.test_client()
    manifest = foundry.get("http://tussle.example:8733/foundry/module.json").json
    assert (manifest["id"], manifest["version"]) == ("tussle", VERSION)
    assert manifest["manifest"] == "http://tussle.example:8733/foundry/module.json"
    with zipfile.ZipFile(BytesIO(foundry.get(manifest["download"]).data)) as archive:
        assert json.loads(archive.read("module.json")) == manifest  # So that Foundry finds later updates.
        assert "macros/grab.js" in archive.namelist()

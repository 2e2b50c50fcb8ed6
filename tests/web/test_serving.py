import mimetypes
import re
from pathlib import Path

import pytest

import tussle
from tussle.rules.combatant import WEAPON_KINDS
from tussle.rules.sheet import FIELDS
from tussle.rules.statuses import STATUSES

WEB = Path(tussle.__file__).parent / "web"
TYPES = {".js": "text/javascript", ".css": "text/css"}


@pytest.fixture
def get(api):
    client = api.app.test_client()
    return lambda path, **options: client.get(path, buffered=True, **options)


def test_the_page_needs_no_key_and_allows_nothing_inline_or_from_elsewhere(get):
    response = get("/")
    policy = dict(part.split(None, 1) for part in response.headers["Content-Security-Policy"].split("; "))
    assert (response.status_code, response.mimetype) == (200, "text/html")
    assert policy["default-src"] == policy["frame-ancestors"] == "'none'"
    assert set(policy.values()) == {"'none'", "'self'"}
    assert not re.search(r"<style|\sstyle=|\son\w+=|<script(?![^>]*src=)|//", response.text)


def test_files_have_the_right_type_whatever_the_system_says(get, monkeypatch):
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_, **__: ("text/plain", None))
    files = [path for path in WEB.rglob("*") if path.suffix in TYPES]
    assert len(files) > 20
    for path in files:
        response = get(f"/web/{path.relative_to(WEB).as_posix()}")
        assert (response.status_code, response.mimetype) == (200, TYPES[path.suffix])
        assert response.headers["X-Content-Type-Options"] == "nosniff"


def test_the_cards_styles_and_every_status_icon_are_the_modules_own(get):
    assert ".tussle-card" in get("/web/cards.css").text
    assert {get(f"/web/icons/{status.replace('_', '-')}.svg").mimetype for status in STATUSES} == {"image/svg+xml"}


def test_a_browser_checks_its_copy_so_that_an_upgrade_shows_at_once(get):
    first = get("/web/scripts/main.js")
    assert first.headers["Cache-Control"] == "no-cache"
    assert get("/web/scripts/main.js", headers={"If-None-Match": first.headers["ETag"]}).status_code == 304


@pytest.mark.parametrize(
    "name", ["tsconfig.json", "scripts", "missing.js", "../version.py", "icons/../../x.css", "a%00.js"]
)
def test_nothing_but_the_pages_files_is_served(get, name):
    assert get(f"/web/{name}").status_code in (404, 422)


def test_the_combatant_form_has_every_field_and_every_kind_of_weapon():
    form = (WEB / "scripts" / "dialogs" / "combatant-form.js").read_text(encoding="utf-8")
    fields = FIELDS.keys() - {"conditions"}  # The dialog behind the Binding meter sets those, at any time.
    assert [name for name in (*fields, *WEAPON_KINDS) if not re.search(f'"{name}["/]', form)] == []

import pytest
from playwright.sync_api import expect

from tests.web.table import DESKTOP, PHONE, grab

pytestmark = pytest.mark.browser


@pytest.mark.parametrize(
    ("device", "scheme"), [(DESKTOP, "light"), (PHONE, "dark")], ids=["desktop-light", "phone-dark"]
)
def test_a_fight_has_no_serious_finding(new_tab, service, crypt, device, scheme):
    grab(service)
    table = new_tab(**device, color_scheme=scheme).open()
    table.pick("Brom", "Orc")
    table.dice(brom_attack=15, brom_binding=5, orc_attack=19).play("bar", "End round")
    table.dice(brom_attack=15, brom_effect=4).play("moves", "Choke Orc")
    table.play("bar", "Undo")
    table.dice(brom_attack=15, brom_effect=6).play("moves", "Tackle Orc")
    table.part("moves").get_by_text("Snares, magic and modifiers").click()
    table.page.get_by_label("Show chances").check()
    table.page.get_by_label("Show chart").check()
    expect(table.part("chart")).to_contain_text("Exact")
    assert table.serious_findings() == []


def test_the_first_pages_the_dialogs_and_the_shared_views_have_no_serious_finding(new_tab, service):
    table = new_tab()
    table.page.goto(service.url)
    expect(table.page.get_by_role("heading", name="Sign in")).to_be_visible()
    findings = table.serious_findings()
    expect(table.open().page.get_by_role("heading", name="Start a fight")).to_be_visible()
    findings += table.serious_findings()
    table.load_sample("Take him alive")
    table.dice(brom_attack=15).play("moves", "Grab Orc")
    viewer = service.request("POST", "/v1/keys", json={"role": "viewer"}).json()["key"]
    for name in (
        "New encounter",
        "Edit Orc",
        "adjust Orc",
        "Options",
        "Share",
        "Foundry",
        "Webhooks",
        "Real dice",
        "End fight",
    ):
        table.page.get_by_role("button", name=name).click()
        expect(table.part("dialog")).to_be_visible()
        findings += table.serious_findings()
        table.page.keyboard.press("Escape")
    for fragment in (f"view={viewer}", f"view={viewer}&overlay=1"):
        other = new_tab().open(fragment)
        expect(other.picture("Brom grabs Orc.")).to_be_visible()
        findings += other.serious_findings()
    assert findings == []

import pytest
from playwright.sync_api import expect

from tests.web.tab import DESKTOP, PHONE, grab

pytestmark = pytest.mark.browser


@pytest.mark.parametrize(
    ("device", "scheme"), [(DESKTOP, "light"), (PHONE, "dark")], ids=["desktop-light", "phone-dark"]
)
def test_a_fight_has_no_serious_finding(new_tab, service, crypt, device, scheme):
    grab(service)
    tab = new_tab(**device, color_scheme=scheme).open()
    tab.pick("Brom", "Orc")
    tab.dice(brom_attack=15, brom_binding=5, orc_attack=19).play("bar", "End round")
    tab.dice(brom_attack=15, brom_effect=4).play("moves", "Choke Orc")
    tab.play("bar", "Undo")
    tab.dice(brom_attack=15, brom_effect=6).play("moves", "Tackle Orc")
    tab.set_modifier(2)
    tab.page.get_by_label("Show chances").check()
    tab.page.get_by_label("Show chart").check()
    expect(tab.part("chart")).to_contain_text("Exact")
    assert tab.serious_findings() == []


def test_the_first_pages_the_dialogs_and_the_shared_views_have_no_serious_finding(new_tab, service):
    tab = new_tab()
    tab.page.goto(service.url)
    expect(tab.page.get_by_role("heading", name="Sign in")).to_be_visible()
    findings = tab.serious_findings()
    expect(tab.open().page.get_by_role("heading", name="Start a fight")).to_be_visible()
    findings += tab.serious_findings()
    tab.load_sample("Take him alive")
    tab.dice(brom_attack=15).play("moves", "Grab Orc")
    viewer = service.request("POST", "/v1/keys", json={"role": "viewer"}).json()["key"]
    player = service.request("POST", "/v1/keys", json={"role": "player", "combatants": ["brom"]}).json()["key"]
    service.act("Take him alive", {"type": "setup"}, rulings={"natural_rolls": False})
    for name in (
        "Here only",
        "Orc’s hit points",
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
        tab.page.get_by_role("button", name=name).click()
        expect(tab.part("dialog")).to_be_visible()
        findings += tab.serious_findings()
        tab.page.keyboard.press("Escape")
    for fragment in (f"view={viewer}", f"view={player}", f"view={viewer}&overlay=1"):
        other = new_tab().open(fragment)
        expect(other.picture("Brom grabs Orc.")).to_be_visible()
        findings += other.serious_findings()
    assert findings == []

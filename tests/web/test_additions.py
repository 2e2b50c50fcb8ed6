import pytest
from playwright.sync_api import expect

from tests.web.tab import BROM, ORC, grab, stored

pytestmark = pytest.mark.browser

CORA = {"id": "cora", "name": "Cora", "strength": 13, "weapon": {"kind": "large", "damage": "1d8"}}
DELL = {"id": "dell", "name": "Dell", "strength": 12}
OCTOPUS = {"id": "octopus", "name": "Octopus", "kind": "monster", "size": "large", "strength": 15, "hit_points": 30}


def opened_with(new_tab, service, *combatants):
    service.act("crypt", {"type": "setup"}, combatants=list(combatants))
    return new_tab().open()


def entry_of(service, name):
    return next(each for each in stored(service)["combatants"] if each["name"] == name)


def test_a_python_seizes_a_hero_and_a_friend_frees_him(new_tab):
    tab = new_tab().open()
    tab.load_sample("In the coils")
    tab.dice(python_attack=15, python_damage=2, python_binding=[2, 1]).play("moves", "Seize Brom")
    expect(tab.picture("Python seizes Brom.")).to_be_visible()
    tab.page.get_by_label("Show chart").check()
    expect(tab.part("chart")).to_contain_text("Brom is seized, and a seizure has no round-by-round odds.")
    for _ in range(2):
        tab.dice(brom_attack=1, python_damage=4).play("bar", "End round")
    expect(tab.row("Brom")).to_contain_text("13 hp")

    tab.pick("Cora", "Brom")
    assert tab.dice(cora_attack=19, cora_binding=6).play("moves", "Pull Brom free")["outcome"] == "freed"
    expect(tab.row("Brom")).not_to_contain_text("Seized")
    expect(tab.picture("Python seizes Brom.")).to_have_count(0)


def test_an_octopus_holds_three_and_loses_an_arm(new_tab, service):
    tab = opened_with(new_tab, service, BROM, CORA, DELL, OCTOPUS)
    tab.press("roster", "Edit Octopus")
    expect(tab.part("dialog")).to_contain_text("has to include Strength")
    tab.fill(**{"Damage each round": "1d3"})
    tab.page.get_by_label("Seizing attack").select_option("tentacles")
    expect(tab.part("dialog")).to_contain_text("eight limbs")
    tab.part("dialog").get_by_text("Change the preset’s numbers").click()
    tab.fill(Limbs=3)
    findings = tab.serious_findings()
    tab.submit("Save")
    assert entry_of(service, "Octopus")["seizing_attack"] == {"preset": "tentacles", "each_round": "1d3", "limbs": 3}

    tab.pick("Octopus", "Brom")
    tab.press("moves", "Several targets…")
    for name in ("Cora", "Dell"):
        tab.part("dialog").get_by_label(name).check()
    findings += tab.serious_findings()
    tab.submit("Pick them")
    assert tab.play("moves", "Seize after a hit ×3")["outcomes"] == ["seized"] * 3
    expect(tab.picture("Octopus seizes Brom. Octopus seizes Cora. Octopus seizes Dell.")).to_be_visible()

    tab.pick("Cora", "Dell")
    tab.dice(cora_attack=20, cora_damage=6).play("moves", "Cut Dell free")
    expect(tab.row("Dell")).not_to_contain_text("Seized")
    expect(tab.row("Octopus")).to_contain_text("23 hp")
    tab.pick("Octopus", "Dell")
    expect(tab.button("moves", "Grab Dell")).to_be_visible()
    expect(tab.button("moves", "Seize Dell")).to_have_count(0)
    assert findings == []


def test_ten_kobolds_mob_a_fighter_in_one_click(new_tab, service):
    kobolds = [{"id": f"k{n}", "name": f"Kobold {n}", "kind": "monster", "size": "small"} for n in range(1, 11)]
    tab = opened_with(new_tab, service, BROM, *kobolds)
    tab.pick("Kobold 1", "Brom")
    tab.press("moves", "Every Kobold (10)")
    tab.set_modifier(1)
    rolls = {f"k{n}_attack": 19 if n <= 7 else 2 for n in range(1, 11)}
    reply = tab.dice(**rolls).play("moves", "Grab Brom ×10")
    assert (len(tab.sent), len(reply["tokens"]["brom"]["by"]["grappling"])) == (1, 7)
    assert [each["modifier"] for each in reply["action"]["actions"]] == [1] * 10
    expect(tab.part("card").locator("article")).to_have_count(1)
    expect(tab.button("moves", "Grab Brom ×3")).to_be_visible()
    assert tab.serious_findings() == []
    tab.play("bar", "Undo")
    assert stored(service)["links"] == []
    tab.press("moves", "Only Kobold 1")
    expect(tab.button("moves", "Grab Brom")).to_be_visible()


def test_an_orc_is_pinned_tied_and_carried_off(tab):
    tab.dice(brom_attack=15).play("moves", "Grab Orc")
    for _ in range(2):
        tab.dice(brom_attack=15, brom_binding=6, orc_attack=2).play("bar", "End round")
    tab.play("moves", "Tie Orc up")
    expect(tab.row("Orc")).to_contain_text("Tied")
    assert tab.play("moves", "Carry Orc")["tokens"]["orc"]["follows"] == "brom"
    expect(tab.picture("Brom carries Orc.")).to_be_visible()
    tab.play("moves", "Untie Orc")
    expect(tab.picture("Brom carries Orc.")).to_have_count(0)
    assert tab.dice(brom_attack=15, brom_effect=5).play("moves", "Shove Orc")["tokens"]["orc"]["pushed"] == 5


def test_only_the_snares_that_one_has_are_offered_and_any_can_be_a_trap(tab, service):
    tab.press("roster", "Add a combatant")
    tab.fill(Name="Fighter")
    tab.submit("Add")
    assert entry_of(service, "Fighter")["snares"] == []

    tab.press("roster", "Edit Fighter")
    tab.press("dialog", "Your own snares…")
    tab.fill(**{"Snare’s name": "Клей pot", "Binding dice": "1d4"})
    findings = tab.serious_findings()
    tab.press("dialog", "Add snare")
    tab.page.get_by_role("checkbox", name="Клей pot").check()
    tab.submit("Save")
    tab.pick("Fighter", "Orc")
    tab.part("moves").get_by_text("Snares, magic and modifiers").click()
    expect(tab.part("moves").get_by_role("group", name="Snare", exact=True).get_by_role("button")).to_have_count(1)
    tab.play("moves", "Клей pot on Orc")

    tab.press("moves", "Spring a trap…")
    tab.part("dialog").get_by_label("Victim").select_option(label="Brom")
    tab.part("dialog").get_by_label("Snare").select_option("web")
    findings += tab.serious_findings()
    assert "actor" not in tab.play("dialog", "Spring it")["action"]
    expect(tab.row("Brom")).to_contain_text("Snared")
    assert findings == []


def test_two_moves_pressed_before_a_reply_take_one_modifier_between_them(tab):
    held = []
    tab.set_modifier(2)
    tab.page.route("**/actions", lambda route: held.append(route), times=1)
    for name in ("Attack Orc", "Attack Orc", "Shove Orc"):
        tab.button("moves", name).press("Enter")
    held[0].continue_()
    expect(tab.part("card")).to_contain_text("Shove")
    assert [(each["action"]["type"], each["action"].get("modifier")) for each in tab.sent] == [
        ("attack", 2),
        ("maneuver", None),
    ]


def test_a_modifier_still_waits_after_a_refusal(tab, service):
    tab.set_modifier(2)
    tab.page.route("**/actions", lambda route: (grab(service), route.continue_()), times=1)
    tab.press("moves", "Grab Orc")
    expect(tab.page.locator(".notices .notice")).to_be_visible()
    expect(tab.part("bar")).to_contain_text("Next action: +2 to hit")
    tab.allow_failed_requests("409")


def test_a_new_campaign_is_offered_a_rule_set_once_and_can_play_first(new_tab, service):
    tab = new_tab().open()
    tab.load_sample("Take him alive")
    tab.dice(brom_attack=15).play("moves", "Grab Orc")
    assert tab.serious_findings() == []
    tab.page.reload()
    tab.part("rule-set-offer").get_by_role("button", name="Dungeon (recommended)").click()
    expect(tab.part("rule-set-offer")).to_have_count(0)
    assert service.request("GET", "/v1/options").json()["stated"] == {"rule_set": "dungeon"}


def test_options_follow_the_rule_set_and_a_campaign_in_play_gets_no_offer(new_tab, service):
    tab = opened_with(new_tab, service, BROM, ORC)
    expect(tab.row("Brom")).to_be_visible()
    expect(tab.part("rule-set-offer")).to_have_count(0)
    tab.page.get_by_role("button", name="Options").click()
    tab.fill(**{"Being prone": 1})
    tab.page.get_by_role("radio", name="Dungeon").check()
    expect(tab.page.get_by_label("Overbearing")).to_have_value("3")
    expect(tab.page.get_by_label("Being prone")).to_have_value("1")
    tab.page.get_by_label("Clinches lapse").check()
    tab.submit("Save")
    stated = service.request("GET", "/v1/options").json()["stated"]
    assert stated == {"rule_set": "dungeon", "prone_modifier": 1, "clinch_lapses": True}

    tab.page.get_by_role("button", name="Options").click()
    tab.press("dialog", "Back to defaults")
    tab.submit("Save")
    assert service.request("GET", "/v1/options").json()["stated"] == {"rule_set": "dungeon"}

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.web.tab import stored

pytestmark = pytest.mark.browser

ROOM = """12. The cistern. The water is black and still.

8 Gutterlings: AC 7 [12], HD 1-1 (3hp), Att 1 × knife (1d4), THAC0 19 [0], MV 60' (20'), ML 7

On the top shelf crouch 3 larder gremlins (AC 7; HD 1-1; hp 2, 3, 6; #AT 1; D 1-4; ML 6).

Cistern Coiler: AC 4 [15], HD 6* (29hp), Att 1 × bite (1d6 + constriction), THAC0 14 [+5]
"""
PARTY = [{"combatant": {"name": name, "strength": 14, "hit_points": 12}} for name in ("Ada", "Bo", "Cy", "Di")]

COUNT_CLICKS = "window.clicks = 0; addEventListener('pointerdown', () => window.clicks++, true)"
PASTE = """(text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""
DROP = """(text) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "room.txt"));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def by_name(service, encounter="crypt"):
    return {each["name"]: each for each in stored(service, encounter)["combatants"]}


def test_a_room_and_a_saved_party_go_from_text_to_a_first_grab_in_four_clicks(new_tab, service):
    service.request("POST", "/v1/bestiary", json={"creatures": PARTY, "party": "Tuesday"})
    tab = new_tab().open()
    tab.page.evaluate(COUNT_CLICKS)
    tab.page.get_by_role("button", name="Paste stat blocks").click()
    expect(tab.part("dialog").get_by_role("textbox")).to_be_focused()
    tab.page.keyboard.insert_text(ROOM)
    expect(tab.part("dialog")).to_contain_text("12 combatants to add")
    expect(tab.part("dialog").locator(".guess").filter(has_text="Seizing attack")).to_have_count(1)
    assert service.request("GET", "/v1/encounters").json()["encounters"] == []
    tab.page.get_by_label("Tuesday").check()
    tab.submit("Add")
    tab.play("moves", "Grab Gutterling 1")

    assert tab.page.evaluate("clicks") == 4
    everyone = by_name(service, "Encounter")
    assert len(everyone) == 16
    assert [everyone[f"Larder gremlin {n}"]["hit_points"] for n in (1, 2, 3)] == [2, 3, 6]
    assert everyone["Cistern Coiler"]["snares"] == []


def test_what_cannot_be_read_is_named_and_the_rest_is_corrected_and_added(tab, service):
    expect(tab.row("Orc")).to_be_visible()
    tab.page.evaluate(PASTE, f"{ROOM}\n2 cave newts (hp 4, 5)\n\n3 pale moths (hp 1, 1, 2)")
    expect(tab.part("dialog").locator(".unread li")).to_have_count(2)
    findings = tab.serious_findings()
    tab.page.get_by_role("checkbox", name="Gutterling").uncheck()
    tab.fill(**{"How many of Larder gremlin": 4})
    tab.press("dialog", "Edit Cistern Coiler")
    tab.page.get_by_label("Size").select_option("huge")
    tab.press("dialog", "Keep")
    expect(tab.page.locator("dialog")).to_have_count(1)
    expect(tab.part("dialog")).to_contain_text("5 combatants to add")
    tab.submit("Add")

    everyone = by_name(service)
    assert [everyone[f"Larder gremlin {n}"]["hit_points"] for n in (1, 2, 3, 4)] == [2, 3, 6, 2]
    coiler = everyone["Cistern Coiler"]
    assert (len(everyone), coiler["size"]) == (7, "huge")
    assert "size" not in coiler["assumed"]
    assert "seizing_attack" in coiler["assumed"]
    tab.play("bar", "Undo")
    assert list(by_name(service)) == ["Brom", "Orc"]
    assert findings == []


def test_a_file_is_dropped_or_chosen_and_a_lost_reply_adds_nobody_twice(tab, service, tmp_path):
    book = openpyxl.Workbook()
    for row in (["Name", "Kind", "Count", "AC", "HD"], ["<b>Bog hound", "monster", 2, 6, 2]):
        book.active.append(row)
    book.save(tmp_path / "fen.xlsx")
    tab.page.evaluate(DROP, ROOM)
    expect(tab.part("dialog")).to_contain_text("12 combatants to add")
    with tab.page.expect_file_chooser() as chooser:
        tab.press("dialog", "Choose a file…")
    chooser.value.set_files(tmp_path / "fen.xlsx")
    expect(tab.part("dialog").get_by_role("listitem")).to_contain_text(["AC 13"])
    tab.page.get_by_label("Armour class in this text").select_option("ascending")
    expect(tab.part("dialog").get_by_role("listitem")).to_contain_text(["AC 6"])
    tab.page.route("**/combatants", lambda route: (route.fetch(), route.abort()), times=1)
    tab.submit("Add")
    assert sorted(by_name(service)) == ["<b>Bog hound 1", "<b>Bog hound 2", "Brom", "Orc"]
    tab.allow_failed_requests("ERR_FAILED")


def test_creatures_and_a_party_are_saved_found_added_and_deleted(tab, service):
    tab.press("roster", "Edit Orc")
    tab.press("dialog", "Save to bestiary")
    expect(tab.part("dialog")).to_contain_text("Saved in the bestiary: Orc.")
    tab.press("dialog", "Save to bestiary")
    expect(tab.part("dialog")).to_contain_text("The bestiary already has Orc.")
    tab.press("dialog", "Cancel")
    expect(tab.page.locator("dialog")).to_have_count(1)
    tab.submit("Cancel")
    tab.page.evaluate(PASTE, ROOM)
    tab.press("dialog", "Save to bestiary")
    expect(tab.part("dialog")).to_contain_text("Saved in the bestiary: Gutterling")
    tab.submit("Cancel")

    for count in (6, 2):
        tab.press("roster", "Bestiary")
        tab.fill(**{"Find by name": "gutterlings"})
        expect(tab.part("dialog").get_by_role("listitem")).to_have_count(1)
        tab.fill(**{"How many of Gutterling": count})
        tab.submit("Add Gutterling")
    assert list(by_name(service))[2:] == [f"Gutterling {n}" for n in range(1, 9)]

    tab.press("roster", "Bestiary")
    tab.press("dialog", "Save this party…")
    tab.fill(**{"Party’s name": "Tuesday"})
    tab.press("dialog", "Save")
    expect(tab.part("dialog")).to_contain_text("A party: Brom")
    assert tab.serious_findings() == []
    tab.press("dialog", "Delete Orc")
    tab.press("dialog", "Delete")
    expect(tab.part("dialog").get_by_role("listitem")).to_have_count(4)
    names = [each["name"] for each in service.request("GET", "/v1/bestiary").json()["entries"]]
    assert names == ["Cistern Coiler", "Gutterling", "Larder gremlin", "Tuesday"]

"""The GM pastes an encounter table, and changes it in the editor."""

from playwright.sync_api import expect

from page.browsing import MARKUP, barriers, fault_at, press, type_in, unfold
from page.editing import saved

PASTED = f"2d6\tEncounter\n2-4\t2d4 wolves\n5-9\tNothing\n10-12\t{MARKUP}"


def test_pasting_a_table_and_editing_it(visit, server, vale):
    page = visit(server.address(vale, mode="edit"), expecting="422")
    unfold(page, "Encounter tables")
    press(page, "Paste a table")
    box, pasting = page.get_by_role("dialog"), page.get_by_label("Cells from a spreadsheet")
    pasting.fill(PASTED.replace("5-9", "4-9"))
    expect(box).to_contain_text("row 3: 4-9 overlaps row 2 (2-4)")
    pasting.fill(PASTED)
    expect(box.locator("output")).to_have_text(["16.7%", "66.7%", "16.7%"])
    expect(box).to_contain_text("Every row counts as hostile")
    page.get_by_label("Hostile, row 3").uncheck()
    page.get_by_label("It is for").select_option(label="Mountains (terrain)")
    expect(box).to_contain_text("Rolled in mountains")
    expect(box).to_contain_text("16.7% of rolls are hostile")
    assert barriers(page) == []
    press(page, "Keep")
    saved(page, "Table: mountains")

    entry = page.get_by_role("listitem").filter(has_text="2d6, 17% hostile. Rolled in mountains.")
    entry.get_by_role("button").click()
    expect(page.get_by_label("What is met, row 3")).to_have_value(MARKUP)
    type_in(page, "Roll, row 3", "10-11")
    expect(box).to_contain_text("no row has 12")
    press(page, "Save")
    expect(fault_at(page, "Roll, row 3")).to_contain_text("There is a gap")
    press(page, "Add a row")
    page.get_by_label("Counts as, row 4").select_option(label="Roll on Lair")
    page.get_by_label("Where it applies").select_option(label="Raiders (faction)")
    expect(box.locator("output")).to_have_text(["16.7%", "66.7%", "13.9%", "2.8%"])
    press(page, "Save")
    expect(page.locator("#answer")).to_contain_text("19% hostile. Rolled in")

    shown = server.call("GET", f"maps/{vale}/tables")["tables"][0]
    assert (shown["hostile"], shown["table"]["rows"][2]["kind"]) == (7 / 36, "neutral")
    assert [area["name"] for area in shown["table"]["applies"]] == ["mountains", "Raiders"]

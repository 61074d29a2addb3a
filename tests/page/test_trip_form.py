"""The trip's form keeps what the GM gave it, and no answer outlives the question that it was for."""

import openpyxl
from playwright.sync_api import expect

from overland.names import fold
from page.browsing import (
    TRIP,
    VALE,
    asked,
    fault_at,
    hold,
    press,
    query,
    route_names,
    settled,
    type_in,
    unfold,
)


def test_a_value_that_is_refused_withdraws_the_routes_until_it_is_mended(visit, server, vale):
    page = visit(server.address(vale, **TRIP, vehicle='{"tank": 30}'), expecting="422")
    for label, wrong, complaint in (
        ("Tank", 7.5, "Enter a whole number."),
        ("Spare cans", 900, "100 or less"),
    ):
        expect(route_names(page).first).to_be_visible()
        type_in(page, label, wrong)
        expect(fault_at(page, label)).to_contain_text(complaint)
        expect(page.locator("#answer").get_by_role("alert")).to_contain_text(label)
        expect(route_names(page)).to_have_count(0)
        type_in(page, label, 30)
        expect(route_names(page).first).to_be_visible()
        expect(page.get_by_role("alert")).to_have_count(0)
    type_in(page, "To", "Twon")
    expect(fault_at(page, "To")).to_contain_text("Did you mean Town?")
    press(page, "Town")
    expect(route_names(page).first).to_be_visible()

    page.get_by_label("Fuel now").press("e")
    page.keyboard.press("Tab")
    expect(route_names(page)).to_have_count(0)
    type_in(page, "Fuel now", "")
    expect(route_names(page).first).to_be_visible()


def test_nothing_is_done_with_the_old_answer_while_the_new_one_is_awaited(visit, server, vale):
    page = visit(server.address(vale, **TRIP))
    release = hold(page, "**/plan", "POST")
    with page.expect_request("**/plan"):
        press(page, "Reverse")
    page.get_by_role("button", name="South way").press("Enter")
    assert "route=" not in query(page)
    expect(page.locator("#answer > [aria-busy]")).to_be_visible()
    release()
    settled(page)
    press(page, "South way")
    assert "route=" in query(page)


def test_the_form_forgets_nothing(visit, server, vale):
    driven = {
        "vehicle": '{"tank": 30}',
        "pace": "low",
        "via": '[{"place": "Mill", "pace": "high", "hours": 1}]',
    }
    page = visit(server.address(vale, **TRIP, **driven))
    press(page, "On foot", "radio")
    expect(page.get_by_label("Pace to it").get_by_role("option")).to_have_text(["As the rest", "Foot"])
    assert asked(page) == {**TRIP, "via": [{"place": "Mill", "hours": 1}]}
    press(page, "By vehicle", "radio")
    assert (asked(page)["vehicle"], asked(page)["pace"]) == ({"tank": 30}, "low")

    unfold(page, "Avoid")
    type_in(page, "Keep away from", "Frod")
    expect(fault_at(page, "Keep away from")).to_have_text("The map has no such place or tile.")
    page.get_by_label("Keep away from", exact=True).fill("ford")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Remove Avoid: Ford")).to_be_visible()
    assert asked(page)["avoid"] == {"tiles": ["Ford"]}

    unfold(page, "Party")
    press(page, "List travellers who differ")
    type_in(page, "Name", "Rex")
    press(page, "Needs no food", "checkbox")
    press(page, "Add")
    expect(page.locator('summary[data-key="Party"]')).to_contain_text("4 travellers")
    type_in(page, "Travellers", 6)
    assert asked(page)["party"] == {"members": [{"name": "Rex", "rations": 0}, {"count": 5}]}
    press(page, "Remove Rex, needs no food")
    assert asked(page)["party"] == {"size": 6}


def test_picked_routes_have_names_of_their_own_and_are_in_the_downloads(visit, server, vale):
    page = visit(server.address(vale, **TRIP, vehicle="{}", routes=1, view='{"detail": "tradeoffs"}'))
    for name in ("Your pick 1", "Your pick 2"):
        page.get_by_role("button", name="Another route").last.press("Enter")
        expect(page.get_by_role("button", name=name, exact=True)).to_have_attribute("aria-pressed", "true")
    page.reload()
    press(page, "Days", "tab")
    with page.expect_download() as download:
        press(page, "Spreadsheet")
    with download.value.path().open("rb") as file:
        cells = {cell for row in openpyxl.load_workbook(file).worksheets[0].values for cell in row}
    assert cells >= {"Your pick 1", "Your pick 2", "North road"}

    press(page, "Session sheet", "tab")
    press(page, "Print the sheet")
    sheet = page.frame_locator("iframe").locator("body")
    expect(sheet).to_contain_text("Your pick 2")
    expect(sheet).not_to_contain_text("Your pick 1")
    press(page, "Close")

    press(page, "Remove this pick")
    expect(route_names(page).last).to_have_text("Your pick 1")
    press(page, "Reverse")
    settled(page)
    expect(route_names(page).filter(has_text="Your pick")).to_have_count(0)


def test_the_plan_speaks_in_the_forms_words(visit, server):
    ruled = server.add_map(f"{VALE}\n[rules.terrain.plains]\ncost = 3\n")
    asking = {"clock": "false", "closures": '[{"place": [5, 7]}]', "view": '{"detail": "sheet"}'}
    page = visit(server.address(ruled, **TRIP, **asking), expecting="422")
    expect(page.get_by_role("alert")).to_contain_text('untick "Count moving hours only"')
    expect(page.get_by_text("South way is not open")).to_contain_text("The way is barred at [5, 7]")
    expect(page.get_by_text("House rules apply")).to_contain_text("Plains (terrain)")
    unfold(page, "Limits")
    type_in(page, "Most surprises", 0)
    expect(fault_at(page, "Most surprises")).to_contain_text("No route keeps within 0. A limit of")


def test_a_stop_lasts_whole_days_and_one_click_spares_a_group_its_wait(visit, server, vale):
    page = visit(server.address(vale, **TRIP, via='["Mill"]', depart='{"time": "23:00"}'))
    press(page, "Time and pace for stop 1")
    type_in(page, "Days there", 2)
    press(page, "Start the day's travel at 23:00")
    trip = {"via": [{"place": "Mill", "days": 2}], "depart": {"time": "23:00"}, "window": {"start": "23:00"}}
    assert asked(page) == {**TRIP, **trip}
    expect(page.locator(".entry").first).to_contain_text("23:001 tile south")

    press(page, "Ask", "tab")
    press(page, "Who first", "radio")
    type_in(page, "The rivals start at", "Ford")
    press(page, "Start the rivals' day's travel at 23:00")
    settled(page)
    expect(page.get_by_role("button", name="day's travel at")).to_have_count(0)
    expect(page.get_by_role("region", name="The rivals").get_by_label("Break camp at")).to_have_value("23:00")


def test_the_page_and_the_library_agree_on_which_names_are_the_same(visit, server, vale):
    names = [" Old_Mill - Ford", "King\N{RIGHT SINGLE QUOTATION MARK}s  Road", "Große Brücke", "かがみ"]
    folding = "async (names) => names.map((await import('/static/lib/words.js')).fold)"
    assert visit(server.address(vale)).evaluate(folding, names) == list(map(fold, names))

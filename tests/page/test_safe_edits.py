"""No edit lands on the wrong thing, loses what is being typed, or leaves an old answer showing."""

import pytest
from playwright.sync_api import expect

from page.browsing import TRIP, VALE, fault_at, hold, press, query, route_names, settled, type_in, unfold
from page.editing import downloaded, edit_elsewhere, file_of, saved

LINKS = "".join(
    f'[[links]]\nname = "{name}"\nfrom = "Mill"\nto = "Ford"\nmiles = {miles}\n'
    for name, miles in (("Drove", 10), ("King", 20), ("Market", 30))
)


@pytest.fixture
def roads(server):
    return server.add_map(VALE.replace('rumour = "Said to be quiet."', 'follow = ["Market"]') + LINKS)


def lengths(page):
    return {link["name"]: link["miles"] for link in downloaded(page)["links"]}


def test_a_double_click_deletes_one_thing(visit, server, roads):
    page = visit(server.address(roads, mode="edit"))
    for section, name in (("Links", "King"), ("Named routes", "North road")):
        unfold(page, section)
        press(page, name)
        page.get_by_role("button", name="Delete").dblclick()
        saved(page, f"Delete {name}")
    assert lengths(page) == {"Drove": 10, "Market": 30}
    assert [route["name"] for route in file_of(server, roads)["routes"]] == ["South way"]


def test_an_edit_finds_its_own_thing_in_a_map_that_was_changed_elsewhere(visit, server, roads):
    def change(file):
        del file["links"][0]
        file["links"][0]["rumour"] = "Tolls."

    page = visit(server.address(roads, mode="edit"), expecting="409")
    unfold(page, "Links")
    press(page, "King")
    edit_elsewhere(server, roads, change)
    type_in(page, "Length", 50)
    press(page, "Save")
    assert lengths(page) == {"King": 50, "Market": 30}
    assert file_of(server, roads)["links"][0]["rumour"] == "Tolls."

    press(page, "King")
    edit_elsewhere(server, roads, lambda file: file["links"].pop(0))
    type_in(page, "Length", 60)
    for _ in range(2):
        press(page, "Save")
        expect(page.get_by_role("alert")).to_contain_text("King has been deleted")
    press(page, "Cancel")
    assert lengths(page) == {"Market": 30}


def test_a_house_rule_survives_the_save_of_the_one_before_and_reaches_the_plan(visit, server, vale):
    page = visit(server.address(vale, **TRIP))
    expect(route_names(page).first).to_be_visible()
    press(page, "Edit", "tab")
    unfold(page, "House rules")
    release = hold(page, "**/file", "PUT")
    type_in(page, "Dawn", "05:00")
    page.get_by_label("Ford hours").fill("")
    page.keyboard.type("1")
    release()
    saved(page, "House rule: Dawn")
    page.keyboard.type("0")
    press(page, "Plan", "tab")
    release()
    expect(page.get_by_text("House rules apply")).to_contain_text("Ford hours: 10")
    assert file_of(server, vale)["rules"] == {"settings": {"dawn": "05:00", "ford_hours": 10}}


def test_an_answer_is_made_again_after_an_edit_in_another_window(visit, server, vale):
    page = visit(server.address(vale, **TRIP))
    expect(route_names(page).filter(has_text="North road")).to_be_visible()
    edit_elsewhere(server, vale, lambda file: file["routes"][0].update(name="High road"))
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(route_names(page).filter(has_text="High road")).to_be_visible()


def test_a_rename_is_followed_and_a_deletion_asks_first(visit, server, roads):
    page = visit(server.address(roads, mode="edit", **TRIP), expecting="409")
    for section, name in (("Links", "Market"), ("Places", "Town")):
        unfold(page, section)
        press(page, name)
        type_in(page, "Name", f"New {name}")
        press(page, "Save")
        saved(page, f"Edit {name}")
    route = file_of(server, roads)["routes"][0]
    assert (route["to"], route["follow"], "to=New+Town" in query(page)) == ("New Town", ["New Market"], True)

    press(page, "New Town")
    press(page, "Delete")
    question = page.get_by_role("dialog", name="Delete New Town?")
    expect(question).to_contain_text("The named route South way is deleted.")
    waiting = page.get_by_role("dialog", name="New Town", exact=True)
    expect(waiting.locator("form")).to_have_css("opacity", "0.55")
    expect(waiting).to_have_css("opacity", "1")
    question.get_by_role("button", name="Cancel").click()
    press(page, "Cancel")
    press(page, "Undo")
    saved(page, "Edit Market")
    assert "to=Town" in query(page)
    assert len(file_of(server, roads)["routes"]) == 2


def test_a_fault_is_at_its_field_until_it_is_mended(visit, server, roads):
    page = visit(server.address(roads, mode="edit"), expecting="422")
    unfold(page, "Links")
    press(page, "Add a link")
    type_in(page, "From", "Mill")
    type_in(page, "Length", 2)
    press(page, "Save")
    expect(fault_at(page, "To")).to_have_text("Fill this in.")
    type_in(page, "To", "Twon")
    press(page, "Save")
    expect(fault_at(page, "To")).to_have_text('There is no place called "Twon". Did you mean Town?')
    type_in(page, "To", "Town")
    expect(page.get_by_role("alert")).to_have_count(0)
    press(page, "Cancel")

    unfold(page, "House rules")
    type_in(page, "Dawn", "early")
    expect(fault_at(page, "Dawn")).to_have_text('This should be a time such as "06:00".')
    type_in(page, "Dawn", "05:00")
    settled(page)
    expect(page.get_by_role("alert")).to_have_count(0)

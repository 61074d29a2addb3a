"""The GM declares a supply, marks a well, and says what the party carries."""

from playwright.sync_api import expect

from page.browsing import TRIP, press, tile, type_in, unfold
from page.editing import downloaded, saved


def test_a_new_supply_and_a_well_are_saved_and_removed(visit, server, vale):
    page = visit(server.address(vale, mode="edit"))
    unfold(page, "Supplies")
    press(page, "Add a supply")
    type_in(page, "Name", "Torches")
    type_in(page, "Used in a day", "2")
    press(page, "Swamp", "checkbox")
    press(page, "Save")
    saved(page, "Edit the supply Torches")
    press(page, "Place", "radio")
    page.mouse.click(*tile(page, 12, 8))
    type_in(page, "Name", "Well")
    press(page, "Water", "checkbox")
    press(page, "Torches", "checkbox")
    press(page, "Save")
    saved(page, "Add Well")
    file = downloaded(page)
    assert file["rules"]["supplies"] == {
        "torches": {"daily": "party.size", "times": 2, "refill_at": ["swamp"]}
    }
    assert file["places"][-1]["refills"] == ["water", "torches"]

    press(page, "Remove the supply torches")
    saved(page, "Remove the supply torches")
    file = downloaded(page)
    assert ("supplies" in file.get("rules", {}), file["places"][-1]["refills"]) == (False, ["water"])


def test_too_little_water_is_warned_of(visit, server, vale):
    page = visit(server.address(vale, **TRIP))
    unfold(page, "Party")
    type_in(page, "Water carried", "1")
    expect(page.get_by_text("The party carries 1 water, and needs at least")).to_be_visible()

"""The GM paints fog and a mistake, plans as the party would, and copies its options for a chat."""

from playwright.sync_api import expect

from page.browsing import TRIP, drag, press, tile, type_in
from page.editing import saved


def test_from_painting_fog_to_a_message_for_the_chat(visit, server, vale):
    page = visit(server.address(vale, mode="edit", **TRIP))
    press(page, "Fog", "radio")
    press(page, "Does not know this", "radio")
    press(page, "Small", "radio")
    drag(page, tile(page, 5, 4), tile(page, 6, 4))
    saved(page, "Paint fog")
    press(page, "Wrong map", "radio")
    press(page, "A place", "radio")
    type_in(page, "The name of the place", "Lost City")
    page.mouse.click(*tile(page, 8, 7))
    saved(page, "Change the party's map")
    file = server.call("GET", f"maps/{vale}/file")["file"]
    assert file["layers"]["known"].split()[2:4] == ["x" * 14, "xxxx....xxxxxx"]
    assert [(it["place"], it["tiles"]) for it in file["mistakes"]] == [("Lost City", [[8, 7]])]

    page.get_by_role("tab", name="Plan").click()
    expect(page.get_by_text("GM only").first).to_be_attached()
    page.get_by_role("checkbox", name="Plan on the party's map").click()
    expect(page.get_by_text("on the true map:")).to_be_visible()
    expect(page.get_by_text("GM only")).to_have_count(0)
    press(page, "North road")
    expect(page.get_by_text("North road, on the true map:")).to_be_visible()
    press(page, "Offer to players")
    press(page, "Offer these routes")
    press(page, "Copy for chat")
    assert page.get_by_label("The message").input_value().startswith("**The way to Town**\n**A. ")

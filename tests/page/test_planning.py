"""The GM plans a trip."""

import json

import pytest
from playwright.sync_api import expect

from page.browsing import (
    MARKUP,
    PHONE,
    TRIP,
    VALE,
    asked,
    drag,
    fault_at,
    fits_the_screen,
    press,
    route_names,
    settled,
    tile,
    type_in,
    unfold,
)


def shows_the_plan(page, server, map_id, trip):
    plan = server.call("POST", f"maps/{map_id}/plan", trip)
    routes, advised = plan["routes"], next(it for it in plan["routes"] if it["id"] == plan["advice"]["route"])
    settled(page)
    assert asked(page) == trip
    expect(route_names(page)).to_have_text([*dict.fromkeys(route["way"] for route in routes)])
    expect(page.locator(".advice p")).to_have_text(plan["advice"]["text"].split("\n"))
    if advised["gm_only"]:  # The page opens on a route that gives no secret away.
        advised = min((it for it in routes if not it["gm_only"]), key=lambda it: it["believed"]["hours"])
    entries = [entry["text"] for day in advised["itinerary"] for entry in day["entries"]]
    expect(page.locator(".entry > :last-child")).to_have_text(entries)
    return routes


def test_typed_places_give_routes_and_the_address_holds_the_question(visit, server, vale):
    page = visit(server.address(vale))
    type_in(page, "From", "vault")
    type_in(page, "To", "TOWN")
    routes = shows_the_plan(page, server, vale, TRIP)

    press(page, "South way")
    page.reload()
    expect(page.get_by_role("button", name="South way", pressed=True)).to_be_visible()
    south = next(route for route in routes if route["name"] == "South way")
    expect(page.locator(".day")).to_have_count(len(south["itinerary"]))

    press(page, "Reverse")
    shows_the_plan(page, server, vale, {"from": "Town", "to": "Vault"})
    page.go_back()
    expect(page.get_by_label("From", exact=True)).to_have_value("Vault")


def test_stops_are_clicked_and_dragged_on_the_map(visit, server, vale):
    page = visit(server.address(vale))
    settled(page)
    page.mouse.click(*tile(page, 0, 4))
    page.mouse.click(*tile(page, 12, 0))
    shows_the_plan(page, server, vale, {"from": "Vault", "to": [12, 0]})

    drag(page, tile(page, 12, 0), tile(page, 13, 4))
    shows_the_plan(page, server, vale, TRIP)

    page.mouse.click(*tile(page, 2, 8))
    press(page, "Stop here on the way")
    shows_the_plan(page, server, vale, {**TRIP, "via": ["Mill"]})


def test_the_forms_make_the_request(visit, server, vale):
    page = visit(server.address(vale, **TRIP))
    press(page, "By vehicle", "radio")
    type_in(page, "Tank", 30)
    press(page, "High", "checkbox")
    for title in ("Party", "When", "Forecast", "Limits", "Avoid", "Factions"):
        unfold(page, title)
    type_in(page, "Travellers", 5)
    page.get_by_role("checkbox", name="Scout").check()
    type_in(page, "At", "14:30")
    press(page, "Add a day")
    page.get_by_label("Weather on day 1").select_option("Rain")
    type_in(page, "Most hours", 90)
    press(page, "Mountains", "checkbox")
    page.get_by_role("combobox", name="Raiders").select_option("Friendly")
    trip = {
        **TRIP,
        "vehicle": {"tank": 30},
        "pace": ["low", "medium"],
        "party": {"size": 5, "scout": True},
        "depart": {"time": "14:30"},
        "weather": ["rain"],
        "limits": {"hours": 90},
        "avoid": {"terrain": ["mountains"]},
        "stances": {"raiders": "friendly"},
    }
    shows_the_plan(page, server, vale, trip)

    press(page, "Save party")
    type_in(page, "Name", "Drifters")
    press(page, "Save")
    expect(page.get_by_text("Drifters is saved.")).to_be_visible()
    page.goto(server.address(vale, **TRIP))
    unfold(page, "Party")
    press(page, "Saved parties")
    press(page, "Drifters")
    kept = {key: trip[key] for key in ("pace", "party", "stances")}
    shows_the_plan(page, server, vale, {**TRIP, **kept, "vehicle": {"tank": 30, "cans": 0}})


@pytest.mark.parametrize(
    ("map_id", "start", "end", "option", "pace"),
    [
        ("crown-coast", "Fernwatch", "Crownspire", "Mount", "Hurry"),
        ("old-forest", "Thistlewick", "Highmarket", "Load", "Forage"),
        ("three-roads", "Enclave Sentius", "Phoenix", "Perception die", "Fast"),
        ("exclusion-zone", "Checkpoint", "The Array", "Load", "Careful"),
    ],
)
def test_each_ruleset_has_its_own_forms(visit, server, map_id, start, end, option, pace):
    trip = {"from": start, "to": end}
    page = visit(server.address(map_id, **trip))
    shows_the_plan(page, server, map_id, trip)
    unfold(page, "Party")
    expect(page.get_by_label(option, exact=True)).to_be_visible()
    expect(page.get_by_role("checkbox", name=pace)).to_be_visible()
    expect(page.get_by_role("radio", name="By vehicle")).to_have_count(0)


def test_a_closed_bridge_changes_the_routes(visit, server, vale):
    page = visit(server.address(vale, **TRIP))
    settled(page)
    page.mouse.click(*tile(page, 10, 2))
    press(page, "What if it is closed?")
    type_in(page, "To day", 9)
    press(page, "Plan with it")
    shows_the_plan(page, server, vale, {**TRIP, "closures": [{"place": [10, 2], "last_day": 9}]})
    expect(page.get_by_text("[10, 2]: closed, days 1 to 9").first).to_be_visible()


def test_any_point_of_the_trade_off_plot_can_be_picked(visit, server, vale):
    page = visit(server.address(vale, **TRIP, vehicle="{}", routes=1))
    press(page, "Trade-offs", "tab")
    dot = page.get_by_role("button", name="Another route").last
    figures = dot.locator("title").text_content().removeprefix("Another route")
    before = route_names(page).count()
    dot.press("Enter")
    expect(route_names(page)).to_have_count(before + 1)
    assert page.locator(".lettered[aria-pressed=true] title").text_content().endswith(figures)
    page.reload()
    expect(route_names(page).nth(before)).to_have_attribute("aria-pressed", "true")


def test_a_refusal_says_what_to_change(visit, server, vale):
    page = visit(server.address(vale, **{"from": "Vault", "to": "Twon", "via": "7"}), expecting="40.|422")
    expect(page.get_by_text("The address has via in a form that cannot be read")).to_be_visible()
    expect(fault_at(page, "To")).to_contain_text("Twon")
    press(page, "Town")
    shows_the_plan(page, server, vale, TRIP)


def test_names_and_notes_stay_text(visit, server):
    hostile = VALE
    for name in ("Vale", "North road", "Said to be quiet.", "The key is under the stone."):
        hostile = hostile.replace(f'"{name}"', json.dumps(MARKUP))
    town = f"{MARKUP} Town"
    page = visit(
        server.address(server.add_map(hostile.replace('"Town"', json.dumps(town))), **{**TRIP, "to": town})
    )
    press(page, MARKUP)
    expect(page.locator(".rumour")).to_contain_text(MARKUP)
    expect(page.locator(".entry").last).to_contain_text(town)
    page.mouse.click(*tile(page, 6, 8))
    expect(page.locator(".spot-menu")).to_contain_text(MARKUP)
    press(page, "Players", "tab")
    press(page, "Offer these routes")
    player = visit(page.get_by_label("Players' link", exact=True).input_value(), **PHONE)
    expect(player.get_by_role("heading", level=1)).to_contain_text(town)
    assert page.locator("img[src=x]").count() == player.locator("img[src=x]").count() == 0


def test_the_map_pans_and_zooms_with_a_mouse_or_fingers(visit, server, vale):
    page = visit(server.address(vale, **TRIP), **PHONE)
    settled(page)
    assert fits_the_screen(page)
    (x, y), readout = tile(page, 6, 4), page.locator(".readout")
    step = tile(page, 7, 4)[0] - x

    def points_at(column):
        page.mouse.move(x + 4 * step, y + 1)
        page.mouse.move(x + 4 * step, y)
        expect(readout).to_contain_text(f"[{column}, 4]")

    # Near a corner the menu opens under the finger, and the tap must not go on to press what is there.
    page.touchscreen.tap(*tile(page, 9, 8))
    expect(page.get_by_role("button", name="Go here")).to_be_visible()
    page.keyboard.press("Escape")
    assert asked(page) == TRIP

    def with_a_finger(*points):
        for kind, at in zip(("touchStart", "touchMove", "touchEnd"), (*points, None), strict=True):
            fingers = [{"x": at[0], "y": at[1]}] if at else []
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    touch = page.context.new_cdp_session(page)
    with_a_finger(tile(page, 13, 4), tile(page, 9, 7))
    expect(page.get_by_label("To", exact=True)).to_have_value("Ford")
    settled(page)
    press(page, "Show the whole map")

    points_at(10)
    for kind, gap in (("touchStart", 20), ("touchMove", 30), ("touchMove", 40), ("touchEnd", None)):
        fingers = [{"x": x + side * gap, "y": y} for side in (-1, 1)] if gap else []
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    points_at(8)
    drag(page, (x, y), (x + 2 * step, y))
    points_at(7)

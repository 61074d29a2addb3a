"""Odds, the simulation and the session sheet."""

import json

from playwright.sync_api import expect

from page.browsing import TRIP, press, type_in, unfold


def test_odds_and_simulation_show_the_servers_figures(visit, server, vale):
    page = visit(server.address(vale, **TRIP, view=json.dumps({"seed": 7})))
    press(page, "South way")
    press(page, "Odds", "tab")
    south = {**TRIP, "route": "South way"}
    surprised = server.call("POST", f"maps/{vale}/odds", south)["trip"]["surprised"]
    expect(page.locator(".verdict")).to_contain_text(f"unaware {surprised['at_least_one']:.0%}")

    press(page, "Simulate", "tab")
    unfold(page, "Deadline, weather and supplies")
    type_in(page, "Deadline, in hours", 80)
    dice = {"seed": 7, "weather": "roll", "deadline_hours": 80}
    arrival = server.call("POST", f"maps/{vale}/simulate", south | dice)["arrival"]
    expect(page.locator(".verdict")).to_contain_text(f"{arrival['p50']}, and nine in ten by {arrival['p90']}")
    expect(page.get_by_text("By the deadline")).to_be_visible()
    expect(page.get_by_role("img", name="fights").first).to_be_visible()

    press(page, "Compare the routes in the same weather")
    verdict = server.call("POST", f"maps/{vale}/compare", TRIP | dice)["verdict"]
    expect(page.get_by_text(verdict)).to_be_visible()


def test_the_session_sheet_is_looked_over_printed_and_saved(visit, server, vale):
    page = visit(server.address(vale, **TRIP))
    press(page, "North road")
    press(page, "Session sheet", "tab")
    type_in(page, "Seed", 7)
    sheet = server.call("POST", f"maps/{vale}/prep", {**TRIP, "seed": 7})
    days = next(route["days"] for route in sheet["routes"] if route["name"] == "North road")
    met = [check["entry"] for day in days for check in day["checks"] if check["encounter"]]
    assert met
    expect(page.locator(".entry")).to_contain_text(met)

    press(page, "Print the sheet")
    expect(page.frame_locator("iframe").locator("body")).to_contain_text(met[0])
    press(page, "Close")
    press(page, "Players' handout")
    expect(page.frame_locator("iframe").locator("body")).to_contain_text("Said to be quiet.")
    expect(page.frame_locator("iframe").locator("body")).not_to_contain_text(met[0])
    press(page, "Close")
    with page.expect_download() as download:
        press(page, "CSV")
    assert met[0] in download.value.path().read_text(encoding="utf-8-sig")

"""Odds, the simulation and the session sheet."""

import csv
import json

from playwright.sync_api import expect

from page.browsing import PHONE, TRIP, press, query, settled, type_in, unfold


def test_odds_and_simulation_show_the_servers_figures(visit, server, vale):
    page = visit(server.address(vale, **TRIP, view=json.dumps({"seed": 7})))
    press(page, "South way")
    press(page, "Odds", "tab")
    south = {**TRIP, "route": "South way"}
    surprised = server.call("POST", f"maps/{vale}/odds", south)["trip"]["surprised"]
    expect(page.locator(".verdict")).to_contain_text(f"surprised {surprised['at_least_one']:.0%}")

    press(page, "Simulate", "tab")
    press(page, "Rolled", "radio")
    unfold(page, "Deadline and supplies")
    type_in(page, "Deadline, in hours", 80)
    dice = {"seed": 7, "weather": "roll", "deadline_hours": 80}
    arrival = server.call("POST", f"maps/{vale}/simulate", south | dice)["arrival"]
    expect(page.locator(".verdict")).to_contain_text(f"{arrival['p50']}, and nine in ten by {arrival['p90']}")
    expect(page.get_by_text("By the deadline")).to_be_visible()
    expect(page.get_by_role("img", name="fights").first).to_be_visible()

    press(page, "Compare the routes in the same weather")
    verdict = server.call("POST", f"maps/{vale}/compare", TRIP | dice)["verdict"]
    expect(page.get_by_text(verdict)).to_be_visible()
    press(page, "Clear", "radio")
    press(page, "Compare the routes in the same weather")
    clear = server.call("POST", f"maps/{vale}/compare", TRIP | dice | {"weather": []})["routes"]
    rolled = server.call("POST", f"maps/{vale}/compare", TRIP | dice)["routes"]
    arrivals = [route["arrival"]["p90"] for route in clear]
    assert arrivals != [route["arrival"]["p90"] for route in rolled]
    expect(page.locator("tbody td:nth-child(4)")).to_have_text(arrivals)


def test_the_session_sheet_is_looked_over_printed_and_saved(visit, server, vale):
    page = visit(server.address(vale, **TRIP))
    press(page, "North road")
    press(page, "Session sheet", "tab")
    press(page, "Rolled", "radio")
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


def sheet_rows(page):
    with page.expect_download() as download:
        press(page, "CSV")
    return list(csv.DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines()))


def routes_on_the_sheet(page):
    return list(dict.fromkeys(row["route"] for row in sheet_rows(page)))


def test_one_choice_of_weather_holds_for_odds_simulation_and_sheet(visit, server, vale):
    trip = {**TRIP, "weather": ["overcast"]}
    page = visit(server.address(vale, **TRIP, weather='["overcast"]', view='{"seed": 7}'))
    for tab in ("Odds", "Simulate", "Session sheet"):
        press(page, tab, "tab")
        expect(page.get_by_role("tabpanel")).to_contain_text("Weather: overcast, then clear.")
    assert {row["weather"] for row in sheet_rows(page) if row["day"] != "1"} == {"clear"}
    press(page, "Simulate", "tab")
    surprised = server.call("POST", f"maps/{vale}/simulate", {**trip, "seed": 7, "route": "advised"})[
        "chances"
    ]["surprised"]
    expect(page.locator(".facts").first).to_contain_text(f"Surprised{surprised['chance']:.0%}")

    press(page, "Rolled", "radio")
    expect(page.locator('summary[data-key="Forecast"]')).to_contain_text("Overcast, then rolled")
    expect(page.get_by_role("tabpanel")).to_contain_text("Weather: overcast, then rolled.")
    rolled = page.locator(".facts div", has_text="Surprised").locator("dd").inner_text()
    press(page, "Odds", "tab")
    expect(page.get_by_text("Exact odds need known weather")).to_contain_text(rolled)
    press(page, "Session sheet", "tab")
    rows = sheet_rows(page)
    assert rows[0]["weather"] == "overcast"
    assert {row["weather"] for row in rows} > {"clear", "overcast"}


def test_the_sheet_holds_the_chosen_route_and_those_ticked_for_this_trip(visit, server, vale):
    page = visit(server.address(vale, **TRIP, view='{"detail": "sheet"}'), **PHONE)
    settled(page)
    variant = server.call("POST", f"maps/{vale}/plan", TRIP)["routes"][-1]
    proposal = variant["name"]
    page.locator(f'summary[data-key="variants of {variant["way"]}"]').click()
    press(page, proposal)
    assert set(routes_on_the_sheet(page)) == {proposal, "North road", "South way"}
    for name in ("North road", "South way"):
        page.get_by_title(name, exact=True).click()
    assert routes_on_the_sheet(page) == [proposal]
    page.get_by_title("South way", exact=True).click()
    press(page, "North road")
    assert set(routes_on_the_sheet(page)) == {"North road", "South way"}

    press(page, "Print the sheet")
    sheet = page.frame_locator("iframe").locator("html")
    expect(sheet).to_contain_text("South way")
    assert sheet.evaluate("page => page.scrollWidth <= page.clientWidth")
    press(page, "Close")

    press(page, "Reverse")
    settled(page)
    assert "onSheet" not in query(page)

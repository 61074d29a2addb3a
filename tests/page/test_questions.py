"""Each question around the route."""

import csv

import pytest
from playwright.sync_api import expect

from page.browsing import TRIP, asked, barriers, drag, press, route_names, settled, tile, type_in


@pytest.fixture
def ask(visit, server, vale):
    def asking(question, **trip):
        page = visit(server.address(vale, **trip))
        press(page, "Ask", "tab")
        press(page, question, "radio")
        return page

    return asking


@pytest.fixture
def answered(server, vale):
    """Checks that a page shows the verdict for a request, and gives the reply."""

    def shown(page, path, request):
        reply = server.call("POST", f"maps/{vale}/{path}", request)
        expect(page.locator(".verdict")).to_have_text(reply["verdict"])
        settled(page)
        return reply

    return shown


def test_how_far(ask, answered):
    page = ask("How far")
    page.mouse.click(*tile(page, 0, 4))
    answered(page, "reach", {"from": "Vault"})
    page.get_by_role("combobox", name="How far").select_option("In some days")
    type_in(page, "Days", 2)
    reply = answered(page, "reach", {"from": "Vault", "days": 2})
    expect(page.locator("#answer h3")).to_have_count(len(reply["bands"]))
    expect(page.locator("#answer li button")).to_have_text(["Mill"])
    press(page, "Mill")
    expect(page.locator(".entry").last).to_contain_text("Mill")


def test_when_to_leave(ask, answered):
    page = ask("When", **TRIP, weather='["heavy_storm"]')
    type_in(page, "Arrive by day", 6)
    reply = answered(page, "departures", {**TRIP, "weather": ["heavy_storm"], "deadline": {"day": 6}})
    expect(route_names(page)).to_have_text([way["name"] for way in [*reply["tactics"], reply["latest"]]])
    expect(page.get_by_text("Too late").first).to_be_visible()
    page.get_by_role("table").get_by_role("button").nth(1).click()
    expect(page.locator(".day h2").first).to_contain_text("Day 2")


def test_who_gets_there_first(ask, answered):
    page = ask("Who first", **TRIP, view='{"seed": 3}')
    page.mouse.click(*tile(page, 2, 8))
    race = {**TRIP, "seed": 3}
    answered(page, "race", {**race, "rival": {"from": "Mill"}})
    page.get_by_role("region", name="The rivals").get_by_role("radio", name="By vehicle").click()
    drag(page, tile(page, 2, 8), tile(page, 9, 7))
    reply = answered(page, "race", {**race, "rival": {"from": "Ford", "vehicle": {}}})
    expect(page.locator(".card").last).to_contain_text(reply["groups"][1]["cut_off"]["time"])


def test_in_which_order(ask, answered):
    page = ask("Order", **{"from": "Vault"})
    for number, stop in enumerate(["Town", "Mill", "Ford"], 1):
        press(page, "Add a stop")
        type_in(page, f"Stop {number}", stop)
    answered(page, "order", {"from": "Vault", "stops": ["Town", "Mill", "Ford"]})
    press(page, "Plan in this order")
    for label, place in {"Stop 1": "Mill", "Stop 2": "Ford", "To": "Town"}.items():
        expect(page.get_by_label(label, exact=True)).to_have_value(place)


def test_how_far_everything_is(ask, answered):
    page = ask("Distances")
    reply = answered(page, "times", {})
    press(page, "The whole table")
    assert reply["places"][0] == "Vault"
    takes = reply["takes"][0][1:]
    expect(page.get_by_role("dialog").locator("tbody tr").first.locator(".heat")).to_have_text(takes)
    press(page, "Close")
    for place in ("Mill", "Town"):
        type_in(page, "Add a place to the table", place)
    expect(page.get_by_role("table").get_by_role("rowheader")).to_have_text(["Town"])
    with page.expect_download() as download:
        press(page, "Download as CSV")
    cells = {
        cell for row in csv.reader(download.value.path().read_text("utf-8-sig").splitlines()) for cell in row
    }
    assert cells & set(reply["places"]) == {"Mill", "Town"}


def test_what_if_it_is_closed(ask, answered):
    page = ask("What if", **TRIP)
    press(page, "Close something")
    type_in(page, "Place or tile", "10, 2")
    press(page, "Plan with it")
    reply = answered(page, "what-if", {**TRIP, "closures": [{"place": [10, 2]}]})
    expect(page.locator(".card.chosen")).to_contain_text(reply["after"]["arrives"])


def test_axe_finds_nothing_in_any_question(ask):
    rivals = '{"race": {"trip": {"from": "Mill"}}}'
    page = ask("How far", **TRIP, via='["Ford"]', closures='[{"place": [10, 2]}]', view=rivals)
    for question in ("How far", "When", "Who first", "Order", "Distances", "What if"):
        press(page, question, "radio")
        expect(page.get_by_role("radio", name=question)).to_be_focused()
        expect(page.locator(".verdict")).to_be_visible()
        assert barriers(page) == []


def test_an_order_keeps_the_destination_however_the_trip_ends(ask, answered):
    page = ask("Order", **TRIP, via='["Ford", "Mill"]')
    answered(page, "order", {**TRIP, "stops": ["Ford", "Mill"]})
    page.get_by_label("The trip ends").select_option("Back at the start")
    reply = answered(page, "order", {"from": "Vault", "to": "Vault", "stops": ["Ford", "Mill", "Town"]})
    press(page, "Plan in this order")
    assert asked(page) == {"from": "Vault", "to": "Vault", "via": [stop["place"] for stop in reply["via"]]}


def test_distances_says_what_it_leaves_out(ask, answered):
    page = ask("Distances", limits='{"hours": 20}')
    for place in ("Mill", "2, 8", "mill", "Town"):
        type_in(page, "Add a place to the table", place)
    expect(page.get_by_text("Mill is in the table already.")).to_be_visible()
    answered(page, "times", {"places": ["Mill", "Town"]})
    expect(page.locator("#answer")).to_contain_text("limits (Most hours: 20) do not apply")

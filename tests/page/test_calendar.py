from playwright.sync_api import expect

from page.browsing import TRIP, VALE, asked, barriers, fault_at, press, settled, type_in, unfold
from page.editing import file_of, saved

COAST = '[[zones]]\nname = "Coast"\narea = [[0, 0], [3, 8]]\n'
GREGORIAN = '[calendar]\nmonths = "gregorian"\ntoday = "23 October 2287"\n'


def test_a_gm_makes_a_calendar_and_a_climate_and_gives_them_to_a_zone(visit, server):
    id = server.add_map(VALE + COAST)
    page = visit(server.address(id, mode="edit"), expecting="422")
    unfold(page, "Calendar")
    press(page, "Add a calendar")
    press(page, "Its own months", "radio")
    type_in(page, "Month", "Harvest")
    press(page, "Add a month")
    second = page.get_by_role("group", name="Month 2", exact=True)
    for label, text in {"Month": "Frost", "Season": "winter", "Dawn": "09:00", "Dusk": "15:00"}.items():
        type_in(second, label, text)
    type_in(page, "Today", "31 Harvest")
    press(page, "Save")
    expect(fault_at(page, "Today")).to_contain_text("that month has 30 days")
    assert barriers(page) == []
    type_in(page, "Today", "30 Harvest")
    press(page, "Save")
    saved(page, "Edit the calendar")

    unfold(page, "Climates")
    press(page, "Add a climate")
    type_in(page, "Name", "Wet")
    press(page, "Add a die")
    second = page.get_by_role("group", name="Die 2", exact=True)
    second.get_by_label("In", exact=True).select_option("Winter")
    type_in(second, "Rain", 40)
    assert barriers(page) == []
    press(page, "Save")
    saved(page, "Edit the climate Wet")

    unfold(page, "Zones")
    press(page, "Coast")
    page.get_by_label("Climate", exact=True).select_option("Wet")
    page.get_by_role("group", name="Closed in").get_by_label("Frost").check()
    press(page, "Save")
    expect(page.get_by_role("dialog")).to_have_count(0)
    file = file_of(server, id)
    assert (file["calendar"]["today"], file["calendar"]["months"][1]["dusk"]) == ("30 Harvest", "15:00")
    assert (file["zones"][0]["climate"], file["zones"][0]["closed"]) == ("wet", ["Frost"])
    winter = file["rules"]["climates"]["wet"][1]
    assert (winter["season"], winter["faces"]["rain"]) == (["winter"], 40)


def test_the_table_of_departures_fits_its_panel_with_dates_in_it(visit, server):
    dated = server.add_map(VALE + COAST + GREGORIAN)
    page = visit(server.address(dated, **TRIP, mode="ask", depart='{"date": "20 September"}'))
    press(page, "When", "radio")
    assert page.get_by_role("group", name="Departures").evaluate("it => it.scrollWidth <= it.clientWidth")


def test_a_trip_takes_a_date_and_a_zones_forecast(visit, server):
    page = visit(server.address(server.add_map(VALE + COAST + GREGORIAN), **TRIP))
    settled(page)
    unfold(page, "When")
    type_in(page, "Date of day 1", "1 march")
    unfold(page, "Forecast")
    page.get_by_label("Other weather in").select_option("Coast")
    page.get_by_label("Weather in Coast on day 1").select_option("Rain")
    assert (asked(page)["depart"], asked(page)["zone_weather"]) == ({"date": "1 march"}, {"Coast": ["rain"]})
    settled(page)
    expect(page.get_by_role("heading", name="Day 1, Thursday 1 March 2288")).to_contain_text("Rain")


def test_a_zones_forecast_days_of_rest_and_what_the_advice_favours_outlive_a_reload(visit, server):
    parts = {"zone_weather": '{"Coast":["rain"]}', "rest_every": 7, "prefer": "hours"}
    page = visit(server.address(server.add_map(VALE + COAST), **TRIP, **parts))
    settled(page)
    assert asked(page) == {**TRIP, **parts, "zone_weather": {"Coast": ["rain"]}}


def test_an_offer_keeps_a_zones_forecast_from_the_party(visit, server):
    id = server.add_map(VALE + COAST)
    page = visit(server.address(id, **TRIP))
    settled(page)
    unfold(page, "Forecast")
    page.get_by_label("Other weather in").select_option("Coast")
    page.get_by_label("Weather in Coast on day 1").select_option("Rain")
    press(page, "Offer to players")
    press(page, "Offer these routes")
    expect(page.get_by_label("Players' link", exact=True)).to_be_visible()
    (listed,) = server.call("GET", f"offers?map={id}")["offers"]
    offer = server.call("GET", f"offers/{listed['id']}")
    assert (offer["trip"]["zone_weather"], offer["untold"]["zone_weather"]) == ({}, {"Coast": ["rain"]})


def test_the_days_of_a_long_wait_are_shown_once(visit, server):
    trip = {"from": "Highhold", "to": "Saint Orla's Hospice", "depart": '{"date":"29 Harvest"}'}
    page = visit(server.address("winter-pass", **trip))
    expect(page.get_by_text("The same each day, up to Day 64")).to_be_visible()
    expect(page.locator("section.day")).to_have_count(4)

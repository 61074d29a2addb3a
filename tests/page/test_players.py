"""The GM offers routes, and a player compares them on a phone and votes."""

import re
from contextlib import closing

from playwright.sync_api import expect

from overland_api.storage.database import Database
from overland_api.storage.store import Store
from page.browsing import PHONE, TRIP, VALE, fits_the_screen, press, route_names, settled, tile, type_in, wake


def offered(page):
    press(page, "Offer to players")
    press(page, "Offer these routes")
    return page.get_by_label("Players' link", exact=True).input_value()


def tally_of(gm):
    return gm.get_by_role("list", name="Votes").locator("> li")


def test_a_player_compares_tries_a_pace_and_votes(visit, server, vale):
    gm = visit(server.address(vale, **TRIP, vehicle="{}"))
    link = offered(gm)
    expect(gm.get_by_alt_text("QR code")).not_to_have_js_property("naturalWidth", 0)

    player = visit(link, expecting="404", **PHONE)
    expect(player.get_by_role("heading", level=1)).to_have_text("The way to Town")
    choice = server.call("GET", f"players/{link.partition('#')[2]}/options?pace=low")
    names = [option["name"] for option in choice["options"]]
    expect(route_names(player)).to_have_text(names)
    assert fits_the_screen(player)
    press(player, "Low", "radio")
    days = player.get_by_role("row", name="Takes").get_by_role("cell")
    expect(days).to_have_text([option["figures"]["takes"] for option in choice["options"]])
    expect(player.get_by_role("region", name="In short").locator("p")).to_have_text(choice["comparison"])

    press(player, "Vote for B")
    type_in(player, "Your name", "Ada")
    press(player, "Vote")
    expect(player.get_by_role("button", name="Your vote")).to_be_visible()
    tally = tally_of(gm)
    expect(tally.nth(1)).to_contain_text(re.compile(r"1 vote.*Ada \(low\)"))
    press(player, "Vote for A")
    expect(tally.nth(0)).to_contain_text("1 vote")
    expect(tally.nth(1)).to_contain_text("0 votes")

    press(gm, "Show the code, and hide the map")
    expect(gm.get_by_role("dialog").get_by_alt_text("QR code")).to_be_visible()
    press(gm, "Close")
    press(gm, "Voting is open", "checkbox")
    expect(gm.get_by_text("Closed", exact=True)).to_be_visible()
    wake(player)
    expect(player.get_by_role("button", name="Vote for B")).to_be_disabled()

    press(gm, "See what they see")
    expect(route_names(gm.frame_locator("iframe"))).to_have_text(names)
    press(gm, "Close")

    press(gm, "Revoke the link")
    expect(gm.get_by_role("dialog")).to_contain_text("It stops working on every phone")
    press(gm, "Revoke")
    expect(gm.get_by_role("button", name="Make a link for the players")).to_be_visible()
    wake(player)
    expect(player.get_by_text("This link leads nowhere")).to_be_visible()


def test_a_vote_counts_once_can_be_removed_and_starts_the_journey(visit, server, vale):
    gm = visit(server.address(vale, **TRIP, weather='["rain"]'))
    settled(gm)
    letter = gm.locator(".card", has_text="South way").locator(".card-title .letter").inner_text()
    press(gm, "Offer to players")
    press(gm, "North road", "checkbox")
    press(gm, "Offer these routes")
    player = visit(gm.get_by_label("Players' link", exact=True).input_value(), **PHONE)
    press(player, "Vote for A")
    type_in(player, "Your name", "Aad")
    press(player, "Vote")
    press(player, "Correct my name")
    type_in(player, "Your name", "Ada")
    press(player, "Save")
    expect(player.get_by_text("Voting as Ada.")).to_be_visible()
    wake(gm)
    expect(tally_of(gm)).to_contain_text([f"{letter}South way1 voteThe players see it as A, South way.Ada"])

    press(gm, "Remove Ada")
    press(gm, "Remove")
    expect(tally_of(gm)).to_contain_text(["0 votes"])
    wake(player)
    expect(player.get_by_text("Your vote is no longer counted")).to_be_visible()
    press(player, "Vote for A")

    # Next week, the address no longer holds the trip.
    gm.goto(server.address(vale, mode="players"))
    press(gm, "The way to Town")
    expect(tally_of(gm)).to_contain_text([f"{letter}South way1 vote"])
    press(gm, "Start the journey: South way")
    press(gm, "Set out")
    expect(gm.locator(".entry").last).to_contain_text("Route: South way.")
    expect(gm.locator("#question .facts")).to_contain_text("WeatherRain")


def test_an_open_phone_forgets_what_is_hidden_and_says_when_it_is_cut_off(visit, server, vale):
    journey = server.call("POST", f"maps/{vale}/journeys", TRIP)
    player = visit(journey["share"]["url"], expecting="INTERNET_DISCONNECTED", **PHONE)
    settled(player)
    mill, readout = tile(player, 2, 8), player.locator(".readout")
    player.mouse.move(*mill)
    expect(readout).to_contain_text("Mill")

    player.context.set_offline(True)
    expect(player.get_by_text("There is no connection.")).to_be_in_viewport()
    stored = server.call("GET", f"maps/{vale}/file")
    next(place for place in stored["file"]["places"] if place["name"] == "Mill")["hidden"] = True
    server.call("PUT", f"maps/{vale}/file", stored)
    player.context.set_offline(False)
    expect(player.get_by_text("There is no connection.")).to_have_count(0)
    expect(readout).to_be_empty()
    player.mouse.move(mill[0] + 1, mill[1])
    expect(readout).to_have_text("Plains · [2, 8]")


def test_a_players_page_asks_only_through_its_link_and_hears_no_secret(visit, server):
    gm = visit(server.address("old-forest", **{"from": "Thistlewick", "to": "Highmarket"}))
    link = offered(gm)
    player, replies = visit("about:blank", **PHONE), []
    player.on("response", lambda reply: replies.append(reply))
    player.goto(link)
    expect(player.get_by_role("rowheader", name="Takes")).to_be_visible()
    settled(player)

    calls = [reply for reply in replies if "/v1/" in reply.url]
    assert calls
    assert all(f"/v1/players/{link.partition('#')[2]}" in reply.url for reply in calls)
    heard = " ".join(reply.text() for reply in calls)
    places = server.call("GET", "maps/old-forest/places")["places"]
    assert {place["name"] in heard for place in places if place["hidden"]} == {False}
    expect(player.get_by_role("rowheader", name="Miles")).to_have_count(0)
    expect(player.locator(".rumour").first).to_be_visible()


def test_from_another_machine_the_gms_page_needs_the_token(visit, server, vale):
    with closing(Database(server.home)) as database:
        token = Store(database).token()
    as_if_proxied = {"X-Forwarded-For": "192.0.2.1"}
    page = visit(server.address(vale, **TRIP), expecting="401", extra_http_headers=as_if_proxied)
    expect(page.get_by_role("alert")).to_contain_text("Open the GM's link")
    page.goto(f"{page.url}#token={token}")
    expect(route_names(page).first).to_be_visible()
    assert token not in page.evaluate("location.href")
    page.reload()
    expect(route_names(page).first).to_be_visible()


def test_an_offer_starts_with_one_route_of_each_way(visit, server):
    unnamed = server.add_map(VALE.partition("[[routes]]")[0])
    routes = server.call("POST", f"maps/{unnamed}/plan", TRIP)["routes"]
    assert len({route["way"] for route in routes[:3]}) == 2
    gm = visit(server.address(unnamed, **TRIP, mode="players", route=routes[0]["id"]))
    ticked = [
        it["way"] for it in routes if gm.get_by_role("checkbox", name=it["name"], exact=True).is_checked()
    ]
    assert sorted(ticked) == sorted({route["way"] for route in routes})


def test_a_phone_gives_a_tile_the_maps_own_number(visit, server):
    numbered = server.add_map(VALE.replace('grid = "square"', 'grid = "square"\nnumbering = "0101"'))
    gm = visit(server.address(numbered, **TRIP | {"to": "[3, 1]"}))
    expect(visit(offered(gm), **PHONE).get_by_text("Vault to 0402", exact=True)).to_be_visible()

"""A journey played at the table."""

from playwright.sync_api import expect

from page.browsing import (
    PHONE,
    TRIP,
    barriers,
    fault_at,
    fits_the_screen,
    press,
    settled,
    tile,
    type_in,
    unfold,
    wake,
)


def set_out(page, route, seed=5):
    press(page, route)
    press(page, "Start the journey")
    type_in(page, "Seed", seed)
    press(page, "Set out")
    expect(page.locator(".entry").last).to_contain_text(f"Route: {route}.")


def move(page, action):
    settled(page)
    with page.expect_response(lambda reply: reply.request.method == "POST") as answer:
        press(page, action)
    settled(page)
    assert answer.value.ok, answer.value.text()
    return answer.value.json()


def players_link(page):
    unfold(page, "Players")
    return page.get_by_label("Players' link", exact=True).input_value()


def test_enclave_sentius_to_phoenix_across_a_restart(visit, server):
    page = visit(
        server.address("arizona", **{"from": "Enclave Sentius", "to": "Phoenix"}, vehicle='{"tank": 40}')
    )
    set_out(page, "Congress")
    unfold(page, "Roll at the table")
    type_in(page, "Your d20", 19)
    type_in(page, "Their 2d20", "20 3")
    typed = [entry for entry in move(page, "One step")["log"] if entry["check"]][-1]
    assert [die["face"] for die in typed["check"]["dice"][:1] + typed["check"]["detection_dice"]] == [
        19,
        20,
        3,
    ]
    expect(page.locator("#answer .news.hostile")).to_contain_text(typed["text"])

    before = page.locator("#answer").inner_text()
    move(page, "On to the next encounter")
    assert page.locator("#answer").inner_text() != before
    move(page, "Undo")
    assert page.locator("#answer").inner_text() == before

    press(page, "Change pace, weather, supplies…")
    page.get_by_label("Pace", exact=True).select_option("Low")
    type_in(page, "Fuel", 33)
    move(page, "Change")
    expect(page.get_by_text("33 of 40")).to_be_visible()
    camped = move(page, "On to camp")
    panels = page.locator("#question .facts, .clock, #answer")
    last_week = panels.all_inner_texts()

    server.kill()
    server.start()
    page.goto(server.address("arizona", mode="journey"))
    expect(page.locator(".clock")).to_have_text(camped["clock"].capitalize())
    settled(page)
    assert panels.all_inner_texts() == last_week

    press(page, "Replan")
    journey = move(page, "Take this route")
    for _ in range(60):
        if not journey["arrived"]:
            journey = move(page, "On to the next encounter")
    expect(page.get_by_text("Arrived: Phoenix")).to_be_visible()
    with page.expect_download() as download:
        press(page, "Download the log")
    assert typed["check"]["entry"] in download.value.path().read_text(encoding="utf-8")


def test_players_follow_and_learn_what_the_party_finds(visit, server, vale):
    gm = visit(server.address(vale, **TRIP))
    set_out(gm, "North road")
    player = visit(players_link(gm), **PHONE)
    camped = move(gm, "On to camp")
    expect(player.locator(".clock")).to_have_text(camped["clock"].capitalize())
    expect(player.locator("body")).not_to_contain_text("Hideout")
    gm.mouse.click(*tile(gm, 6, 8))
    move(gm, "The party learns of it")
    wake(player)
    expect(player.get_by_text("Hideout")).to_be_visible()
    assert fits_the_screen(player)

    press(gm, "Split the party…")
    type_in(gm, "Their journey is called", "Scouts")
    press(gm, "Split")
    expect(gm.get_by_role("combobox", name="Journey").get_by_role("option")).to_contain_text(
        ["Vault to Town", "Scouts"]
    )
    gm.mouse.click(*tile(gm, 2, 8))
    press(gm, "Go here instead")
    move(gm, "Take this route")
    move(gm, "On to the end")
    expect(gm.get_by_text("Arrived: Mill")).to_be_visible()


def test_only_the_gm_sees_where_a_lost_party_is(visit, server):
    gm = visit(server.address("crown-coast", **{"from": "Fernwatch", "to": "Crownspire"}))
    set_out(gm, "Through the Nashya")
    player = visit(players_link(gm), **PHONE)
    unfold(gm, "Roll at the table")
    type_in(gm, "Your d20", 1)
    move(gm, "One step")
    gm.get_by_label("Survival or Focus", exact=True).select_option("Failed")
    type_in(gm, "Heading, if they get lost", 1)
    journey = move(gm, "One step")
    assert (journey["place"][:4], journey["believed_place"][:4]) == ("0703", "0804")
    expect(gm.get_by_text("The party is lost, and")).to_contain_text(journey["believed_place"])
    wake(player)
    expect(player.locator(".verdict")).to_contain_text(journey["believed_place"], ignore_case=True)
    expect(player.locator("body")).not_to_contain_text(journey["place"], ignore_case=True)
    move(gm, "They find their bearings")
    wake(player)
    expect(player.locator(".verdict")).to_contain_text(journey["place"], ignore_case=True)


def test_axe_finds_nothing_in_a_journey(visit, server, vale):
    page = visit(server.address(vale, **TRIP))
    set_out(page, "North road")
    move(page, "On to the next encounter")
    for section in page.locator("#question summary").all():
        section.click()
    assert barriers(page) == []
    assert barriers(visit(page.get_by_label("Players' link", exact=True).input_value(), **PHONE)) == []
    press(page, "Replan")
    assert barriers(page) == []


def test_each_click_on_the_map_adds_to_the_replanning(visit, server, vale):
    page = visit(server.address(vale, **TRIP), **PHONE)
    set_out(page, "North road")
    clicks = {"Go round this": (1, 5), "Go by way of here": (2, 8), "Go here instead": (9, 7)}
    for action, spot in [*clicks.items(), ("Go by way of here", (5, 6)), ("Go round this", (7, 7))]:
        page.touchscreen.tap(*tile(page, *spot))
        move(page, action)
    assert fits_the_screen(page)
    assert page.locator(".card").first.evaluate("card => card.scrollWidth <= card.clientWidth")
    move(page, "Remove Avoid: [7, 7]")
    journey = move(page, "Take this route")
    passed = [step["to"] for step in journey["ahead"]["steps"]]
    assert (journey["to"], journey["travel"]["avoid"]["tiles"]) == ("Ford", [[1, 5]])
    assert passed.index([2, 8]) < passed.index([5, 6])
    assert [1, 5] not in passed
    assert all(name in journey["log"][-1]["text"] for name in ("Ford", "Mill", "[1, 5]"))

    # What was asked for last time is there to be added to.
    move(page, "Replan")
    expect(page.get_by_label("Stop 1", exact=True)).to_have_value("Mill")
    move(page, "Remove stop 2")
    assert [stop["place"] for stop in move(page, "Take this route")["stops"]] == ["Mill"]


def test_typed_dice_are_checked_kept_and_used_by_any_move(visit, server, vale):
    page = visit(server.address(vale, **TRIP))
    set_out(page, "North road")
    unfold(page, "Roll at the table")
    type_in(page, "Your d20", 0)
    press(page, "On to the end")
    expect(fault_at(page, "Your d20")).to_have_text("A d20 cannot show 0.")
    type_in(page, "Your d20", 19)
    move(page, "Scout around")
    first = next(entry["check"] for entry in move(page, "On to the end")["log"] if entry["check"])
    assert (first["typed"], first["dice"][0]["face"]) == (True, 19)


def test_making_camp_uses_the_typed_dice(visit, server, vale):
    server.call("POST", f"maps/{vale}/journeys", {"from": [5, 1], "to": [7, 0]})
    page = visit(server.address(vale, mode="journey"))
    unfold(page, "Roll at the table")
    type_in(page, "Your d20", 19)
    night = next(entry["check"] for entry in move(page, "Camp here")["log"] if entry["check"])
    assert (night["typed"], night["dice"][0]["face"]) == (True, 19)


def test_a_party_on_foot_takes_up_a_vehicle(visit, server, vale):
    page = visit(server.address(vale, **TRIP))
    set_out(page, "North road")
    move(page, "One step")
    press(page, "Change pace, weather, supplies…")
    page.get_by_label("Pace", exact=True).select_option("Medium, by vehicle")
    type_in(page, "Tank", 40)
    type_in(page, "Fuel in it", 25)
    journey = move(page, "Change")
    assert (journey["pace"], journey["fuel"], journey["tank"]) == ("medium", 25, 40)


def test_the_sheet_and_the_journey_tell_of_exhaustion(visit, server, vale):
    pushing = {"window": '{"hours": 24}', "view": '{"detail": "sheet", "seed": 1}'}
    page = visit(server.address(vale, **TRIP, **pushing))
    expect(page.locator(".entry", has_text="Exhaustion +1").first).to_be_visible()
    press(page, "Days", "tab")
    set_out(page, "North road")
    level = move(page, "On to the end")["counters"]["exhaustion"]
    expect(page.locator("#question .facts")).to_contain_text(f"Exhaustion{level:g}")

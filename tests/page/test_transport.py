"""Several ways of travelling on the page: ticking, drawing and editing them, and going back for one."""

import json

from playwright.sync_api import expect

from page.browsing import TRIP, VALE, asked, barriers, fault_at, press, settled, type_in, unfold
from page.editing import file_of, saved
from page.test_journey import move, players_link

SOUND = {"from": "Highmill", "to": "Westhaven"}
DRY = {**TRIP, "vehicle": '{"tank": 5}'}


def legend(page):
    return page.locator(".legend")


def choose(page, label, option):
    page.get_by_label(label, exact=True).select_option(label=option)


def test_the_gm_ticks_vessels_and_sees_where_the_party_changes(visit, server):
    page = visit(server.address("amber-sound", **SOUND))
    unfold(page, "Transport")
    for name in ("Keelboat", "Sailing ship", "Galley"):
        press(page, name, "checkbox")
    expect(page.get_by_text("There is nowhere to take up the galley.")).to_be_visible()
    expect(page.locator(".going").first).to_have_text("By keelboat to Port Amber, then by sailing ship.")
    page.locator(".card-title button").first.click()
    expect(page.locator(".entry", has_text="board the sailing ship")).to_have_count(1)
    for key in ("By keelboat or sailing ship", "Port", "Current", "Only by ferry"):
        expect(legend(page)).to_contain_text(key)
    assert barriers(page) == []

    press(page, "By keelboat", "radio")
    for name in ("Galley", "Foot"):
        press(page, name, "checkbox")
    assert asked(page)["transport"] == ["keelboat", "sailing_ship"]
    expect(page.get_by_text("Paces to choose from")).to_have_count(0)


def test_a_dry_tank_is_answered_with_a_walk_in_one_click(visit, server, vale):
    page = visit(server.address(vale, **DRY, via='["Mill"]'), expecting="422")
    press(page, "Plan it by vehicle and on foot")
    expect(page.locator(".going").first).to_contain_text("then on foot")
    press(page, "Time and pace for stop 1")
    choose(page, "Transport to it", "On foot")
    expect(page.locator(".going").first).to_have_text("All the way on foot.")

    unfold(page, "Transport")
    press(page, "Vehicle", "checkbox")
    assert asked(page) == {**TRIP, "via": ["Mill"]}
    press(page, "Vehicle", "checkbox")
    type_in(page, "The vehicle was left at", "Nowhere at all")
    expect(fault_at(page, "The vehicle was left at")).to_contain_text("Nowhere at all")
    assert asked(page)["vehicle"] == {"tank": 5}


def test_rivals_have_their_own_transport(visit, server):
    race = {"question": "race", "race": {"trip": {"from": "Highmill"}}}
    page = visit(server.address("amber-sound", mode="ask", **SOUND, view=json.dumps(race)))
    unfold(page, "Their transport")
    for name in ("Keelboat", "Sailing ship"):
        page.get_by_role("region", name="The rivals").get_by_role("checkbox", name=name).click()
    expect(page.locator(".card", has_text="The rivals")).to_contain_text("By keelboat to Port Amber")
    assert "transport" not in asked(page)


def test_a_journey_leaves_its_vehicle_and_goes_back_for_it(visit, server, vale):
    trip = {**TRIP, "vehicle": {"tank": 40}, "seed": 5, "procedure": False, "route": "North road"}
    server.call("POST", f"maps/{vale}/journeys", trip)
    page = visit(server.address(vale, mode="journey"))
    left = move(page, "One step")
    press(page, "Change transport…")
    choose(page, "Transport", "On foot")
    move(page, "Change")
    move(page, "One step")
    expect(page.get_by_text(f"Vehicle, at {left['place']}, with {left['fuel']} fuel")).to_be_visible()
    players = visit(players_link(page))
    expect(players.locator(".facts")).to_contain_text("On foot")
    expect(legend(players)).to_contain_text("By vehicle")

    press(page, "Go back for the vehicle")
    expect(page.locator(".card.chosen .going")).to_contain_text("then by vehicle")
    ahead = move(page, "Take this route")["ahead"]["steps"]
    assert (ahead[0]["to"], ahead[-1]["transport"]) == (left["at"], "vehicle")

    press(page, "Plan a new trip that may fetch it")
    settled(page)
    fetching = asked(page)
    assert (fetching["transport"], fetching["parked"]) == (["foot", "vehicle"], {"vehicle": left["at"]})
    assert fetching["vehicle"] == {"tank": 40, "fuel": left["fuel"], "cans": 0}


def test_a_raft_with_its_landing_its_lane_and_its_current(visit, server):
    ways = """
[[paths]]
kind = "river"
name = "Race"
tiles = [[10, 0], [10, 8]]

[[links]]
name = "Rope"
from = "Ford"
to = "Town"
segments = ["plains"]
"""
    vale = server.add_map(VALE + ways)
    page = visit(server.address(vale, mode="edit"))
    unfold(page, "Your own transport")
    press(page, "Add a transport")
    type_in(page, "Name", "Log raft")
    page.get_by_label("Speed, in").fill("2")
    page.get_by_role("dialog").get_by_role("checkbox", name="River").click()
    type_in(page, "It leaves at", "9:00, 14:00")
    press(page, "Save")
    saved(page, "Add the log raft")
    raft = {"speed": 2, "ground": ["river"], "departs": ["09:00", "14:00"]}
    assert file_of(server, vale)["rules"]["transport"] == {"log_raft": raft}

    for section, name in (("Places", "Ford"), ("Links", "Rope")):
        unfold(page, section)
        press(page, name)
        press(page, "Log raft", "checkbox")
        press(page, "Save")
        saved(page, f"Edit {name}")
    unfold(page, "Rivers, rail and named roads")
    press(page, "Race")
    page.get_by_label("Its current").fill("1.5")
    press(page, "Save")
    saved(page, "Edit Race")
    file = file_of(server, vale)
    assert (file["places"][3]["transport"], file["links"][0]["transport"]) == (["log_raft"], ["log_raft"])
    assert file["paths"][0]["current"] == 1.5
    for key in ("Port", "Current", "Only by log raft"):
        expect(legend(page)).to_contain_text(key)

    press(page, "Remove the log raft")
    expect(page.get_by_text("The link from Ford to Town is kept for the log raft.")).to_be_visible()


def test_editing_a_ferry_keeps_what_the_form_does_not_show(visit, server):
    ferry = "\n[rules.transport.ferry]\nspeed = { river = 2 }\nchecks = []\n"
    vale = server.add_map(VALE + ferry)
    page = visit(server.address(vale, mode="edit"))
    unfold(page, "Your own transport")
    press(page, "Ferry")
    type_in(page, "Hours to board", 1)
    press(page, "Save")
    saved(page, "Edit the ferry")
    kept = {"speed": {"river": 2}, "checks": [], "boarding_hours": 1}
    assert file_of(server, vale)["rules"]["transport"] == {"ferry": kept}

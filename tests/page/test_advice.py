"""The advice, the cards of ways, and "why not this way?"."""

from playwright.sync_api import expect

from page.browsing import TRIP, asked, drag, press, route_names, settled, tile, type_in, unfold
from page.test_map import written


def test_variants_fold_beneath_their_way_and_a_dragged_route_is_answered(visit, server, vale):
    plan = server.call("POST", f"maps/{vale}/plan", TRIP)
    variant = plan["routes"][-1]
    page = visit(server.address(vale, **TRIP))
    settled(page)
    expect(page.get_by_role("button", name=variant["name"], exact=True)).to_be_hidden()
    unfold(page, f"variants of {variant['way']}")
    press(page, variant["name"])
    expect(page.locator(".variant.chosen")).to_contain_text(variant["summary"])
    expect(page.locator(".day")).to_have_count(len(variant["itinerary"]))

    press(page, "North road")
    drag(page, tile(page, 7, 2), tile(page, 6, 0))
    expect(page.locator(".why-not")).to_contain_text("in Raiders' land")
    assert asked(page) == TRIP | {"via": [[6, 0]]}

    page.go_back()
    # The form is built anew for the trip before, and a choice made in the old one would be lost.
    expect(page.locator(".advice p")).to_have_text(plan["advice"]["text"].split("\n"))
    unfold(page, "Limits")
    page.get_by_label("Advice favours").select_option(label="Safest")
    safest = next(route for route in plan["routes"] if "risk" in route["best_for"])
    expect(page.locator(".advice b")).to_contain_text(f"{safest['name']}:")


def test_cards_keep_their_own_order_and_an_advised_variant_stays_on_the_map(visit, server, vale):
    plan = server.call("POST", f"maps/{vale}/plan", TRIP)
    *ways, last = [route for route in plan["routes"] if not route["variant"]]
    quickest = last | {
        "id": "quickest",
        "name": "Short cut",
        "variant": "with a short cut",
        "dominated": False,
    }
    plan |= {"routes": [quickest, *ways, last], "advice": plan["advice"] | {"route": "quickest"}}
    page = visit(server.address(vale, **{"from": "Vault"}))
    page.route("**/plan", lambda call: call.fulfill(json=plan))
    type_in(page, "To", "Town")
    expect(route_names(page)).to_have_text([route["name"] for route in (*ways, last)])
    press(page, last["name"])
    assert "A" in written(page)

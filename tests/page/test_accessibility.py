"""Keyboard alone, no colour, and an automated check."""

from playwright.sync_api import expect

from page.browsing import PHONE, TRIP, barriers, press, route_names, settled


def tab_to(page, control):
    for _ in range(80):
        if control.evaluate("control => control === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab does not reach {control}.")


def test_a_trip_is_planned_and_offered_by_keyboard(visit, server, vale):
    page = visit(server.address(vale))
    keys = page.keyboard
    tab_to(page, page.get_by_label("From", exact=True))
    keys.type("Vault")
    tab_to(page, page.get_by_role("application"))
    for key in ["ArrowRight"] * 6 + ["Enter"]:
        keys.press(key)
    expect(page.get_by_label("To", exact=True)).to_have_value("Town")

    south = page.get_by_role("button", name="South way", exact=True)
    tab_to(page, south)
    keys.press("Enter")
    expect(south).to_have_attribute("aria-pressed", "true")
    expect(south).to_be_focused()
    tab_to(page, page.get_by_role("tab", name="Days"))
    keys.press("ArrowRight")
    expect(page.get_by_label("Across")).to_be_visible()

    tab_to(page, page.get_by_role("tab", name="Plan"))
    keys.press("ArrowRight")
    keys.press("ArrowRight")
    tab_to(page, page.get_by_role("button", name="Offer these routes"))
    keys.press("Enter")
    player = visit(page.get_by_label("Players' link", exact=True).input_value())
    tab_to(player, player.get_by_role("button", name="Vote for A"))
    player.keyboard.press("Enter")
    player.keyboard.type("Bo\n")
    expect(page.get_by_role("list", name="Votes")).to_contain_text("Bo")


def test_routes_differ_by_letter_and_by_dashes_on_the_cards_and_on_the_map(visit, server, vale):
    page = visit(server.address(vale, **TRIP, vehicle="{}"))
    settled(page)
    letters = page.locator(".card-title .letter").all_inner_texts()
    dashes = [path.get_attribute("stroke-dasharray") or "" for path in page.locator(".dashes path").all()]
    assert len(set(letters)) == len(set(dashes)) == route_names(page).count() >= 2

    page.evaluate(
        """() => {
        window.drawn = [];
        for (const name of ["setLineDash", "fillText"]) {
            const draw = CanvasRenderingContext2D.prototype[name];
            CanvasRenderingContext2D.prototype[name] = function (first, ...rest) {
                drawn.push([first].flat().join(" "));
                draw.call(this, first, ...rest);
            };
        }
    }"""
    )
    press(page, "Show the whole map")
    assert {*letters, *dashes} <= set(page.evaluate("new Promise(requestAnimationFrame).then(() => drawn)"))


def test_axe_finds_nothing_in_planning_sharing_or_editing(visit, server, vale):
    page = visit(server.address(vale, **TRIP, vehicle="{}", weather='["rain"]', via='["Ford"]'))
    settled(page)
    for section in page.locator("summary").all():
        section.click()
    assert barriers(page) == []
    for detail in ("Trade-offs", "Odds", "Simulate", "Session sheet"):
        press(page, detail, "tab")
        assert barriers(page) == []

    press(page, "Players", "tab")
    press(page, "Offer these routes")
    link = page.get_by_label("Players' link", exact=True).input_value()
    assert barriers(page) == []
    assert barriers(visit(link, **PHONE)) == []

    press(page, "Edit", "tab")
    expect(page.get_by_role("radio", name="Select")).to_be_visible()
    for section in page.locator("#answer summary").all():
        section.click()
    assert barriers(page) == []
    press(page, "Add a link")
    assert barriers(page) == []

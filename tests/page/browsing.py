"""A small map, and the gestures that the page's tests share."""

import json
from pathlib import Path
from urllib.parse import parse_qsl

import pytest
from playwright.sync_api import expect

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
PATIENCE_MILLISECONDS = 60_000
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
MARKUP = '<img src=x onerror="document.title=1">'
WIDTH, HEIGHT = 14, 9
VALE = """format = 1
name = "Vale"
grid = "square"

[legend]
"." = "plains"
"^" = "mountains"
"~" = "river"

[layers]
terrain = '''
..........~...
..........~...
..........~...
....^^^^..~...
....^^^^..~...
....^^^^..~...
..........~...
..........~...
..........~...
'''
roads = '''
..............
..............
==============
..............
..............
..............
..............
..............
..............
'''
factions = '''
....RRRR......
....RRRR......
....RRRR......
..............
..............
..............
..............
..............
..............
'''

[factions.raiders]
symbol = "R"

[[places]]
name = "Vault"
at = [0, 4]
fuel = true

[[places]]
name = "Town"
at = [13, 4]

[[places]]
name = "Mill"
at = [2, 8]

[[places]]
name = "Ford"
at = [9, 7]

[[places]]
name = "Hideout"
at = [6, 8]
hidden = true
note = "The key is under the stone."

[[routes]]
name = "North road"
from = "Vault"
via = [[5, 2]]
to = "Town"
rumour = "Said to be quiet."

[[routes]]
name = "South way"
from = "Vault"
via = [[5, 7]]
to = "Town"
"""
TRIP = {"from": "Vault", "to": "Town"}


def settled(page):
    """Wait until the map is open, no call is unanswered and no panel is still being worked out."""
    page.wait_for_function("() => isSettled()", polling=15)


def wake(page):
    """A page that comes back into sight refreshes at once, which saves waiting for its timer."""
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def type_in(page, label, text):
    box = page.get_by_label(label, exact=True)
    box.fill(str(text))
    box.press("Tab")


def unfold(page, title):
    page.locator(f'summary[data-key="{title}"]').click()


def tile(page, x, y):
    """Where a tile of the Vale is on the screen, with the whole map shown."""
    settled(page)  # An answer that came later could move the map.
    press(page, "Show the whole map")
    box = page.get_by_role("application").bounding_box()
    scale = min((box["width"] - 32) / WIDTH, (box["height"] - 32) / HEIGHT)
    return (
        box["x"] + box["width"] / 2 + (x + 0.5 - WIDTH / 2) * scale,
        box["y"] + box["height"] / 2 + (y + 0.5 - HEIGHT / 2) * scale,
    )


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    page.mouse.up()


def query(page):
    """Of the address. `page.url` hears of a change a moment after it is made."""
    return page.evaluate("location.search")


def asked(page):
    """The plan request that the address holds."""
    parts = dict(parse_qsl(query(page)[1:]))
    trip = {key: text for key, text in parts.items() if key not in ("map", "mode", "route", "view")}
    return {
        key: text if text[0].isalpha() and text != "true" else json.loads(text) for key, text in trip.items()
    }


def hold(page, pattern, method):
    """Such calls are held back. The function that this gives waits for one, and lets it go."""
    waiting = []
    page.route(
        pattern, lambda call: waiting.append(call) if call.request.method == method else call.fallback()
    )

    def release():
        for _ in range(PATIENCE_MILLISECONDS // 10):
            if waiting:
                return waiting.pop(0).continue_()
            page.wait_for_timeout(10)
        raise AssertionError(f"The page did not call {pattern}.")

    return release


def fault_at(page, label):
    """The message that stands at a field."""
    control = page.get_by_label(label, exact=True)
    expect(control).to_have_attribute("aria-invalid", "true")
    return page.locator(f"#{control.get_attribute('aria-errormessage')}")


def route_names(page):
    return page.locator(".card-title button")


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def barriers(page):
    """What axe-core finds wrong with the page as it stands."""
    if not AXE.exists():
        pytest.skip("The accessibility check needs axe-core: run npm install.")
    settled(page)
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    found = page.evaluate("axe.run({iframes: false, resultTypes: ['violations']})")["violations"]
    return [(fault["id"], [node["html"][:120] for node in fault["nodes"][:3]]) for fault in found]

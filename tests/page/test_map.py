import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from page.browsing import HEIGHT, PHONE, TRIP, VALE, WIDTH, hold, press, settled, tile

# Notes the box of every text on the map, in the page's own pixels.
SPY = """() => {
    const draw = CanvasRenderingContext2D.prototype.fillText;
    CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
        draw.call(this, text, x, y);
        if (this.canvas.role !== "application") return;
        const frame = this.canvas.getBoundingClientRect();
        const ink = this.measureText(text);
        const corners = [-ink.actualBoundingBoxLeft, ink.actualBoundingBoxRight].flatMap((dx) =>
            [-ink.actualBoundingBoxAscent, ink.actualBoundingBoxDescent].map((dy) =>
                this.getTransform().transformPoint({ x: x + dx, y: y + dy })));
        const ratio = this.canvas.width / frame.width;
        const xs = corners.map((at) => frame.x + at.x / ratio);
        const ys = corners.map((at) => frame.y + at.y / ratio);
        written[text] = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
    };
    window.spying = true;
}"""


def written(page, button="Show the whole map"):
    """The left, top, right and bottom of each text, once the button has been pressed."""
    settled(page)
    page.evaluate("window.written = {}")
    if not page.evaluate("window.spying"):
        page.evaluate(SPY)
    press(page, button)
    return page.evaluate(
        """async () => {
        await new Promise(requestAnimationFrame);
        window.written = {};
        document.querySelector("[role=application]").dispatchEvent(new Event("blur"));
        await new Promise(requestAnimationFrame);
        return written;
    }"""
    )


def test_a_name_picks_its_place_and_covers_no_marker(visit, server):
    page = visit(server.address("arizona"))
    names, box = written(page), page.get_by_role("application").bounding_box()
    scale = min((box["width"] - 32) / 175, (box["height"] - 32) / 100)
    places = {it["name"]: it["point"] for it in server.call("GET", "maps/arizona/places")["places"]}
    assert len(names.keys() & places.keys()) > 30
    for place, (x, y) in places.items():
        x = box["x"] + box["width"] / 2 + (x - 87.5) * scale
        y = box["y"] + box["height"] / 2 + (y - 50) * scale
        for name, (left, top, right, bottom) in names.items():
            assert not (left - 2 < x < right + 2 and top - 2 < y < bottom + 2), f"{name} covers {place}"

    name = max(names.keys() & places.keys(), key=len)
    left, top, right, bottom = names[name]
    for x in (left + 2, right - 2):
        page.mouse.move(x, (top + bottom) / 2)
        expect(page.locator(".readout")).to_contain_text(name)
    page.mouse.click((left + right) / 2, (top + bottom) / 2)
    expect(page.get_by_label("From", exact=True)).to_have_value(name)


@pytest.mark.parametrize("trip", [{"map_id": "old-forest", "from": "Thistlewick", "to": "Highmarket"}, TRIP])
def test_no_name_is_cut_at_the_edge_of_a_phones_map(visit, server, vale, trip):
    page = visit(server.address(**{"map_id": vale, **trip}), **PHONE)
    whole = written(page)
    assert {trip["from"], trip["to"]} <= whole.keys()
    for names in (whole, written(page, "Zoom in"), written(page, "Zoom in")):
        box = page.get_by_role("application").bounding_box()
        # The letters on markers move off the screen with their markers.
        for name, (left, top, right, bottom) in ((name, at) for name, at in names.items() if len(name) > 1):
            assert box["x"] <= left and right <= box["x"] + box["width"], name
            assert box["y"] <= top and bottom <= box["y"] + box["height"], name


def map_over_a_picture(server, text=VALE):
    """Its west is magenta, and its east cyan."""
    image = Image.new("RGB", (WIDTH * 30, HEIGHT * 30), "#ff00ff")
    image.paste("#00ffff", (WIDTH * 15, 0, *image.size))
    image.save(content := io.BytesIO(), "PNG")
    name = server.api.post("pictures", content=content.getvalue()).json()["file"]
    return server.add_map(text.replace("[legend]", f'[picture]\nfile = "{name}"\n\n[legend]'))


def shows(page, x, y, colour):
    """Wait until the middle of a tile has about this colour."""
    page.wait_for_function(
        """([[x, y], wanted]) => {
        const canvas = document.querySelector("[role=application]");
        const frame = canvas.getBoundingClientRect();
        const ratio = canvas.width / frame.width;
        const at = [(x - frame.x) * ratio, (y - frame.y) * ratio];
        const { data } = canvas.getContext("2d").getImageData(...at, 1, 1);
        return wanted.every((level, channel) => Math.abs(level - data[channel]) < 12);
    }""",
        arg=[tile(page, x, y), colour],
    )


def test_the_gms_picture_is_the_map_and_the_tiles_can_be_shown_over_it(visit, server):
    page = visit(server.address(map_over_a_picture(server)))
    settled(page)
    shows(page, 2, 6, [255, 0, 255])
    shows(page, 12, 6, [0, 255, 255])
    press(page, "Show the tiles over the picture")
    shows(page, 2, 6, [234, 110, 210])  # half and half with the plains


def test_a_picture_that_did_not_come_with_its_map_can_be_added_and_replaced(visit, server):
    placed = '[picture]\nfile = "realm.jpg"\norigin = [15, 15]\nstep = [30, 30]\n\n[legend]'
    map_id = server.add_map(VALE.replace("[legend]", placed))
    page = visit(server.address(map_id, mode="edit"))
    for words, colour, cell in (
        ("Add the missing picture", (255, 0, 255), 30),
        ("Replace the picture", (0, 255, 255), 10),
    ):
        Image.new("RGB", (WIDTH * cell, HEIGHT * cell), colour).save(content := io.BytesIO(), "PNG")
        upload = {"name": "realm.png", "mimeType": "image/png", "buffer": content.getvalue()}
        page.get_by_label(words).set_input_files(upload)
        shows(page, 12, 7, colour)
    assert server.call("GET", f"maps/{map_id}/file")["file"]["picture"]["step"] == [10, 10]


def test_the_map_and_its_buttons_wait_until_it_has_come(visit, server, vale):
    page = visit(server.address(vale))
    box = page.get_by_role("button", name="Show the whole map").bounding_box()
    release = hold(page, "**/drawing", "GET")
    with page.expect_request("**/drawing"):
        page.reload()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.mouse.click(box["x"] - 100, box["y"] + 100)
    page.keyboard.press("0")
    release()
    page.mouse.move(*tile(page, 0, 0))
    expect(page.locator(".readout")).to_contain_text("[0, 0]")


def test_a_phones_zoom_buttons_hide_no_pin(visit, server, vale):
    page = visit(server.address(vale, **TRIP | {"to": "[13, 0]"}), **PHONE)
    darkest = """async () => {
        await new Promise(requestAnimationFrame);
        const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = document.querySelector(".map-controls");
        const pen = document.querySelector("[role=application]").getContext("2d");
        const { data } = pen.getImageData(offsetLeft, offsetTop, offsetWidth, offsetHeight);
        return Math.min(...data.filter((_, at) => at % 4 === 0 && data[at + 3] === 255));
    }"""
    assert page.evaluate(darkest) > 60

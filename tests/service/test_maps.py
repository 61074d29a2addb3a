import io

import pytest
from defusedxml import ElementTree
from PIL import Image

from overland.limits import LIMITS
from service.serving import TRIP, VALLEY, client_for, ok, refused, upload, written

LAIR = '\n[[places]]\nname = "Lair"\nat = [5, 3]\nhidden = true\n'


def test_status_states_the_version_and_every_limit(gm):
    assert ok(gm.get("/v1/status")) == {"version": gm.app.version, "limits": vars(LIMITS)}


def test_given_maps_are_listed_before_stored_and_bundled_ones(gm):
    ok(upload(gm, VALLEY, "dale.toml"))
    maps = ok(gm.get("/v1/maps"))["maps"]
    assert [(it["id"], it["original"]) for it in maps[:2]] == [("valley", "file"), ("dale", None)]
    arizona = next(it for it in maps if it["id"] == "arizona")
    assert (arizona["width"], arizona["height"], arizona["original"]) == (175, 100, "bundled")
    assert ok(gm.get("/v1/maps/ARIZONA")) == arizona


def test_a_misspelt_map_or_place_gets_suggestions(gm):
    no_map = gm.get("/v1/maps/arizna/places")
    no_place = gm.post("/v1/maps/valley/plan", json={"from": "Valt", "to": "town"})
    refused(no_map, 404, "unknown_map")
    refused(no_place, 422, "unknown_place")
    assert (no_map.json()["suggestions"], no_place.json()["suggestions"]) == (["arizona"], ["Vault"])


def test_the_gm_sees_hidden_places_unless_viewing_as_the_party(gm):
    ok(upload(gm, VALLEY + LAIR, "dale.toml"))

    def places(path):
        return [place["name"] for place in ok(gm.get(f"/v1/maps/dale/{path}"))["places"]]

    assert places("places") == places("drawing") == ["Vault", "Town", "Lair"]
    assert places("drawing?view=party") == ["Vault", "Town"]
    assert "Lair" in gm.get("/v1/maps/dale/picture?format=svg").text
    assert "Lair" not in gm.get("/v1/maps/dale/picture?format=svg&view=party").text


def test_a_drawing_gives_its_layers_as_runs(gm):
    drawing = ok(gm.get("/v1/maps/valley/drawing"))
    assert [terrain["name"] for terrain in drawing["terrains"]] == ["plains", "mountains"]
    assert drawing["layers"]["terrain"] == [0, 28, 1, 4, 0, 8, 1, 4, 0, 8, 1, 4, 0, 28]
    assert drawing["layers"]["factions"] == [-1, 84]


def test_check_names_a_place_that_cannot_be_reached(gm):
    ok(upload(gm, VALLEY + '\n[[places]]\nname = "Moon"\n', "dale.toml"))
    assert "Moon" in str(ok(gm.get("/v1/maps/dale/check"))["warnings"])


def test_a_route_s_id_prices_as_it_was_planned(gm):
    routes = ok(gm.post("/v1/maps/valley/plan", json=TRIP))["routes"]
    assert routes[0]["totals"]["days"] == 3  # Eleven tiles of plains, at four a day.
    assert {"North way", "South way"} <= {route["name"] for route in routes}
    for route in routes:
        (priced,) = ok(gm.post("/v1/maps/valley/price", json={**TRIP, "route": route["id"]}))["routes"]
        assert (priced["totals"], priced["steps"]) == (route["totals"], route["steps"])


def test_a_plan_is_drawn_as_png_or_svg(gm):
    png = gm.post("/v1/maps/valley/plan/picture?size=600", json=TRIP)
    assert (png.headers["content-type"], Image.open(io.BytesIO(png.content)).format) == ("image/png", "PNG")
    svg = gm.post("/v1/maps/valley/plan/picture?format=svg", json=TRIP)
    assert "North way" in " ".join(ElementTree.fromstring(svg.text).itertext())


def test_a_trip_that_cannot_be_made_is_no_route(gm):
    refused(gm.post("/v1/maps/valley/plan", json={**TRIP, "limits": {"hours": 1}}), 422, "no_route")


def test_a_served_file_is_read_again_when_it_changes_and_survives_a_fault(tmp_path):
    with client_for(tmp_path, written(tmp_path)) as client:
        assert ok(client.get("/v1/maps/valley"))["places"] == 2
        written(tmp_path, VALLEY.replace("[11, 3]", "[110, 3]"))
        assert "valley.toml, line" in refused(client.get("/v1/maps/valley"), 422, "invalid_map")
        assert "arizona" in [it["id"] for it in ok(client.get("/v1/maps"))["maps"]]
        written(tmp_path, VALLEY + LAIR)
        assert ok(client.get("/v1/maps/valley"))["places"] == 3


@pytest.mark.parametrize(
    ("path", "media_type"),
    [("/", "text/html"), ("/play", "text/html"), ("/static/lib/api.js", "text/javascript")],
)
def test_the_pages_are_served_under_a_content_policy(gm, path, media_type):
    reply = gm.get(path)
    assert reply.headers["content-type"].startswith(media_type)
    assert "default-src 'self'" in reply.headers["content-security-policy"]

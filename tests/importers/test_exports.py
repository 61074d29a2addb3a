import csv
import io
import json

import networkx as nx
import pytest
from openpyxl import load_workbook

import overland
from importers.files import Result
from overland.costs.request import Travel
from overland.costs.world import load_map, parse_map
from overland.present.exports.files import export_map, export_routes
from overland.present.exports.graphs import map_to_networkx
from overland_data import MAPS, bundled
from service.serving import TRIP, VALLEY, client_for, ok, written

AWKWARD = """format = 1
name = "=1+1"
about = "Two\\nlines"
ruleset = "wasteland"
grid = "hex-even-r"
scale = "5 km"
numbering = "0203"
calendar = { today = "2 Frost", months = [{ name = "Frost", days = 30, season = "winter" }] }
[legend]
"=" = "Sand, Highway"
"'" = "ash"
"x" = "unused"
[terrains]
"Sand, Highway" = "wasteland"
unused = "hills"
[colours]
ash = "#101010"
[layers]
terrain = "='=\\n''="
roads = "...\\n.=."
factions = "N..\\n..."
zones = "..z\\n..."
[factions."@none"]
symbol = "N"
stance = "friendly"
entrenchment = -1
[[places]]
name = "=HYPERLINK(1)"
at = "0203"
note = "'=quoted"
[[places]]
name = "[Links]"
at = [2, 1]
fuel = true
fuel_price = 2.5
boarding_hours = 3
[[places]]
name = "0304"
position = [-1.5, 2]
[[links]]
from = "[Links]"
to = "0304"
segments = ["Sand, Highway", "ash"]
faction = "@none"
rumour = "-2 to all rolls"
[[links]]
from = "0304"
to = "=HYPERLINK(1)"
km = 1.125
one_way = true
[[paths]]
kind = "river"
name = "#N/A"
current = 1.5
closed = "winter"
tiles = ["0203", [2, 0]]
[[routes]]
name = "+Scenic"
from = "0304"
to = [0, 1]
via = ["[Links]", [1, 1]]
follow = "#N/A"
[[zones]]
symbol = "z"
area = [[0, 0], [1, 1]]
activity = 3
[rules.terrain.ash]
like = "hills"
"""


def meaning(atlas):
    layers = (atlas.terrain, atlas.roads, atlas.faction, atlas.zone)
    return atlas.file.model_dump(exclude={"layers"}), [layer.tolist() for layer in layers]


@pytest.mark.parametrize("format", ["xlsx", "csv"])
@pytest.mark.parametrize("name", ["awkward", *bundled(MAPS)])
def test_an_exported_map_imports_as_the_same_map(name, format):
    world = parse_map(AWKWARD, name) if name == "awkward" else load_map(name)
    again = Result(export_map(world, format), f"map.{format}")
    assert meaning(again.atlas) == meaning(world.atlas)
    assert again.notes("left_out") == ""


def test_text_stays_text():
    world = parse_map(AWKWARD, "awkward")
    cells = [
        cell
        for sheet in load_workbook(io.BytesIO(export_map(world, "xlsx")))
        for row in sheet
        for cell in row
    ]
    assert {cell.data_type for cell in cells} == {"s", "n"}
    assert {"=HYPERLINK(1)", "0203", "#N/A"} <= {cell.value for cell in cells}
    rows = csv.reader(io.StringIO(export_map(world, "csv").decode("utf-8-sig")))
    assert {text for row in rows for text in row if text.startswith(tuple("=+-@"))} == {"-1"}


def test_routes_as_sheets():
    world = parse_map(VALLEY.replace("North way", "=North"), "valley")
    routes = overland.plan(world, TRIP).routes
    book = load_workbook(io.BytesIO(export_routes(world, routes, "xlsx")))
    assert book.sheetnames == ["Routes", "Itineraries", "Steps"]
    totals = [(row[0].value, row[0].data_type, row[2].value) for row in book["Routes"]][1:]
    assert totals == [(route.name, "s", route.totals.hours) for route in routes]
    assert "=North" in {name for name, _, _ in totals}
    assert book["Steps"].max_row == 1 + sum(len(route.steps) for route in routes)


@pytest.mark.parametrize(
    ("name", "origin", "to", "travel"),
    [
        ("arizona", "Enclave Sentius", "Phoenix", {"pace": "high"}),
        ("old-forest", "Thistlewick", "Highmarket", {}),
        ("old-forest", "Thistlewick", "Highmarket", {"secrets": True, "avoid": {"terrain": ["mountains"]}}),
        ("crown-coast", "Fernwatch", "Crownspire", {}),
    ],
)
def test_the_graphs_shortest_path_is_the_plan_without_a_clock(name, origin, to, travel):
    world = load_map(name)
    graph = map_to_networkx(world, Travel(**travel))
    nodes = {place: node for node, place in graph.nodes(data="place")}
    request = {"from": origin, "to": to, "clock": False, "routes": 1, **travel}
    fastest = overland.plan(world, request).routes[0]
    assert nx.shortest_path_length(graph, nodes[origin], nodes[to], "hours") == pytest.approx(
        fastest.totals.hours
    )
    hidden = {place.name for place in world.atlas.file.places if place.hidden}
    assert hidden & nodes.keys() == (hidden if travel.get("secrets") else set())


def test_routes_lie_on_the_maps_graph_once_both_are_read_back():
    world = load_map("old-forest")
    routes = overland.plan(world, {"from": "Thistlewick", "to": "Highmarket"}).routes
    whole, taken = (
        nx.node_link_graph(json.loads(content), edges="edges")
        for content in (export_map(world, "json"), export_routes(world, routes, "json"))
    )
    assert set(taken.edges()) <= set(whole.edges())
    for route in routes:
        own = nx.DiGraph(edge for edge in taken.edges(data=True) if edge[2]["route"] == route.name)
        assert nx.has_path(own, "Thistlewick", "Highmarket")
        assert max(end for *_, end in own.edges(data="end")) == route.totals.hours


def test_downloads(tmp_path):
    with client_for(tmp_path, written(tmp_path)) as client:
        assert client.get("/v1/maps/valley/export").text == VALLEY
        book = client.get("/v1/maps/valley/export?format=xlsx")
        assert "valley.xlsx" in book.headers["content-disposition"]
        assert ok(client.post("/v1/imports?filename=a.xlsx", content=book.content))["map"]["width"] == 12
        graph = nx.node_link_graph(client.get("/v1/maps/valley/export?format=json").json(), edges="edges")
        assert graph.nodes[0, 3] == {"terrain": "plains", "number": "[0, 3]", "place": "Vault", "fuel": True}
        assert "North way" in client.post("/v1/maps/valley/plan/export?format=csv", json=TRIP).text
        assert client.get("/v1/maps/valley/export?format=pdf").json()["code"] == "invalid_request"


def test_a_terrain_typed_into_an_export_is_guessed():
    sheet = export_map(parse_map(VALLEY, "valley"), "csv").replace(b"3,plains", b"3,Salt marsh", 1)
    assert parse_map(Result(sheet).imported.text, "again").atlas.counts_as("Salt marsh") == "swamp"

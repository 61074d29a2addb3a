"""Maps and routes as files for a spreadsheet or for networkx."""

import io
from collections.abc import Mapping, Sequence
from pathlib import PurePath
from typing import TYPE_CHECKING, Any, Literal, get_args
from zipfile import ZIP_DEFLATED, ZipFile

import orjson

from overland.costs.request import Travel
from overland.costs.world import Map
from overland.errors import OverlandError
from overland.limits import LIMITS, require_within
from overland.present.exports.maps import map_pages
from overland.present.exports.routes import route_pages
from overland.present.exports.sheets import spreadsheet
from overland.routes.reply import Route

if TYPE_CHECKING:
    import networkx as nx

ExportFormat = Literal["xlsx", "csv", "json"]
"""The last is what `networkx.node_link_graph` reads."""


def export_map(world: Map, format: ExportFormat, travel: Travel | None = None) -> bytes:
    """A spreadsheet of the whole map, secrets included, that `import_map` reads back as the same map; or
    the graph that `map_to_networkx` gives for `travel`."""
    if format != "json":
        return spreadsheet(map_pages(world.atlas), format)
    from overland.present.exports.graphs import map_to_networkx

    edges = len(world.graph(bool(travel and travel.secrets)).head)
    require_within(edges, LIMITS.exported_edges, "steps", "In Python, map_to_networkx has no limit.")
    return _node_link(map_to_networkx(world, travel))


def export_routes(world: Map, routes: Sequence[Route], format: ExportFormat) -> bytes:
    """Sheets of the routes' totals, itineraries and steps; or the graph that `routes_to_networkx` gives."""
    if format != "json":
        return spreadsheet(route_pages(world.atlas, routes), format)
    from overland.present.exports.graphs import routes_to_networkx

    return _node_link(routes_to_networkx(world, routes))


def zipped(files: Mapping[str, bytes]) -> bytes:
    with ZipFile(content := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, file in files.items():
            archive.writestr(name, file)
    return content.getvalue()


def format_of(path: PurePath) -> ExportFormat:
    formats: tuple[ExportFormat, ...] = get_args(ExportFormat)
    for format in formats:
        if path.suffix.lower() == f".{format}":
            return format
    raise OverlandError(
        "invalid_request",
        f"{path.name} should end in .xlsx or .csv for a spreadsheet, .json for networkx, "
        "or .zip for a virtual tabletop.",
    )


def _node_link(graph: "nx.MultiDiGraph[Any]") -> bytes:
    import networkx as nx

    return orjson.dumps(nx.node_link_data(graph, edges="edges"))

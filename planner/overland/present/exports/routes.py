"""Planned routes as sheets."""

from collections.abc import Sequence

from overland.maps.atlas import Atlas
from overland.maps.positions import OnLink, Position
from overland.present.exports.sheets import Cell, Page
from overland.routes.reply import Route
from overland.words import by_transport


def route_pages(atlas: Atlas, routes: Sequence[Route]) -> list[Page]:
    """A comparison, then every line of the itineraries, then every step."""
    places = {tile: name for name, tile in atlas.place_tiles.items() if not atlas.places[name].hidden}

    def where(position: Position) -> str:
        if isinstance(position, OnLink):
            return f"{position.link}, segment {position.segment}"
        return position if isinstance(position, str) else places.get(position) or atlas.number(position)

    itineraries: list[dict[str, Cell]] = [
        {
            **{"route": route.name, "day": day.day, "weather": day.weather, "time": entry.time},
            **{"what": entry.kind, "ends at": where(entry.at), "pace": entry.pace, "details": entry.text},
            "detection": "; ".join(entry.detection),
        }
        for route in routes
        for day in route.itinerary or []
        for entry in day.entries
    ]
    steps: list[dict[str, Cell]] = [
        {
            **{"route": route.name, "step": number, "to": where(step.to), "pace": step.pace},
            **{"start (hours)": step.start, "end (hours)": step.end, "transport": step.transport},
        }
        for route in routes
        for number, step in enumerate(route.steps or [], 1)
    ]
    tables = {"Routes": list(map(_summary, routes)), "Itineraries": itineraries, "Steps": steps}
    return [_page(name, records) for name, records in tables.items() if records]


def _summary(route: Route) -> dict[str, Cell]:
    going = [f"{by_transport(stage.transport)} to {stage.to}" for stage in route.stages]
    return {
        "route": route.name,
        "best for": ", ".join(route.best_for),
        **route.totals.model_dump(),
        "encounters": route.expected.encounters,
        "hostile encounters": route.expected.hostile,
        f"distance ({route.distance.unit})": route.distance.amount,
        **{f"{supply} to bring": amount for supply, amount in route.supplies.items()},
        "summary": route.summary,
        "id": route.id,
        **({"going": ", then ".join(going)} if going else {}),
    }


def _page(name: str, records: list[dict[str, Cell]]) -> Page:
    headings = list(dict.fromkeys(heading for record in records for heading in record))
    rows = ([_rounded(record.get(heading)) for heading in headings] for record in records)
    return Page(name, [headings, *rows])


def _rounded(value: Cell) -> Cell:
    """15.1, not 15.099999999999998."""
    return round(value, 9) if isinstance(value, float) else value

"""The options that say who travels and how, shared by every command that asks about a trip.

`@with_options(travel, trip)` adds those functions' parameters to a command, which then gets their
answers, as the fields of a request, in its own `fields` parameter.
"""

import functools
import inspect
import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from overland.errors import OverlandError

Fields = dict[str, Any]
Command = Callable[..., None]

MapName = Annotated[str, typer.Argument(metavar="MAP", help="A map file, or a bundled map such as arizona.")]
From = Annotated[str, typer.Argument(metavar="FROM", help="A place, a tile number, or x,y.")]
To = Annotated[str, typer.Argument(metavar="TO", help="A place, a tile number, or x,y.")]
RulesetName = Annotated[
    str | None, typer.Option("--ruleset", help="Use these rules instead of the map's own.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print the API's reply.")]

_AVOIDED = {
    "tile": "tiles",
    "place": "tiles",
    "terrain": "terrain",
    "faction": "factions",
    "link": "links",
    "weather": "weather",
    "near": "near",
}


def _option(panel: str, help: str, *names: str, metavar: str | None = None) -> Any:
    return typer.Option(*names, help=help, metavar=metavar, rich_help_panel=panel, show_default=False)


def travel(
    pace: Annotated[
        list[str] | None, _option("Party", "A pace, or several to choose among: low,medium.")
    ] = None,
    party: Annotated[
        list[str] | None,
        _option("Party", "Such as size=5, speed=3, rations=20 or scout=true.", metavar="KEY=VALUE"),
    ] = None,
    vehicle: Annotated[str | None, _option("Party", "One of the ruleset's vehicles.")] = None,
    tank: Annotated[int | None, _option("Party", "Drive, with a tank of this size.")] = None,
    fuel: Annotated[int | None, _option("Party", "Fuel at the start, if the tank is not full.")] = None,
    cans: Annotated[int | None, _option("Party", "Spare cans of fuel.")] = None,
    stance: Annotated[
        list[str] | None, _option("Party", "Such as Legion=friendly.", metavar="FACTION=STANCE")
    ] = None,
    depart: Annotated[str | None, _option("Clock", 'When to leave: 14:30, "day 2" or "day 2 14:30".')] = None,
    window: Annotated[str | None, _option("Clock", "The hours of travel each day: 06:00-22:00.")] = None,
    weather: Annotated[
        str | None, _option("Clock", "One a day: clear,rain. Day and night: clear/fog.")
    ] = None,
    no_clock: Annotated[bool, _option("Clock", "Always clear daylight, and no camps.", "--no-clock")] = False,
    avoid: Annotated[
        list[str] | None,
        _option(
            "Ground",
            "terrain=swamp, faction=Legion, place=Congress, tile=3,4, "
            "near=Phoenix:5, link=NAME or weather=rain.",
            metavar="KIND=NAME",
        ),
    ] = None,
    close: Annotated[
        list[str] | None,
        _option(
            "Ground", "Close a place or tile, perhaps for some days: Congress:2-4.", metavar="PLACE[:DAYS]"
        ),
    ] = None,
    secrets: Annotated[bool, _option("Ground", "Use hidden places and links too.", "--secrets")] = False,
    request: Annotated[
        Path | None, _option("Ground", "A JSON or TOML file with any of the API's fields.")
    ] = None,
) -> Fields:
    given = {
        "pace": [name for names in pace or () for name in _listed(names)] or None,
        "party": {key.lower(): _value(value) for key, value in _pairs("--party", party)} or None,
        "vehicle": _present({"name": vehicle, "tank": tank, "fuel": fuel, "cans": cans}) or None,
        "stances": dict(_pairs("--stance", stance)) or None,
        "depart": depart and _departure(depart),
        "window": window and _window(window),
        "weather": weather and [day.split("/") if "/" in day else day for day in _listed(weather)],
        "clock": False if no_clock else None,
        "avoid": _avoided(avoid) or None,
        "closures": [_closure(text) for text in close or ()] or None,
        "secrets": secrets or None,
    }
    return _merged(_request_file(request) if request else {}, _present(given))


def trip(
    via: Annotated[list[str] | None, _option("Routes", "A stop on the way. Repeat it for more.")] = None,
    limit: Annotated[
        list[str] | None,
        _option(
            "Routes", "At most this of days, hours, fuel, risk or exposure: days=3.", metavar="KEY=NUMBER"
        ),
    ] = None,
    routes: Annotated[str | None, _option("Routes", "The most to propose (5), or all.")] = None,
    stretch: Annotated[
        float | None, _option("Routes", "Proposals take at most this times the fastest (1.5).")
    ] = None,
    tolerance: Annotated[
        float | None, _option("Routes", "How near the optimum is near enough (0.02).")
    ] = None,
) -> Fields:
    limits = {key.lower(): _value(value) for key, value in _pairs("--limit", limit)}
    if isinstance(limits.get("days"), int | float) and "hours" not in limits:
        limits["hours"] = limits.pop("days") * 24
    given = {"via": [spot(stop) for stop in via or ()] or None, "limits": limits or None}
    return _present(
        {**given, "routes": routes and _value(routes.lower()), "stretch": stretch, "tolerance": tolerance}
    )


def with_options(*groups: Callable[..., Fields]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        added = [inspect.signature(group).parameters for group in groups]

        @functools.wraps(command)
        def wrapper(**given: Any) -> None:
            parts = (
                group(**{name: given.pop(name) for name in names})
                for group, names in zip(groups, added, strict=True)
            )
            fields = functools.reduce(_merged, parts, {})
            command(**given, fields=fields)

        own = [it for it in inspect.signature(command).parameters.values() if it.name != "fields"]
        every = [
            it.replace(kind=it.KEYWORD_ONLY)
            for it in (*own, *(it for names in added for it in names.values()))
        ]
        wrapper.__signature__ = inspect.Signature(every)  # type: ignore[attr-defined]
        wrapper.__annotations__ = {it.name: it.annotation for it in every}
        return wrapper

    return decorate


def spot(text: str) -> str | list[int]:
    """A tile if it is x,y; else a name."""
    tile = re.fullmatch(r"\s*\[?\s*(\d{1,7})\s*,\s*(\d{1,7})\s*\]?\s*", text)
    return [int(tile[1]), int(tile[2])] if tile else text


def _present(fields: Fields) -> Fields:
    return {key: value for key, value in fields.items() if value is not None}


def _merged(first: Fields, second: Fields) -> Fields:
    both = {
        key
        for key in first.keys() & second.keys()
        if isinstance(first[key], dict) and isinstance(second[key], dict)
    }
    return {**first, **second, **{key: {**first[key], **second[key]} for key in both}}


def _listed(text: str) -> list[str]:
    return [part.strip() for part in text.split(",")]


def _pairs(flag: str, texts: list[str] | None) -> list[tuple[str, str]]:
    pairs = [text.partition("=") for text in texts or ()]
    for key, equals, _ in pairs:
        if not equals:
            raise OverlandError("invalid_request", f'Write {flag} as KEY=VALUE, not "{key}". See --help.')
    return [(key.strip(), value.strip()) for key, _, value in pairs]


def _value(text: str) -> Any:
    if re.fullmatch(r"[-+]?\d{1,12}(\.\d+)?|\.\d+", text):
        return float(text) if "." in text else int(text)
    words = {"true": True, "yes": True, "false": False, "no": False}
    return [name for name in _listed(text) if name] if "," in text else words.get(text.lower(), text)


def _departure(text: str) -> Fields:
    if not (match := re.fullmatch(r"\s*(?:(?:day)?\s*(\d{1,9})(?:[\s,]+|$))?(\d+:\d+)?\s*", text, re.I)):
        raise OverlandError("invalid_request", 'Write --depart as 14:30, "day 2" or "day 2 14:30".')
    return _present({"day": match[1] and int(match[1]), "time": match[2]})


def _window(text: str) -> Fields:
    if not (match := re.fullmatch(r"\s*((\d\d?):(\d\d))\s*-\s*([01]?\d|2[0-4]):([0-5]\d)\s*", text)):
        raise OverlandError("invalid_request", "Write --window as the hours of travel each day: 06:00-22:00.")
    minutes = (int(match[4]) - int(match[2])) * 60 + int(match[5]) - int(match[3])
    return {"start": match[1], "hours": (minutes % 1440 or 1440) / 60}


def _avoided(texts: list[str] | None) -> Fields:
    avoided: Fields = {}
    for kind, name in _pairs("--avoid", texts):
        if (key := _AVOIDED.get(kind.lower().removesuffix("s"))) is None:
            raise OverlandError("invalid_request", f'--avoid takes {", ".join(_AVOIDED)}; not "{kind}".')
        place, colon, tiles = name.rpartition(":")
        near = {"place": spot(place), "tiles": _value(tiles)} if colon else {"place": spot(name)}
        avoided.setdefault(key, []).append(near if key == "near" else spot(name) if key == "tiles" else name)
    return avoided


def _closure(text: str) -> Fields:
    if match := re.fullmatch(r"(.+):\s*(\d{1,9})(?:-(\d{1,9}))?\s*", text):
        return {"place": spot(match[1]), "first_day": int(match[2]), "last_day": int(match[3] or match[2])}
    return {"place": spot(text)}


def _request_file(path: Path) -> Fields:
    from overland.tomlfile import TomlFile, decode, read_bytes

    text = decode(read_bytes(path, "invalid_request"), path.name, "invalid_request")
    if not text.lstrip().startswith("{"):
        return TomlFile(text, path.name, "invalid_request").data
    try:
        return dict(json.loads(text))
    except (ValueError, RecursionError) as error:
        raise OverlandError("invalid_request", f"{path.name} is not valid JSON: {error}.") from None

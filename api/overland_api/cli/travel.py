"""The options that say who travels and how, shared by every command that asks about a trip.

`@with_options(travel, stops)` adds those functions' parameters to a command, which then gets their
answers, as the fields of a request, in its own `fields` parameter.
"""

import functools
import inspect
import json
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from overland.errors import OverlandError
from overland.names import fold
from overland_api.cli import parsing
from overland_api.cli.parsing import Fields, given

Command = Callable[..., None]


def _option(panel: str, help: str, *names: str, metavar: str | None = None) -> Any:
    return typer.Option(*names, help=help, metavar=metavar, rich_help_panel=panel, show_default=False)


def _objective(word: str) -> str:
    """It may be given as its column is headed, or by its key in a request."""
    return {"surprises": "risk", "hostile land": "exposure"}.get(fold(word), word.lower())


def travel(
    transport: Annotated[
        list[str] | None,
        _option("Party", "What the party may use, starting with the first: foot,sailing_ship."),
    ] = None,
    parked: Annotated[
        list[str] | None, _option("Party", "Where one was left: vehicle=Congress.", metavar="TRANSPORT=PLACE")
    ] = None,
    pace: Annotated[
        list[str] | None, _option("Party", "A pace, or several to choose among: low,medium.")
    ] = None,
    party: Annotated[
        list[str] | None,
        _option("Party", "Such as size=5, speed=3, rations=20 or scout=true.", metavar="KEY=VALUE"),
    ] = None,
    carry: Annotated[
        list[str] | None,
        _option(
            "Party", "Such as water=12, or water=full for all that it can carry.", metavar="SUPPLY=AMOUNT"
        ),
    ] = None,
    vehicle: Annotated[str | None, _option("Party", "One of the ruleset's vehicles.")] = None,
    tank: Annotated[int | None, _option("Party", "Drive, with a tank of this size.")] = None,
    fuel: Annotated[int | None, _option("Party", "Fuel at the start, if the tank is not full.")] = None,
    cans: Annotated[int | None, _option("Party", "Spare cans of fuel.")] = None,
    stance: Annotated[
        list[str] | None, _option("Party", "Such as Legion=friendly.", metavar="FACTION=STANCE")
    ] = None,
    depart: Annotated[
        str | None, _option("Clock", 'When to leave: 14:30, "day 2 14:30" or "12 March".')
    ] = None,
    window: Annotated[str | None, _option("Clock", "The hours of travel each day: 06:00-22:00.")] = None,
    daylight: Annotated[
        bool | None,
        _option("Clock", "Keep those hours within each month's light.", "--daylight/--no-daylight"),
    ] = None,
    rest_every: Annotated[int | None, _option("Clock", "7 makes each seventh day a day of rest.")] = None,
    weather: Annotated[
        str | None, _option("Clock", "One a day: clear,rain. Day and night: clear/fog.")
    ] = None,
    zone_weather: Annotated[
        list[str] | None, _option("Clock", "A zone's own: Coast=rain,rain.", metavar="ZONE=WEATHER")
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
            "Ground",
            "Close a place or tile, perhaps for some days: Congress:2-4, or Congress:5- for ever after.",
            metavar="PLACE[:DAYS]",
        ),
    ] = None,
    secrets: Annotated[bool, _option("Ground", "Use hidden places and links too.", "--secrets")] = False,
    request: Annotated[
        Path | None, _option("Ground", "A JSON or TOML file with any of the API's fields.")
    ] = None,
) -> Fields:
    fields = given(
        transport=parsing.all_listed(transport),
        parked={name: parsing.spot(at) for name, at in parsing.pairs("--parked", parked)} or None,
        pace=parsing.all_listed(pace),
        party=parsing.settings("--party", party) | given(supplies=parsing.settings("--carry", carry) or None)
        or None,
        vehicle=given(name=vehicle, tank=tank, fuel=fuel, cans=cans) or None,
        stances=dict(parsing.pairs("--stance", stance)) or None,
        depart=depart and parsing.day_and_time("--depart", depart),
        window=(parsing.window("--window", window) if window else {}) | given(daylight=daylight) or None,
        rest_every=rest_every,
        weather=weather and parsing.forecast(weather),
        zone_weather={
            zone: parsing.forecast(days) for zone, days in parsing.pairs("--zone-weather", zone_weather)
        }
        or None,
        clock=False if no_clock else None,
        avoid=parsing.avoided(avoid) or None,
        closures=[parsing.closure(text) for text in close or ()] or None,
        secrets=secrets or None,
    )
    return _merged(_request_file(request) if request else {}, fields)


def stops(
    via: Annotated[
        list[str] | None,
        _option(
            "Routes",
            "A stop on the way: Inn, or Inn,days=2 or Inn,hours=3 or Inn,transport=foot. Repeat it for more.",
        ),
    ] = None,
    limit: Annotated[
        list[str] | None,
        _option(
            "Routes",
            "At most this of days, hours, fuel, surprises or hostile-land: days=3.",
            metavar="KEY=NUMBER",
        ),
    ] = None,
) -> Fields:
    limits = {_objective(key): most for key, most in parsing.settings("--limit", limit).items()}
    return given(via=[parsing.stop(text) for text in via or ()] or None, limits=limits or None)


def proposals(
    routes: Annotated[str | None, _option("Routes", "The most to propose (5), or all.")] = None,
    stretch: Annotated[
        float | None, _option("Routes", "Proposals take at most this times the fastest (1.5).")
    ] = None,
    tolerance: Annotated[
        float | None, _option("Routes", "How near the optimum is near enough (0.02).")
    ] = None,
    view: Annotated[
        str | None, _option("Routes", "party: plan on what the party knows. both: and show what it costs.")
    ] = None,
    prefer: Annotated[
        str | None,
        _option("Routes", "What the advice favours: balanced, hours, surprises, hostile-land or fuel."),
    ] = None,
) -> Fields:
    most, favoured = routes and parsing.value(routes.lower()), prefer and _objective(prefer)
    return given(routes=most, stretch=stretch, tolerance=tolerance, view=view, prefer=favoured)


def with_options(*groups: Callable[..., Fields]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        added = [inspect.signature(group).parameters for group in groups]

        @functools.wraps(command)
        def wrapper(**options: Any) -> None:
            parts = (
                group(**{name: options.pop(name) for name in names})
                for group, names in zip(groups, added, strict=True)
            )
            fields = functools.reduce(_merged, parts)
            if proposals in groups and options.get("origin") and not options.get("json"):
                # As on the page, so that a plan has the routes and names of the sheet and the handout.
                fields.setdefault("view", "both")
            command(**options, fields=fields)

        own = [it for it in inspect.signature(command).parameters.values() if it.name != "fields"]
        every = [
            it.replace(kind=it.KEYWORD_ONLY)
            for it in (*own, *(it for names in added for it in names.values()))
        ]
        wrapper.__signature__ = inspect.Signature(every)  # type: ignore[attr-defined]
        wrapper.__annotations__ = {it.name: it.annotation for it in every}
        return wrapper

    return decorate


def _merged(first: Fields, second: Fields) -> Fields:
    both = {
        key
        for key in first.keys() & second.keys()
        if isinstance(first[key], dict) and isinstance(second[key], dict)
    }
    return {**first, **second, **{key: {**first[key], **second[key]} for key in both}}


def _request_file(path: Path) -> Fields:
    from overland.tomlfile import TomlFile, decode, read_bytes

    text = decode(read_bytes(path, "invalid_request"), path.name, "invalid_request")
    if not text.lstrip().startswith("{"):
        return TomlFile(text, path.name, "invalid_request").data
    try:
        return dict(json.loads(text))
    except (ValueError, RecursionError) as error:
        raise OverlandError("invalid_request", f"{path.name} is not valid JSON: {error}.") from None

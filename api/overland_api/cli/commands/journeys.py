"""`overland journey`: follow a party at the table. Journeys are kept with the server's."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from overland.errors import OverlandError
from overland_api.cli import parsing
from overland_api.cli.arguments import AsJson, Force, From, MapName, Procedure, RouteName, To
from overland_api.cli.files import require_free, write_whole
from overland_api.cli.parsing import Fields, between, given, spot
from overland_api.cli.printing import console, print_lines, say, show
from overland_api.cli.stored import open_store
from overland_api.cli.travel import proposals, stops, travel, with_options

if TYPE_CHECKING:
    from overland import Journey, Map
    from overland_api.storage.journeys import Saved, StoredJourney
    from overland_api.storage.store import Store

commands = typer.Typer()
journey = typer.Typer(help="Follow a party along its route, at the table.", no_args_is_help=True)
commands.add_typer(journey, name="journey")

Which = Annotated[
    str | None,
    typer.Option("--journey", "-j", help="Its name or id, if several are under way.", show_default=False),
]
Names = list[str] | None


@journey.command()
@with_options(travel, stops, proposals)
def start(
    map: MapName,
    origin: From,
    to: To,
    fields: Fields,
    route: RouteName = None,
    name: Annotated[str | None, typer.Option(help="What to call the journey.")] = None,
    seed: Annotated[int | None, typer.Option(help="A session sheet's seed gives that sheet's dice.")] = None,
    only: Annotated[Names, typer.Option(help="Each --route that the sheet was given.")] = None,
    after: Annotated[
        str | None, typer.Option(help="An earlier journey, for its unused encounters and finds.")
    ] = None,
    roll_weather: Annotated[bool, typer.Option(help="Without it, it is clear after --weather.")] = True,
    procedure: Procedure = True,
    json: AsJson = False,
) -> None:
    """Set out on a route."""
    from overland import Journey
    from overland_api.storage import journeys

    own = {"route": route, "name": name, "seed": seed, "only": only}
    fields |= given(**own, roll_weather=roll_weather, procedure=procedure)
    map_file = str(Path(map).resolve()) if Path(map).is_file() else None
    with open_store() as store:
        world = _map(store, map, map_file)
        earlier = Journey(world, _find(store, after).value) if after else None
        started = Journey.start(world, fields | between(origin, to), earlier)
        _show(world, [journeys.add(store, started, map_file)], json)


@journey.command()
def advance(
    until: Annotated[str, typer.Argument(help="step, encounter, camp or arrival.")] = "step",
    roll: Annotated[
        Names,
        typer.Option(
            metavar="YOURS[/THEIRS]",
            help="What the table rolled for the next check: 17, 17/4,12 or /unaware. Repeat it.",
        ),
    ] = None,
    passed: Annotated[Names, typer.Option(metavar="TEST", help="A test that the players passed.")] = None,
    failed: Annotated[Names, typer.Option(metavar="TEST", help="A test that they failed.")] = None,
    heading: Annotated[
        int | None, typer.Option(help="The die for the way that a lost party wanders.")
    ] = None,
    which: Which = None,
    json: AsJson = False,
) -> None:
    """Go on, with the pre-rolled dice or the table's."""
    tests = dict.fromkeys(passed or (), True) | dict.fromkeys(failed or (), False)
    request = given(
        until=until, rolls=[parsing.roll(text) for text in roll or ()], passed=tests, heading=heading
    )
    _act(which, json, lambda it: it.advance(request))


@journey.command()
def halt(
    hours: Annotated[float | None, typer.Argument(help="By default the party makes camp here.")] = None,
    noise: Annotated[int, typer.Option(help="Loud things done during those hours.")] = 0,
    which: Which = None,
    json: AsJson = False,
) -> None:
    """Spend some hours here, or make camp early."""
    _act(which, json, lambda it: it.halt({"hours": hours, "noise": noise}))


@journey.command()
@with_options(travel)
def change(
    fields: Fields,
    rations: Annotated[float | None, typer.Option(help="Now carried.")] = None,
    reveal: Annotated[Names, typer.Option(help="Something hidden that the party learns of.")] = None,
    scout_tiles: Annotated[int | None, typer.Option(help="Scout this far around.")] = None,
    bearings: Annotated[bool, typer.Option("--bearings", help="A lost party learns where it is.")] = False,
    at: Annotated[str | None, typer.Option(help="Put the party here, at no cost.")] = None,
    note: Annotated[str | None, typer.Option(help="A line for the log.")] = None,
    which: Which = None,
    json: AsJson = False,
) -> None:
    """Change the transport, pace, weather, fuel, rations or party. For the way ahead, see replan."""
    if isinstance(vehicle := fields.get("vehicle"), dict) and vehicle.keys() == {"fuel"}:
        fields |= fields.pop("vehicle")
    for key in ("pace", "transport"):
        if isinstance(names := fields.get(key), list) and len(names) == 1:
            fields[key] = names[0]
    fields |= given(rations=rations, reveal=reveal, scout_tiles=scout_tiles, at=at and spot(at), note=note)
    _act(which, json, lambda it: it.change(fields | ({"bearings": True} if bearings else {})))


@journey.command()
@with_options(travel, stops, proposals)
def replan(
    fields: Fields,
    to: Annotated[str | None, typer.Argument(help="By default, where the party was going.")] = None,
    route: RouteName = None,
    compare: Annotated[bool, typer.Option("--compare", help="Only show the routes from here.")] = False,
    turn_back: Annotated[
        bool | None, typer.Option("--turn-back/--go-on", help="Part-way along a link.")
    ] = None,
    which: Which = None,
    json: AsJson = False,
) -> None:
    """Take another route from here and now. --via, --transport, --pace, --avoid and the like apply."""
    fields |= given(to=to and spot(to), route=route, turn_back=turn_back)
    if not compare:
        _act(which, json, lambda it: it.replan(fields))
        return
    from overland import Journey
    from overland.present.text.plans import comparison

    with open_store() as store:
        record = _find(store, which).value
        plan = Journey(_map_of(store, record), record).routes(fields)
    show(plan, comparison(plan, f"From {record.lines[-1].place}", console().width), json)


@journey.command()
def split(
    name: Annotated[str, typer.Argument(help="What to call the journey of those who leave.")],
    size: Annotated[int | None, typer.Option(help="How many leave.")] = None,
    member: Annotated[Names, typer.Option(help="One who leaves, if the party lists its members.")] = None,
    rations: Annotated[float | None, typer.Option(help="What they take. By default, their share.")] = None,
    take_vehicle: Annotated[bool, typer.Option("--take-vehicle", help="The others walk.")] = False,
    which: Which = None,
    json: AsJson = False,
) -> None:
    """Some of the party leave, on a journey of their own."""
    request = given(name=name, size=size, members=member, rations=rations, take_vehicle=take_vehicle)
    _act(which, json, lambda it: it.split(request))


@journey.command()
def undo(
    moment: Annotated[
        int | None, typer.Argument(help="Its # in the log. By default, the last action.")
    ] = None,
    which: Which = None,
    json: AsJson = False,
) -> None:
    """Go back to just before a moment."""

    def take_back(it: "Journey") -> None:
        before = it.record.moments
        it.undo({"moment": moment})
        first, last = len(it.record.moments), len(before) - 1
        texts = [line.text for undone in before[first:] for line in undone.lines if line.kind != "day"]
        span = f"#{first}" if first == last else f"#{first} to #{last}"
        told.append(f"Undid {span}{f', which began: {texts[0]}' if texts else '.'}")

    told: list[str] = []
    _act(which, json, take_back)
    if not json:
        say(told[0])


@journey.command("show")
def show_one(
    whole: Annotated[bool, typer.Option("--all", help="With the whole log.")] = False,
    which: Which = None,
    json: AsJson = False,
) -> None:
    """Where the party is, and what is due next."""
    with open_store() as store:
        document = _find(store, which)
        _show(_map_of(store, document.value), [document], json, whole)


@journey.command()
def log(
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Write it to this file.")] = None,
    force: Force = False,
    which: Which = None,
) -> None:
    """The log, as Markdown."""
    from overland import journey_log

    with open_store() as store:
        text = journey_log(_find(store, which).value)
    if output is None:
        typer.echo(text.encode(), nl=False)
        return
    require_free(output, force)
    write_whole(output, text.encode())
    typer.echo(f"Wrote {output}.")


@journey.command()
def chat(
    day: Annotated[int | None, typer.Argument(help="By default, the latest.")] = None, which: Which = None
) -> None:
    """One day as the party lived it, to paste into a chat."""
    from overland import day_for_chat

    with open_store() as store:
        record = _find(store, which).value
        typer.echo(day_for_chat(_map_of(store, record), record, day).encode())


@journey.command("list")
def list_all() -> None:
    """Every journey, oldest first."""
    from overland_api.storage.journeys import JOURNEYS, summary_of

    with open_store() as store:
        found = [summary_of(document) for document in store.all(JOURNEYS)]
    lines = [
        f"{it.id}  {it.name} ({it.map}): {'arrived ' * it.arrived}at {it.place}, {it.clock}" for it in found
    ]
    for line in lines or ["There are no journeys yet."]:
        say(line)


@journey.command()
def delete(
    which: Annotated[str, typer.Argument(metavar="JOURNEY", help="Its name or id.")],
    forget: Annotated[
        bool, typer.Option("--forget", help="The party forgets what it found and saw.")
    ] = False,
) -> None:
    """Delete a journey for good."""
    from overland_api.storage.knowledge import delete_journey

    with open_store() as store:
        delete_journey(store, id := _find(store, which).id, forget)
    typer.echo(f"Deleted {id}.")


def _map(store: "Store", name: str, file: str | None) -> "Map":
    from overland import load_map
    from overland_api.storage.knowledge import known
    from overland_api.storage.maps.serving import Maps

    # A file that has been moved may still be there under its id, after a campaign was imported.
    return known(store, load_map(file)) if file and Path(file).is_file() else Maps(store).get(name)


def _map_of(store: "Store", record: "StoredJourney") -> "Map":
    return _map(store, record.map, record.map_file)


def _find(store: "Store", which: str | None) -> "Saved":
    """Without a name: the only one under way or, if all have arrived, the last."""
    from overland.names import either, pick
    from overland.play.journeys.viewing import has_arrived
    from overland_api.storage.journeys import JOURNEYS
    from overland_api.storage.store import Damaged

    if which is None and (lost := [it for it in store.read_all(JOURNEYS) if isinstance(it, Damaged)]):
        # The damaged one may be the one that was meant.
        raise OverlandError("invalid_file", f"{lost[0].warning}. Or name another, with --journey.")
    if not (documents := store.all(JOURNEYS)):
        raise OverlandError("not_found", "There are no journeys yet. Begin with: overland journey start")
    if which is not None and (by_id := store.find(JOURNEYS, which)):
        return by_id
    if which is not None:
        name = pick(which, dict.fromkeys(it.value.name for it in documents), "journey", "not_found")
        documents = [it for it in documents if it.value.name == name]
    found = [it for it in documents if not has_arrived(it.value)] or documents[-1:]
    if len(found) > 1:
        choices = either(f"{it.id} ({it.value.name!r})" for it in found)
        raise OverlandError("invalid_request", f"Say which journey, with --journey: {choices}.")
    return found[0]


def _act(which: str | None, json: bool, action: Callable[["Journey"], "Journey | None"]) -> None:
    from overland_api.storage import journeys

    with open_store() as store:
        document = _find(store, which)
        world = _map_of(store, document.value)
        written = journeys.act(store, world, document, action)
        # The map is asked for again, since the party may have found something on it.
        _show(_map_of(store, document.value), written, json)


def _show(world: "Map", documents: list["Saved"], json: bool, whole: bool = False) -> None:
    import orjson

    from overland import Journey
    from overland.present.text.journeys import log_lines, standing

    views = {document.id: Journey(world, document.value).view() for document in documents}
    if json:
        replies = [{"id": id, **view.model_dump(mode="json")} for id, view in views.items()]
        typer.echo(orjson.dumps(replies[0] if len(replies) == 1 else {"journeys": replies}))
        return
    for view in views.values():
        entries = [entry for entry in view.log if whole or entry.moment >= view.latest]
        print_lines([*log_lines(entries), *standing(view)])

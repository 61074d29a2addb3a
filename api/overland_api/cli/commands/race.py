"""`overland race`."""

from typing import Annotated, Any

import typer

import overland
from overland.errors import OverlandError
from overland_api.cli import parsing
from overland_api.cli.answering import draw_ways, show_answer
from overland_api.cli.arguments import AsJson, Force, From, MapName, Picture, RulesetName, Seed, To
from overland_api.cli.files import require_free
from overland_api.cli.parsing import Fields, between, given, spot
from overland_api.cli.stored import known_map
from overland_api.cli.travel import stops, travel, with_options

commands = typer.Typer()


def _rival(help: str, metavar: str | None = None) -> Any:
    return typer.Option(help=help, metavar=metavar, rich_help_panel="Rival", show_default=False)


def rival(
    rival_name: Annotated[str | None, _rival("What to call them.")] = None,
    rival_to: Annotated[str | None, _rival("Where they go, if not to the same place.")] = None,
    rival_via: Annotated[list[str] | None, _rival("A stop on their way.")] = None,
    rival_depart: Annotated[str | None, _rival("When they leave, if not with the party.")] = None,
    rival_window: Annotated[str | None, _rival("Their hours of travel each day.")] = None,
    rival_transport: Annotated[list[str] | None, _rival("As --transport.")] = None,
    rival_pace: Annotated[list[str] | None, _rival("Their pace, or several.")] = None,
    rival_party: Annotated[list[str] | None, _rival("As --party.", "KEY=VALUE")] = None,
    rival_vehicle: Annotated[str | None, _rival("One of the ruleset's vehicles.")] = None,
    rival_tank: Annotated[int | None, _rival("They drive, with a tank of this size.")] = None,
    rival_fuel: Annotated[int | None, _rival("Their fuel at the start.")] = None,
    rival_stance: Annotated[list[str] | None, _rival("As --stance.", "FACTION=STANCE")] = None,
    rival_avoid: Annotated[list[str] | None, _rival("As --avoid.", "KIND=NAME")] = None,
    rival_secrets: Annotated[bool, _rival("They use hidden places and links.")] = False,
) -> Fields:
    try:
        own = travel(
            transport=rival_transport,
            pace=rival_pace,
            party=rival_party,
            vehicle=rival_vehicle,
            tank=rival_tank,
            fuel=rival_fuel,
            stance=rival_stance,
            depart=rival_depart,
            window=rival_window,
            avoid=rival_avoid,
            secrets=rival_secrets,
        )
    except OverlandError as error:
        raise OverlandError(error.code, error.detail.replace("--", "--rival-", 1)) from None
    return {"rival": own | stops(via=rival_via) | given(name=rival_name, to=rival_to and spot(rival_to))}


@commands.command()
@with_options(travel, stops, rival)
def race(
    map: MapName,
    origin: From,
    to: To,
    rival_from: Annotated[str, typer.Argument(metavar="RIVAL_FROM", help="Where the other group starts.")],
    fields: Fields,
    name: Annotated[str | None, typer.Option(help="What to call the party.")] = None,
    trials: Annotated[int | None, typer.Option(help="How many races to roll (2,000).")] = None,
    seed: Seed = None,
    picture: Picture = None,
    force: Force = False,
    ruleset: RulesetName = None,
    json: AsJson = False,
) -> None:
    """Who gets there first, and where can one cut the other off? --weather roll rolls the weather too."""
    from overland.present.text.questions import race_lines

    require_free(picture, force)
    world, asked = known_map(map, ruleset), fields | given(name=name, trials=trials, seed=seed)
    asked["rival"]["from"] = spot(rival_from)
    answer = overland.race(world, asked | between(origin, to) | parsing.rolled_weather(asked))
    secrets = any(group.get("secrets") for group in (asked, asked["rival"]))
    draw_ways(world, {group.name: group.route for group in answer.groups}, picture, secrets)
    show_answer(answer, race_lines(answer), json, picture)

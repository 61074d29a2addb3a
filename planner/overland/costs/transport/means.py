"""One way of travelling as a trip uses it: its window, and the ground that it can cross."""

from fractions import Fraction
from typing import Any, NamedTuple

from overland.costs.request import Travel
from overland.maps.edge_class import EdgeClass
from overland.names import either, fold
from overland.rules.modifiers import Facts, as_fact
from overland.rules.schema.properties import Transport
from overland.rules.schema.ruleset import Ruleset
from overland.rules.transport import ANYWHERE, RAIL, RIVER, ROAD
from overland.words import spoken


class Means(NamedTuple):
    name: str
    window: int
    """In minutes."""
    party: tuple[tuple[str, Any], ...]
    """The party's attributes while it travels so: a mount changes its speed and what it eats."""
    has_overtime: bool
    takes_trains: bool
    """A request that names no transport may use railways."""


def transports_asked(ruleset: Ruleset, travel: Travel) -> dict[str, Transport | None]:
    """By folded name, in the request's order. None stands for one that the rules lack, or for none named."""
    declared = {fold(name): it for name, it in ruleset.transport.items()}
    return {name: declared.get(name) for name in map(fold, travel.transport or [""])}


def daily_windows(ruleset: Ruleset, travel: Travel) -> tuple[str, list[int]]:
    """When the day opens, and for how many minutes each of the request's transports then moves."""
    used, schedule = list(transports_asked(ruleset, travel).values()), ruleset.schedule
    own = [it and it.hours for it in used]
    hours = (it if it == 24 else travel.window.hours or it or schedule.hours for it in own)
    opens = travel.window.start or (used[0] and used[0].start) or schedule.start
    return opens, [round(Fraction(it) * 60) for it in hours]


def _grounds(edge_class: EdgeClass) -> set[str | None]:
    """A boat passes under a bridge."""
    ways = {ROAD: edge_class.road, RIVER: edge_class.current is not None, RAIL: edge_class.rail}
    return {
        edge_class.terrain,
        edge_class.under_road,
        ANYWHERE,
        *(way for way, is_on in ways.items() if is_on),
    }


def is_let_in(means: Means, edge_class: EdgeClass) -> bool:
    """Whether the map itself opens a step to it: on its own link, or into its port."""
    return fold(means.name) in (*edge_class.only_for, *edge_class.port_of)


def barred(means: Means, transport: Transport, edge_class: EdgeClass) -> str | None:
    """Why a step is not on its ground, if it is not."""
    ground, name = transport.ground, spoken(means.name)
    if edge_class.rail:
        return None if means.takes_trains or RAIL in (ground or ()) else f"the railway is not for {name}"
    if edge_class.only_for and not is_let_in(means, edge_class):
        return f"the link is only for {either(edge_class.only_for)}"
    if ground is None or is_let_in(means, edge_class) or not _grounds(edge_class).isdisjoint(ground):
        return None
    return f"the {name} goes only by {either(map(spoken, ground))}"


def transport_facts(means: Means, transport: Transport, edge_class: EdgeClass) -> Facts:
    """What it adds to the attributes of a step, or changes in them."""
    facts: Facts = {
        f"transport.{key}": as_fact(value) for key, value in (transport.model_extra or {}).items()
    }
    facts |= {
        "transport": means.name,
        "transport.fuel": transport.fuel,
        "carried": transport.hours is not None,
    }
    facts["window"] = means.window
    if isinstance(speed := transport.speed, dict):
        grounds = _grounds(edge_class)
        speed = next((it for ground, it in speed.items() if ground in grounds), min(speed.values()))
    if speed is not None:
        facts["transport.speed"] = speed
    if RIVER not in (transport.ground or ()):
        facts["current"] = None
    if transport.hours is not None:
        facts["off_road"] = False  # Those who carry the party know the way.
    if transport.table is not None:
        facts["terrain.table"] = transport.table
    if edge_class.activity is None:
        facts["activity"] = transport.activity
    return facts

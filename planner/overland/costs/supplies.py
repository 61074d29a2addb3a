"""What one party carries, how fast it goes, and where the map refills it."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache, partial
from typing import NamedTuple, TypeVar
from weakref import WeakKeyDictionary

import numpy as np

from overland.costs.cost_model import CostModel
from overland.costs.days.calendar import Conditions
from overland.costs.world import Map
from overland.errors import OverlandError
from overland.limits import LIMITS
from overland.maps.atlas import NONE
from overland.maps.edge_class import EdgeClass
from overland.maps.graph import Graph
from overland.names import fold, pick
from overland.rules.modifiers import Condition, Facts, remembered
from overland.rules.party import Member, Party
from overland.rules.rulebook import Rulebook
from overland.rules.schema.numbers import exact
from overland.rules.schema.procedure import attributes_in
from overland.rules.schema.ruleset import Ruleset
from overland.rules.schema.supplies import Supply
from overland.rules.skill_tests import amount
from overland.search.arrays import Masks
from overland.words import number

Given = TypeVar("Given")
_sources: WeakKeyDictionary[Graph, Masks] = WeakKeyDictionary()


class Stock(NamedTuple):
    name: str
    is_ration: bool
    start: Fraction | None
    """None if it is not counted, and only reported."""
    room: Fraction
    """What a refill brings it up to."""
    most: Fraction | None
    """What the load leaves room for, however much is found; None for no limit."""
    weight: Fraction


class Stores:
    """`stocks` are in the order of the ruleset's supplies, rations first."""

    def __init__(self, party: Party, cost_model: CostModel, pace: str) -> None:
        self._party, self._ruleset = party, (ruleset := cost_model.rules.ruleset)
        kinds = ruleset.supplies.kinds
        bare = EdgeClass(next(iter(ruleset.terrain)), 1)
        fair = Conditions(next(iter(ruleset.light)), next(iter(ruleset.weather)))
        self.usual = dict(zip(kinds, uses_in_camp(cost_model, bare, fair), strict=True))
        """A day's use of each, in the open and in fair weather."""
        self.load = _load(party, ruleset, cost_model.facts(bare, pace, fair))
        """What its supplies may weigh; None for no limit."""
        self._weights = weights = {name: exact(ruleset.weights.get(name, 1)) for name in kinds}
        starts = self._starts()
        given = {pick(name, kinds, "supply"): exact(it) for name, it in party.room.items()}
        rooms = {name: max(given.get(name, Fraction(0)), starts.get(name, Fraction(0))) for name in kinds}
        self._weight = sum(it * weights[name] for name, it in starts.items())
        brimful = sum(it * weights[name] for name, it in rooms.items())
        if starts and self.load is not None and self._weight <= self.load < brimful:
            # What is taken on at a refill must fit the load too.
            share = (self.load - self._weight) / (brimful - self._weight)
            rooms = {
                name: (low := starts.get(name, Fraction(0))) + (it - low) * share // 1
                for name, it in rooms.items()
            }
        counted = sum(weights[name] for name in {*starts, *given})
        spare = None if self.load is None or not counted else max(0, (self.load - brimful) // counted)
        self.stocks = [
            Stock(
                name,
                it.daily is None,
                starts.get(name),
                rooms[name],
                None if spare is None else rooms[name] + spare,
                weights[name],
            )
            for name, it in kinds.items()
        ]

    def _starts(self) -> dict[str, Fraction]:
        given = carried(self._ruleset, self._party.rations, self._party.supplies)
        starts = {name: exact(it) for name, it in given.items() if not isinstance(it, str)}
        if not (filled := [name for name in given if name not in starts]):
            return starts
        a_day = sum(self.usual[name] * self._weights[name] for name in filled)
        if self.load is None or not a_day:
            problem = "Nothing limits the load" if a_day else f"The party's {filled[0]} is no burden"
            raise OverlandError("invalid_request", f'{problem}, so give an amount in place of "full".')
        left = max(Fraction(0), self.load - sum(it * self._weights[name] for name, it in starts.items()))
        return starts | {name: Fraction(left * self.usual[name] // a_day) for name in filled}

    def require_bearable(self) -> None:
        if self.load is not None and self._weight > self.load:
            raise OverlandError(
                "invalid_request",
                f"The supplies weigh {number(self._weight)}, and the party can carry {number(self.load)}. "
                "Bring less, or more to carry it.",
            )

    def warnings(self, routes: Iterable[dict[str, float]]) -> list[str]:
        """Given what to bring for each route."""
        if self.load is None and all(stock.start is None for stock in self.stocks):
            return []
        needs = list(routes)
        short = {
            (number(stock.start), "rations" if self._party.rations == stock.start else stock.name, number(n))
            for stock in self.stocks
            if stock.start is not None
            and (n := min(it.get(stock.name, 0) for it in needs)) > stock.room + 1e-9
        }
        told = [f"The party carries {has} {name}, and needs at least {n}." for has, name, n in sorted(short)]
        weight = min(sum(n * self._weights[name] for name, n in it.items()) for it in needs)
        if self.load is not None and weight > self.load + 1e-9:
            told.append(
                f"Supplies for this trip weigh at least {number(weight)}, "
                f"and the party can carry {number(self.load)}."
            )
        return told


def carried(ruleset: Ruleset, rations: float | None, supplies: dict[str, Given]) -> dict[str, Given | float]:
    """Each supply that is counted. `rations` is the amount of every ration that `supplies` leaves out."""
    kinds = ruleset.supplies.kinds
    each = {} if rations is None else dict.fromkeys(ruleset.supplies.rations, rations)
    return {**each, **{pick(name, kinds, "supply"): it for name, it in supplies.items()}}


def _load(party: Party, ruleset: Ruleset, facts: Facts) -> Fraction | None:
    """The rules' limit holds once the request says what the party carries, or with what."""
    if party.capacity is not None:
        return exact(party.capacity)
    carriers = ruleset.carriers.values()
    said = {f"party.{key}" for key in party.model_extra or ()}
    if not carriers or not (
        party.supplies or (said and said & {it for one in carriers for _, it in attributes_in(one)})
    ):
        return None
    load = Fraction(0)
    for it in (it for it in carriers if Condition(it).holds(facts)):
        each, bearers = amount(it.carries, facts) * amount(it.times, facts), [(amount(it.count, facts), 1.0)]
        if it.by_size:
            factors = {fold(size): factor for size, factor in it.by_size.items()}
            members = party.members or [Member(count=facts["party.size"])]
            bearers = [(Fraction(one.count), factors.get(fold(one.size or ""), 1.0)) for one in members]
        load += sum(
            count * max(Fraction(0), each * exact(size) - amount(it.less, facts)) for count, size in bearers
        )
    return load


@lru_cache(maxsize=60_000)
def uses_in_camp(cost_model: CostModel, site: EdgeClass, now: Conditions) -> tuple[Fraction, ...]:
    """Of each supply, by a party that eats its rations in camp."""
    facts = cost_model.facts(site._replace(lodging=site.indoors), None, now)
    return tuple(use(facts) if use else cost_model.rations(site, None) for use in _uses(cost_model.rules))


@lru_cache(maxsize=LIMITS.cached_maps)
def _uses(rules: Rulebook) -> list[Callable[[Facts], Fraction] | None]:
    """For each supply that is no ration."""
    return [
        None
        if it.daily is None
        else remembered([*Condition(it).reads, *(name for _, name in attributes_in(it))], partial(_daily, it))
        for it in rules.ruleset.supplies.kinds.values()
    ]


def _daily(supply: Supply, facts: Facts) -> Fraction:
    return amount(supply.daily or 0, facts) * amount(supply.times, facts) * Condition(supply).holds(facts)


def sources_of(world: Map, graph: Graph) -> Masks:
    """By node: a bit for each supply that is refilled there."""
    if (sources := _sources.get(graph)) is None:
        sources = np.zeros(graph.size, np.uint16)
        for bit, (name, supply) in enumerate(world.rules.ruleset.supplies.kinds.items()):
            if supply.refill_at:
                sources[_country_that_refills(world, graph, set(map(fold, supply.refill_at)))] |= 1 << bit
            for place_name, node in graph.place_nodes.items():
                place = world.atlas.places[place_name]
                is_inn = place.lodging and "lodging" in supply.refill_at
                named = set(map(fold, place.refills))
                if is_inn or fold(name) in named or (supply.daily is None and "rations" in named):
                    sources[node] |= 1 << bit
        _sources[graph] = sources
    return sources


def _country_that_refills(world: Map, graph: Graph, names: set[str]) -> list[int]:
    atlas = world.atlas
    is_named = [not names.isdisjoint((fold(it), fold(atlas.counts_as(it)))) for it in atlas.terrain_names]
    tiles = np.array([*is_named, False])[atlas.terrain] | (atlas.on_paths("river") & ("river" in names))
    along_links = [
        node
        for chain in graph.chains
        for edge, node in zip(chain.edges, chain.nodes[1:-1], strict=False)
        if graph.tile[node] == NONE and fold(graph.edge_classes[graph.kind[edge]].terrain) in names
    ]
    return [*np.flatnonzero(tiles).tolist(), *along_links]

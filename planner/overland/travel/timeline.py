"""The engine's log of one trip, read as moves, checks and camps. Every number shown about a route is here.

Times are hours since departure.
"""

from collections import Counter
from functools import cached_property
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from overland.costs.cost_model import Quote
from overland.costs.days.calendar import DAY, Conditions
from overland.costs.trip import Trip
from overland.errors import OverlandError
from overland.maps.edge_class import EdgeClass
from overland.rules.rulebook import Check
from overland.search.arrays import Longs
from overland.travel.engine import state
from overland.travel.engine.state import NONE, Game, Records
from overland.travel.ledger import Ledger
from overland.travel.stage import Dice, Stage, played
from overland.travel.totals import Totals
from overland.words import spoken

_stages: WeakKeyDictionary[Trip, Stage] = WeakKeyDictionary()


class Entry(NamedTuple):
    """A line of the log, as `state.ENTRY` has it."""

    what: int
    time: int
    since: int
    began: int
    day: int
    step: int
    node: int
    to: int
    cell: int
    row: int
    value: int
    asked: int
    key: int
    amount: float


class Move(NamedTuple):
    edge: int
    """Of the map's graph; NONE for the hours at a stop."""
    node: int
    """Where it ends."""
    edge_class: EdgeClass
    pace: str
    conditions: Conditions
    quote: Quote
    start: float
    end: float
    by_choice: bool
    """Whether the party waited longer for it than the rules made it."""
    step: int


class Roll(NamedTuple):
    hours: float
    window: int
    check: Check
    node: int
    edge_class: EdgeClass
    conditions: Conditions


def entries_of(log: Records) -> list[Entry]:
    return [tuple.__new__(Entry, line) for line in log.tolist()]  # Twice as quick as `Entry._make`.


def move_of(stage: Stage, entry: Entry) -> Move:
    edge_class, pace, conditions, quote = stage.tables.cells[entry.cell]
    start, end = (entry.began - stage.depart) / stage.hour, (entry.time - stage.depart) / stage.hour
    return Move(
        entry.row,
        entry.to,
        edge_class,
        pace or "",
        conditions,
        quote,
        start,
        end,
        entry.value > 0,
        entry.step,
    )


def roll_of(stage: Stage, entry: Entry) -> Roll:
    check, cell = stage.tables.checks[entry.row], stage.tables.cells[entry.cell]
    node = entry.to if entry.amount == NONE else entry.node
    return Roll(
        (entry.time - stage.depart) / stage.hour, entry.day, check, node, cell.edge_class, cell.conditions
    )


def why_stopped(stage: Stage, game: Game) -> str:
    party = game.party[0]
    if party["status"] != state.STUCK:
        return (
            "the tank runs dry" if party["status"] == state.DRY else "the trip has gone on for too many years"
        )
    if party["kind"] == NONE:
        return "no way leads on"
    first = game.blocks[party["kind"], game.steps["pace"][party["step"]]]
    forbidden = stage.tables.cells[first + game.settings[-1, 0]].quote.step.forbidden
    return forbidden or "the next step takes longer than the daily window"


class Timeline:
    """Refuses with `no_route` if the party does not arrive."""

    row = 0
    """Its place in its ledger."""

    def __init__(self, trip: Trip, stage: Stage, steps: Records, game: Game | None = None) -> None:
        """A `game` that is given has just played these steps. The log is then made only if it is read."""
        self.trip, self.stage, self._steps = trip, stage, steps
        if game is None:
            self._log = played(game := stage.game(steps))
        party = game.party[0]
        if trip.rationed and not stage.dice and game.tally[state.HUNGRY]:
            for meal in entries_of(self._lines(state.ATE, value=1)):
                if meal.row in trip.rationed:
                    name = spoken(trip.profile.stores.stocks[meal.row].name)
                    why = f"the {name} run{'s' * (not name.endswith('s'))} out"
                    raise OverlandError("no_route", f"The way stops at {trip.areas.label(meal.node)}: {why}.")
        if party["status"] != state.DONE:
            where = trip.areas.label(party["node"].item())
            raise OverlandError("no_route", f"The way stops at {where}: {why_stopped(stage, game)}.")
        self.tally = dict(zip(stage.tables.columns, game.tally.tolist(), strict=True))
        ticks = party["now"].item() - stage.depart if len(steps) else 0
        self.hours = ticks / stage.hour
        self.days = (
            party["day"].item() + 1
            if ticks and trip.calendar.runs
            else -(-ticks // (trip.calendar.length * stage.minute))
        )

    @cached_property
    def _log(self) -> Records:
        return played(self.stage.game(self._steps))

    @cached_property
    def ledger(self) -> Ledger:
        return Ledger(self.trip, self.stage, self._log, [len(self._log)], self._steps["leg"])

    def _lines(self, what: int, value: int | None = None) -> Records:
        lines: Records = self._log.compress(self._log["what"] == what)
        return lines if value is None else lines[lines["value"] == value]

    @cached_property
    def entries(self) -> list[Entry]:
        return entries_of(self._log)

    def only(self, *kinds: int) -> list[Entry]:
        """The entries of these kinds."""
        return entries_of(self._log.compress((self._log["what"][:, None] == kinds).any(axis=1)))

    @cached_property
    def moves(self) -> list[Move]:
        return [move_of(self.stage, entry) for entry in self.only(state.MOVED)]

    @cached_property
    def rolls(self) -> list[Roll]:
        return [roll_of(self.stage, entry) for entry in self.only(state.CHECKED)]

    @cached_property
    def checks(self) -> Counter[Check]:
        """How many times each check is rolled."""
        return Counter(
            map(self.stage.tables.checks.__getitem__, self._lines(state.CHECKED)["index"].tolist())
        )

    @cached_property
    def totals(self) -> Totals:
        ledger, row = self.ledger, self.row
        return Totals(
            hours=self.hours,
            days=self.days,
            fuel=round(self.tally["fuel"]),
            risk=ledger.risk[row],
            exposure=ledger.exposure[row],
            distance=ledger.distance[row],
        )

    @property
    def to_bring(self) -> dict[str, float]:
        """Of each supply, the least at the start that never runs out, if it is refilled to that."""
        return {
            name: round(self.tally[f"supply.{name}"], 9)
            if self.trip.calendar.runs
            else use.numerator * self.days / use.denominator
            for name, use in self.trip.profile.stores.usual.items()
            if use or self.tally[f"supply.{name}"] or name in self.trip.ruleset.supplies.rations
        }

    @cached_property
    def steps(self) -> Records:
        """To be played again with dice: only the waits that were chosen are kept."""
        steps = self._steps.copy()
        steps["not_before"] *= self._lines(state.MOVED)["value"]
        return steps

    def rolled(self, dice: Dice) -> "Timeline":
        return Timeline(self.trip, Stage(self.trip, dice), self.steps)


def play(trip: Trip, path: Longs) -> Timeline:
    """Each row is an edge of the search graph, one of the trip's paces, and the search's tick to wait for."""
    return Timeline(trip, stage_of(trip), engine_steps(trip, path))


def stage_of(trip: Trip) -> Stage:
    if (stage := _stages.get(trip)) is None:
        stage = _stages[trip] = Stage(trip)
    return stage


def engine_steps(trip: Trip, path: Longs) -> Records:
    stage = stage_of(trip)
    search_graph, (edges, paces, ticks) = trip.search_graph, path.T
    steps, heads = np.zeros(len(path), state.STEP), search_graph.adjacency.head[edges]
    steps["edge"], steps["kind"] = search_graph.graph_edge[edges], search_graph.adjacency.kind[edges]
    steps["to"], steps["pace"] = (
        search_graph.graph_node[heads],
        np.array([*map(stage.paces.index, trip.paces)])[paces],
    )
    steps["transport"] = search_graph.transport[steps["kind"]]
    day, offset = np.divmod(ticks, trip.clock.window + 1)
    opens = (trip.calendar.first_opens + day * DAY) * stage.minute
    steps["not_before"] = (opens + offset * (stage.hour // trip.tables.ticks_per_hour)) * (ticks > 0)
    if trip.has_stops:
        # Each leg has its own copy of the graph, and the nodes of stays come after them all.
        is_stay = heads >= len(trip.legs) * trip.leg_size
        copies = np.maximum.accumulate(np.where(is_stay, 0, heads // trip.leg_size))
        steps["leg"][1:] = copies[:-1]
        steps["ends_leg"] = is_stay | (copies > steps["leg"])
    steps["ends_leg"][-1:] = True
    return steps

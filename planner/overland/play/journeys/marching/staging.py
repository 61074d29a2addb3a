"""Between a journey's stored state and the engine's party."""

import math
from typing import Any

import numpy as np

from overland.costs.days.calendar import DAY
from overland.costs.request import Avoid
from overland.costs.trip import Trip
from overland.errors import OverlandError
from overland.names import not_among
from overland.play.journeys.draft import Draft, exactly
from overland.play.journeys.packs import in_packs, pack
from overland.play.journeys.record import Pause, Stride
from overland.travel.engine import state as engine
from overland.travel.engine.state import NONE, Game, Records
from overland.travel.stage import Dice, Stage


class Staged:
    """The party where the draft has it. Unless it `arrives`, it only stops at the end of `way`."""

    def __init__(self, draft: Draft, way: list[Stride] | None = None, arrives: bool = True) -> None:
        self.draft, self.chart, self.way = draft, draft.chart, draft.way if way is None else way
        state, record, travel, known = draft.state, draft.record, draft.course.travel, draft.ruleset.paces
        paces = {stride.pace for stride in self.way[state.taken :]}
        if unknown := paces - known.keys():
            raise OverlandError(
                "invalid_request", f"{not_among(min(unknown), known, 'pace')} Change the pace."
            )
        avoid = Avoid(weather=travel.avoid.weather, links=travel.avoid.links)
        changes = {"pace": [name for name in known if name in paces] or travel.pace, "avoid": avoid}
        try:
            self.trip = Trip(
                self.chart.world, travel.model_copy(update=changes), self.chart.node(state.at), None
            )
            self.stage = Stage(
                self.trip, Dice(record.seed, record.roll_weather, record.procedure), draft.spells()
            )
        except OverlandError as error:
            raise OverlandError(error.code, f"The journey no longer fits its map. {error.detail}") from None
        self._transports = {means.name: number for number, means in enumerate(self.trip.profile.means)}
        start = self.stage.start.copy()
        self._place(start[0])
        steps = self._steps(start[0], arrives)
        self._resume(start[0], steps)
        self.game = self.stage.game(steps, start)
        self._recall(self.game)

    def _ticks(self, minutes: float) -> int:
        return round((int(minutes) if minutes % 1 == 0 else exactly(minutes)) * self.stage.minute)

    def _pace(self, name: str | None, otherwise: int) -> int:
        return self.stage.paces.index(name) if name in self.draft.ruleset.paces else otherwise

    def _place(self, party: Any) -> None:
        state, chart, overlaid = self.draft.state, self.chart, self.stage.overlaid
        came_from = chart.find(state.came_from)
        edge = (
            None
            if came_from is None
            else chart.edge(came_from, Stride(to=state.at, along=state.came_along, pace="any"))
        )
        party["transport"] = self._transports.get(state.transport or "", 0)
        shift, site = self._shift(party["transport"]), overlaid.site[party["node"]]
        if site != NONE:
            party["kind"] = party["site"] = site + shift
        if edge is not None:
            party["kind"] = overlaid.kind[edge] + shift
            party["site"] = party["site"] if site != NONE else party["kind"]

    def _shift(self, transport: int) -> int:
        return int(self.stage.transports["shift"][transport])

    def _added(self, kind: int, **changes: Any) -> int:
        """An edge class that the map does not have: a stay, or a step that begins with boarding."""
        self.stage.edge_classes.append(self.stage.edge_classes[kind]._replace(**changes))
        return len(self.stage.edge_classes) - 1

    def _steps(self, party: Any, arrives: bool) -> Records:
        """A stride that the map no longer has stays in its place, with no kind."""
        state, chart, stage, rows, leg = self.draft.state, self.chart, self.stage, [], 0
        node, site, is_off = None, party["site"].item(), self.draft.is_off_the_way
        transport = party["transport"].item()
        for number, stride in enumerate(self.way):
            if number >= state.taken and stride.transport:
                transport = self._transports.get(stride.transport, transport)
            if number == state.taken and (stride.hours or not is_off):
                node, site = party["node"].item() if not is_off else node, party["site"].item()
            edge, shift = None if node is None else chart.edge(node, stride), self._shift(transport)
            kind = NONE if edge is None else stage.overlaid.kind.item(edge) + shift
            if stride.to is None:
                kind = self._added(site, stay=exactly(stride.hours or 0), noise=stride.noise)
            elif (node := chart.find(stride.to)) is not None and kind != NONE:
                site = kind if (there := stage.overlaid.site.item(node)) == NONE else there + shift
                kind = (
                    kind if stride.boarding is None else self._added(kind, boarding=exactly(stride.boarding))
                )
            is_before_a_stay = any(it.hours and it.stop for it in self.way[number + 1 : number + 2])
            rows.append(
                {
                    "edge": NONE if edge is None else edge,
                    "to": party["node"] if node is None else node,
                    "kind": kind,
                    "transport": transport,
                    "pace": self._pace(stride.pace, party["step_pace"]),
                    "not_before": self._ticks(stride.not_before or 0),
                    "leg": leg,
                    "ends_leg": bool(stride.stop) or is_before_a_stay or number + 1 == len(self.way),
                }
            )
            leg += bool(stride.stop)
        stop = {"edge": NONE, "to": party["node"], "kind": NONE, "pace": party["step_pace"], "leg": leg}
        stop["transport"] = transport
        return engine.rows_of(engine.STEP, rows if arrives else [*rows, stop])

    def _resume(self, party: Any, steps: Records) -> None:
        draft, stage, state, pause = self.draft, self.stage, self.draft.state, self.draft.pause
        opens, day, gauges = draft.opens, draft.opens // DAY, party["gauges"]
        stage.set_clock(party, self._ticks(state.minute), opens)
        for index, (_, what, name) in enumerate(stage.marks):
            party["marks_done"] |= (mark_tag(day, what, name) in state.done) << index
        stage.set_conditions(party, min(max(state.minute, opens), opens + stage.calendar.length - 1))
        party["step"], party["not_before"] = (
            min(state.taken, len(self.way)),
            self._ticks(state.not_before or 0),
        )
        party["pace"], party["step_pace"] = (
            self._pace(state.day_pace, NONE),
            self._pace(pause.pace, party["step_pace"]),
        )
        for field in ("spent", "owed", "astray", "moved"):
            party[field] = self._ticks(getattr(pause, field))
        party["carry"] = self._ticks(state.minutes_since_check) % stage.interval
        party["strides"], party["draws"], party["fed"] = pause.strides, pause.draws, pause.fed
        party["arrived"], party["since"] = "arrive" in state.done, party["now"]
        if stage.can_stray and party["step"] < len(self.way):
            party["unsure"], party["veer"] = (
                state.unsure,
                NONE if state.veer is None or state.unsure else state.veer,
            )
            party["adrift"], party["rejoining"] = draft.is_adrift and state.taken > 0, pause.rejoining
        gauges[engine.FUEL] = gauges[engine.FUEL] if state.fuel is None else state.fuel
        carried = in_packs(state, draft.ruleset)
        for gauge, name in enumerate(draft.ruleset.supplies.kinds, engine.SUPPLIES):
            gauges[gauge] = carried.get(name, math.inf)
        gauges[engine.BY_DAY], gauges[engine.BY_NIGHT], party["risen"] = pause.by_day, pause.by_night, 0
        for gauge, name in enumerate(stage.book.procedure.counters, engine.DECLARED):
            gauges[gauge] = pause.counters.get(name, gauges[gauge])
            party["risen"] |= (name in pause.risen or not state.days) << gauge
        if state.set_out is None or pause.towards is None or party["step"] == len(self.way):
            return
        edge = self.chart.edge(party["node"].item(), pause.towards)
        if edge is not None:
            step, kind = steps[state.taken], stage.overlaid.kind[edge] + self._shift(party["transport"])
            party["edge"], party["to"] = edge, stage.graph.head[edge]
            party["kind"] = step["kind"] if step["edge"] == edge else kind
        elif pause.towards.hours and self.way[state.taken].hours:
            party["edge"], party["to"], party["kind"] = NONE, party["node"], steps["kind"][state.taken]
        else:
            return
        party["moving"], party["began"], party["needed"] = (
            True,
            self._ticks(state.set_out),
            self._ticks(pause.needed),
        )

    def _recall(self, game: Game) -> None:
        """What needs the game's own rows: the step under way, and what has been tried or rolled for today."""
        state, party, day = self.draft.state, game.party[1], self.draft.opens // DAY
        if party["moving"]:
            party["cell"] = game.blocks[party["kind"], party["step_pace"]] + self.stage.condition_at(
                state.set_out or 0, party["kind"].item()
            )
            party["needed"] = party["needed"] or max(1, game.cells["ticks"][party["cell"]])
        events = self.stage.book.events
        game.stamps[: len(events)] = [f"{day} test {name}" in state.done for name in events]
        if game.terms["once_per_day"][0]:
            game.stamps[
                [len(events) + node for node in map(self.chart.find, state.rolled_today) if node is not None]
            ] = 1
        game.party[0] = party

    def save(self) -> None:
        """Write the engine's party into the draft. Its tags are written as they happen."""
        party, state, stage, chart = self.game.party[0], self.draft.state, self.stage, self.chart
        minutes = {
            field: party[field].item() / stage.minute for field in ("spent", "owed", "astray", "moved")
        }
        counters = dict(enumerate(stage.book.procedure.counters, engine.DECLARED))
        pace, gauges = stage.paces[party["step_pace"]] or "", party["gauges"].tolist()
        state.minute, state.taken = party["now"].item() / stage.minute, party["step"].item()
        state.since, state.day_pace = max(state.since, state.minute), stage.paces[party["pace"]]
        state.set_out = party["began"].item() / stage.minute if party["moving"] else None
        state.not_before = state.not_before if party["now"] < party["not_before"] else None
        state.minutes_since_check = (
            party["carry"].item() / stage.minute if stage.interval < engine.ENDLESS else 0
        )
        rolled = np.flatnonzero(self.game.stamps[len(stage.book.events) :] == party["today"])
        state.rolled_today = [chart.where(node) for node in rolled.tolist()]
        state.unsure, state.veer = (
            bool(party["unsure"]),
            None if party["veer"] == NONE else party["veer"].item(),
        )
        if not state.lead:
            state.believed = self.way[state.taken - 1].to or state.believed if party["adrift"] else None
        state.fuel = None if state.fuel is None else int(gauges[engine.FUEL])
        left = zip(self.draft.ruleset.supplies.kinds, gauges[engine.SUPPLIES :], strict=False)
        pack(state, self.draft.ruleset, {name: float(exactly(it)) for name, it in left if it < math.inf})
        towards = None
        if party["moving"]:
            towards = (
                self.way[state.taken] if party["edge"] == NONE else chart.stride(party["edge"].item(), pace)
            )
        state.pause = Pause(
            **minutes,
            towards=towards,
            needed=party["needed"].item() / stage.minute if towards else 0,
            pace=pace,
            by_day=bool(gauges[engine.BY_DAY]),
            by_night=bool(gauges[engine.BY_NIGHT]),
            fed=bool(party["fed"]),
            rejoining=bool(party["rejoining"]),
            counters={name: gauges[gauge] for gauge, name in counters.items()},
            risen=[name for gauge, name in counters.items() if party["risen"] >> gauge & 1],
            strides=party["strides"].item(),
            draws=tuple(party["draws"].tolist()),
            distance=self.draft.pause.distance,
        )


def mark_tag(day: int, what: int, name: str | None) -> str:
    return {
        engine.DAWN: f"{day} dawn",
        engine.SLOT: f"{day} slot {name} 1",
        engine.NIGHTFALL: f"{day} camp",
    }.get(what, "")

"""A journey as the GM sees it. The log needs no map; the rest makes do with what the map still has."""

import math
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from overland.costs.days.calendar import HOUR, Calendar, Conditions, clock_text, day_of
from overland.errors import OverlandError
from overland.maps.atlas import NONE, Atlas
from overland.maps.positions import Position
from overland.models import Tile
from overland.play.journeys.chart import Chart, tiles_around
from overland.play.journeys.draft import Draft
from overland.play.journeys.finding import tank_of
from overland.play.journeys.marching.outlook import Outlook
from overland.play.journeys.marching.staging import Staged
from overland.play.journeys.record import JourneyRecord, Line, Stride
from overland.play.journeys.reply import CheckDue, JourneyView, LeftBehind, LogEntry, Stretch, TestDue
from overland.play.journeys.routing.replanning import stops_ahead
from overland.play.journeys.transfers import has_fuel_with_it
from overland.play.rolling import dice_due
from overland.play.storms import storm_choice
from overland.routes.reply import Step
from overland.rules.schema.ruleset import Ruleset
from overland.rules.transport import FOOT, VEHICLE
from overland.travel.engine import state as engine
from overland.travel.timeline import Entry
from overland.travel.totals import Totals
from overland.words import spoken


def has_arrived(record: JourneyRecord) -> bool:
    return "arrive" in record.state.done


def log_of(record: JourneyRecord, chart: Chart | None = None) -> list[LogEntry]:
    return [
        LogEntry(
            moment=number,
            day=day_of(line.minute),
            time=clock_text(line.minute),
            at=chart and chart.position(line.at),
            **{key: getattr(line, key) for key in ("kind", "date", "place", "text", "check")},
        )
        for number, moment in enumerate(record.moments)
        for line in moment.lines
    ]


def totals_of(record: JourneyRecord) -> Totals:
    state, checks = record.state, [line.check for line in record.lines if line.check]
    return Totals(
        hours=(state.minute - record.moments[0].state.minute) / HOUR,
        days=state.days,
        fuel=state.burned,
        risk=math.fsum(check.risk for check in checks),
        exposure=sum(check.exposes for check in checks),
        distance=state.pause.distance if state.pause else 0,
    )


def conditions_of(draft: Draft) -> Conditions | None:
    """With the weather where the party is."""
    with suppress(OverlandError):
        graph, state = draft.chart.graph, draft.state
        now = Calendar(draft.ruleset, draft.course.travel, draft.world.atlas).at(state.minute)
        node, came_from = draft.chart.find(state.at), draft.chart.find(state.came_from)
        kind = NONE if node is None else graph.site.item(node)
        if kind == NONE and came_from is not None:
            edge = draft.chart.edge(came_from, Stride(to=state.at, along=state.came_along, pace="any"))
            kind = NONE if edge is None else graph.kind.item(edge)
        zones = () if kind == NONE else graph.edge_classes[kind].zones
        return now._replace(weather=draft.skies().at(state.minute, zones).weather)
    return None


def known_tank(draft: Draft) -> int | None:
    with suppress(OverlandError):
        return tank_of(draft)
    return None


def seen_from(atlas: Atlas, lines: Iterable[Line]) -> list[Tile]:
    sights = {(line.at, line.sight) for line in lines if isinstance(line.at, tuple)}
    return sorted({tile for at, sight in sights for tile in tiles_around(atlas, at, sight)})


def view_of(draft: Draft) -> JourneyView:
    record, state, chart, now = draft.record, draft.state, draft.chart, conditions_of(draft)
    ahead, counters = _Ahead(draft), draft.ruleset.procedure.counters if record.procedure else {}
    believed = (state.believed or state.at) if draft.is_lost else None
    turn = record.moments[-1].turn
    return JourneyView(
        name=record.name,
        map=record.map,
        seed=record.seed,
        at=chart.position(state.at),
        place=chart.whereabouts(state.at),
        to=draft.course.to,
        lost=draft.is_lost,
        believed_at=believed and chart.position(believed),
        believed_place=believed and chart.whereabouts(believed),
        clock=draft.clock_at(state.minute),
        light=now and now.light,
        weather=now.weather if now and draft.world.tells_weather(now.weather) else None,
        pace=ahead.pace,
        transport=state.transport,
        parked=[
            LeftBehind(
                transport=name,
                at=chart.position(it.at),
                place=chart.whereabouts(it.at),
                fuel=it.vehicle.fuel if it.vehicle else None,
                vehicle=it.vehicle,
            )
            for name, it in state.parked.items()
        ],
        fuel=state.fuel if has_fuel_with_it(draft) else None,
        tank=known_tank(draft) if has_fuel_with_it(draft) else None,
        rations=state.rations,
        supplies=state.supplies,
        rations_eaten=state.eaten,
        totals=totals_of(record).model_copy(update={"distance": round(draft.pause.distance, 6)}),
        counters={
            spoken(name): draft.pause.counters.get(name, 0) for name, it in counters.items() if it.text
        },
        stops=stops_ahead(draft),
        arrived=has_arrived(record),
        arrives=None if draft.is_adrift else ahead.arrives,
        blocked=ahead.blocked,
        storm=ahead.storm,
        checks_due=ahead.checks,
        tests_due=list(ahead.tests.values()),
        travelled=_travelled(draft),
        ahead=Stretch(start=chart.position(state.at), steps=_steps(draft, ahead.strides), camps=ahead.camps),
        found=draft.found,
        seen=seen_from(chart.atlas, record.lines),
        kept=record.kept,
        travel=draft.course.travel,
        log=log_of(record, chart),
        can_undo=len(record.moments) > record.fixed,
        latest=next(number for number, moment in enumerate(record.moments) if moment.turn == turn),
    )


class _Ahead:
    """The outlook, in the view's terms."""

    def __init__(self, draft: Draft) -> None:
        self.pace: str | None = None
        self.arrives: str | None = None
        self.storm: str | None = None
        self.checks, self.tests = list[CheckDue](), dict[str, TestDue]()
        self.strides, self.camps = list[tuple[Stride, str, float, float]](), list[Position]()
        try:
            self._staged = staged = Staged(draft)
            outlook = Outlook(staged)
        except OverlandError as error:
            self.blocked: str | None = error.detail
            return
        self.blocked, chart, stage = outlook.blocked, staged.chart, staged.stage
        self.storm = storm_choice(staged.trip, stage, staged.game)
        for entry in outlook.until_the_next_step_is_made():
            self._note_dice(entry)
        for entry in outlook.entries():
            minute, cell = entry.time / stage.minute, stage.tables.cells[entry.cell]
            if (
                entry.what == engine.MOVED
                and self.pace is None
                and staged.trip.profile.has_paces(cell.edge_class)
            ):
                self.pace = cell.pace
            if entry.what == engine.MOVED and entry.row != engine.NONE and cell.pace:
                stride = chart.stride(entry.row, cell.pace)
                stride.transport = staged.trip.profile.transport_of(cell.edge_class)
                self.strides.append((stride, cell.pace, entry.began / stage.minute, minute))
            elif entry.what == engine.CAMPED and entry.value and not cell.edge_class.indoors:
                self.camps += filter(None, [chart.position(chart.where(entry.node))])
            elif entry.what == engine.ARRIVED:
                self.arrives = stage.calendar.text(minute)

    def _note_dice(self, entry: Entry) -> None:
        chart, stage = self._staged.chart, self._staged.stage
        if entry.what == engine.TRIED and (due := stage.tables.dues[entry.row]).event.test and due.prompt:
            self.tests.setdefault(due.event.test.name, TestDue(name=due.event.test.name, prompt=due.prompt))
        elif entry.what == engine.CHECKED:
            check = stage.tables.checks[entry.row]
            dice, detection_dice = dice_due(chart.world.rules, check)
            self.checks.append(
                CheckDue(
                    when=stage.calendar.text(entry.time / stage.minute),
                    place=chart.label(
                        chart.where(entry.to if check.trigger in ("enter", "place") else entry.node)
                    ),
                    trigger=check.trigger,
                    dc=check.dc,
                    dc_arithmetic=check.dc_arithmetic,
                    dice=dice,
                    detection_dice=detection_dice,
                )
            )


def transport_on(stride: Stride, ruleset: Ruleset) -> str:
    """A stride that names no transport has the one that its pace needs."""
    drives = stride.pace in ruleset.paces and ruleset.paces[stride.pace].vehicle
    return stride.transport or (VEHICLE if drives else FOOT)


def _manner(draft: Draft, stride: Stride, pace: str) -> dict[str, Any]:
    """As a plan's steps have it."""
    name = transport_on(stride, draft.ruleset)
    known = draft.world.rules.transport.get(name)
    return {"pace": name if known and known.speed else pace, "transport": name}


def _steps(draft: Draft, timed: Iterable[tuple[Stride, str, float, float]]) -> list[Step]:
    chart, depart = draft.chart, draft.record.moments[0].state.minute
    return [
        Step(
            to=to,
            **_manner(draft, stride, pace),
            start=(start - depart) / HOUR,
            end=(end - depart) / HOUR,
            link=chart.link(stride.along),
        )
        for stride, pace, start, end in timed
        if stride.to is not None and (to := chart.position(stride.to)) is not None
    ]


def _travelled(draft: Draft) -> Stretch:
    chart, lines = draft.chart, draft.record.lines
    timed = (
        (line.stride, line.stride.pace, line.minute if line.began is None else line.began, line.minute)
        for line in lines
        if line.stride and line.kind != "halt"
    )
    camps = (chart.position(line.at) for line in lines if line.kind == "camp")
    return Stretch(
        start=chart.position(lines[0].at), steps=_steps(draft, timed), camps=list(filter(None, camps))
    )

"""A journey as the GM sees it. The log needs no map; the rest makes do with what the map still has."""

import math
from collections.abc import Iterable
from contextlib import suppress

from overland.costs.calendar import DAY, HOUR, Calendar, Conditions, clock_text
from overland.errors import OverlandError
from overland.maps.atlas import Atlas
from overland.models import Tile
from overland.play.journeys.chart import Chart, tiles_around
from overland.play.journeys.draft import Draft
from overland.play.journeys.marching import dues_of
from overland.play.journeys.outlook import Outlook
from overland.play.journeys.record import JourneyRecord, Line, Stride
from overland.play.journeys.reply import CheckDue, JourneyView, LogEntry, Stretch, TestDue
from overland.play.journeys.upkeep import tank_of
from overland.play.procedure import Playbook
from overland.play.rolling import dice_due
from overland.routes.reply import Step
from overland.travel.totals import Totals


def day_of(minute: float) -> int:
    return math.floor(minute + 0.5) // DAY + 1


def clock_of(minute: float) -> str:
    return f"day {day_of(minute)}, {clock_text(minute)}"


def has_arrived(record: JourneyRecord) -> bool:
    return "arrive" in record.state.done


def log_of(record: JourneyRecord, chart: Chart | None = None) -> list[LogEntry]:
    return [
        LogEntry(
            moment=number,
            day=day_of(line.minute),
            time=clock_text(line.minute),
            at=chart and chart.position(line.at),
            **{key: getattr(line, key) for key in ("kind", "place", "text", "check")},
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
    )


def conditions_of(draft: Draft) -> Conditions | None:
    with suppress(OverlandError):
        return Calendar(draft.ruleset, draft.travel(1)).at(draft.state.minute)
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
    try:
        outlook = draft.outlook(whole=True)
        blocked = None if draft.is_drifting else outlook.blocked
    except OverlandError as error:
        outlook, blocked = None, error.detail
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
        clock=clock_of(state.minute),
        light=now and now.light,
        weather=now.weather if now and len(draft.ruleset.weather) > 1 else None,
        pace=outlook.move.pace if outlook and outlook.move else None,
        fuel=state.fuel,
        tank=known_tank(draft),
        rations=state.rations,
        rations_eaten=state.eaten,
        totals=totals_of(record),
        arrived=has_arrived(record),
        arrives=_arrives(outlook) if outlook and not (blocked or draft.is_drifting) else None,
        blocked=blocked,
        checks_due=_checks_due(draft, outlook) if outlook else [],
        tests_due=_tests_due(draft, outlook) if outlook else [],
        travelled=_travelled(draft),
        ahead=_ahead(draft, outlook),
        found=draft.found,
        seen=seen_from(chart.atlas, record.lines),
        kept=record.kept,
        travel=draft.course.travel,
        log=log_of(record, chart),
        can_undo=len(record.moments) > record.fixed,
        latest=next(number for number, moment in enumerate(record.moments) if moment.turn == turn),
    )


def _arrives(outlook: Outlook) -> str | None:
    if not outlook.moves:
        return next(
            (clock_of(float(event.minute)) for event in outlook.events if event.kind == "arrive"), None
        )
    end, length = outlook.moves[-1].end, outlook.player.day_length
    return clock_of(
        float(outlook.minute(end - end % length + length - 1 if outlook.trip.clock.whole_days else end))
    )


def _checks_due(draft: Draft, outlook: Outlook) -> list[CheckDue]:
    chart, due = draft.chart, list[CheckDue]()
    for event in () if draft.state.unsure else outlook.events:
        at = (event.kind == "end" and outlook.strides[0].to) or draft.state.at
        for roll in outlook.on_entering if event.kind == "end" else filter(None, [event.roll]):
            check = roll.check
            dice, detection_dice = dice_due(draft.world.rules, check)
            one = CheckDue(
                when=clock_of(float(event.minute)),
                place=chart.label(at),
                trigger=check.trigger,
                dc=check.dc,
                dc_arithmetic=check.dc_arithmetic,
                dice=dice,
                detection_dice=detection_dice,
            )
            due += [one] * check.rolls
    return due


def _tests_due(draft: Draft, outlook: Outlook) -> list[TestDue]:
    cost_model, move, dues = outlook.trip.cost_model, outlook.move, []
    book = Playbook(cost_model, draft.record.procedure)
    if draft.state.unsure and (lost := book.procedure.lost):
        return [TestDue(name=lost.bearings.name, prompt=f"{lost.bearings.name}, to keep from wandering")]
    for event in outlook.events:
        if event.camp:
            facts = cost_model.facts(event.camp.edge_class, None, outlook.calendar.at(float(event.minute)))
            dues += dues_of(draft, book, "camp", facts)
        elif move and event.kind in ("tests", "end") and (outlook.strides[0].to or outlook.strides[0].astray):
            facts, day = (
                cost_model.facts(move.edge_class, move.pace, move.conditions),
                outlook.day(event.window),
            )
            found = dues_of(draft, book, "day" if event.kind == "tests" else "step", facts)
            dues += [due for due in found if f"{day} test {due.name}" not in draft.state.done]
    tests = ((book.procedure.events[due.name].test, due.prompt) for due in dues)
    prompts = {test.name: prompt for test, prompt in tests if test and prompt}
    return [TestDue(name=name, prompt=prompt) for name, prompt in prompts.items()]


def _steps(draft: Draft, timed: Iterable[tuple[Stride, str, float, float]]) -> list[Step]:
    chart, depart = draft.chart, draft.record.moments[0].state.minute
    return [
        Step(
            to=to,
            pace=pace,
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


def _ahead(draft: Draft, outlook: Outlook | None) -> Stretch:
    chart, start = draft.chart, draft.chart.position(draft.state.at)
    if outlook is None:
        return Stretch(start=start, steps=[], camps=[])
    timed = (
        (stride, move.pace, float(outlook.minute(move.start)), float(outlook.minute(move.end)))
        for stride, move in zip(outlook.strides, outlook.moves, strict=False)
    )
    camps = (
        chart.position(chart.where(camp.node))
        for camp in outlook.player.line.camps
        if f"{outlook.day(camp.window)} camp" not in draft.state.done
    )
    return Stretch(start=start, steps=_steps(draft, timed), camps=list(filter(None, camps)))

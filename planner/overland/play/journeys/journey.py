"""The way in: a journey, and each thing that a GM can do with it."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from overland.costs.days.calendar import DAY
from overland.costs.world import Map
from overland.errors import OverlandError
from overland.models import refusal, validated
from overland.play.journeys import changing
from overland.play.journeys.draft import Draft
from overland.play.journeys.marching.march import Enough, March
from overland.play.journeys.marching.rolls import as_in_the_table
from overland.play.journeys.record import JourneyRecord, Line, Stride
from overland.play.journeys.reply import JourneyView
from overland.play.journeys.request import Advance, Change, Halt, JourneyRequest, Replan, Split, Undo
from overland.play.journeys.routing import replanning
from overland.play.journeys.routing.starting import started
from overland.play.journeys.viewing import view_of
from overland.routes.reply import Plan
from overland.travel.engine import state as engine

Fields = Mapping[str, Any] | None


class Journey:
    """A party on its way. Each action either succeeds, or raises `OverlandError` and changes nothing.

    With no delay and no change, its steps and totals are the plan's for the same weather.

    >>> from overland.costs.world import load_map
    >>> trip = {"from": "Enclave Sentius", "to": "Phoenix", "route": "Congress", "procedure": False}
    >>> journey = Journey.start(load_map("three-roads"), trip)
    >>> journey.advance({"until": "camp"})
    >>> journey.view().clock
    'day 1, 20:00'
    """

    def __init__(self, world: Map, record: JourneyRecord) -> None:
        self._world, self.record = world, record
        self._paused: March | None = None

    @classmethod
    def start(
        cls, world: Map, request: JourneyRequest | Mapping[str, Any], after: "Journey | None" = None
    ) -> "Journey":
        """An earlier journey hands on its unused encounters and, on the same map, what the party found."""
        return cls(world, started(world, validated(JourneyRequest, request), after.record if after else None))

    @classmethod
    def resume(cls, world: Map, text: str | bytes) -> "Journey":
        """From what `to_json` gave, in this or any earlier release."""
        try:
            return cls(world, JourneyRecord.model_validate_json(text))
        except ValidationError as error:
            problem = refusal(error.errors(), {}, "invalid_file").detail
            raise OverlandError(
                "invalid_file", f"This is not a journey that Overland saved: {problem}"
            ) from None

    def to_json(self) -> str:
        return self.record.model_dump_json(exclude_defaults=True)

    def view(self) -> JourneyView:
        return view_of(self._draft())

    def advance(self, request: Advance | Fields = None) -> None:
        """It stops early, with `blocked` set in the view, where the party cannot go on."""
        order, march, self._paused = validated(Advance, request or {}), self._paused, None
        if march and march.draft.record is self.record:
            is_paused = march.go_on(order, _enough(march.draft, order.until))
        else:
            march = March(self._draft(), order)
            is_paused = march.run(_enough(march.draft, order.until))
        march.rolls.require_all_used()
        self.record, self._paused = march.draft.record, march if is_paused else None

    def halt(self, request: Halt | Fields = None) -> None:
        """Spend some hours here, or camp now. A step that is under way is finished first."""
        asked, draft = validated(Halt, request or {}), self._draft()
        state, march = draft.state, March(draft, asked)
        if asked.noise and not asked.hours:
            raise OverlandError("invalid_request", "A halt with noise needs hours too: how long it lasts.")
        if draft.is_committed:
            march.run(lambda *_: not draft.is_committed)
        draft.release()
        draft.pause.spent, way = 0, draft.way
        if asked.hours:
            pace = way[min(state.taken, len(way) - 1)].pace if way else next(iter(draft.ruleset.paces))
            halt = Stride(pace=pace, hours=asked.hours, noise=asked.noise)
            draft.way = [*way[: state.taken], halt, *way[state.taken :]]
            march.run(lambda *_: len(draft.way) <= len(way))
        else:
            state.not_before = draft.opens + DAY * (1 + (draft.is_camped and state.since <= state.minute))
            march.run(_enough(draft, "camp"))
        march.rolls.require_all_used()
        self.record = draft.record

    def change(self, request: Change | Mapping[str, Any]) -> None:
        draft = self._draft()
        changing.change(draft, validated(Change, request))
        self._keep(draft)

    def routes(self, request: Replan | Fields = None) -> Plan:
        """From here and now, in the weather so far and clear weather after. Changes nothing."""
        return replanning.routes_from(self._draft(), validated(Replan, request or {})).found.plan

    def replan(self, request: Replan | Fields = None) -> None:
        """Take one of `routes`. The dice that were rolled stay as they are."""
        draft = self._draft()
        replanning.replan(draft, validated(Replan, request or {}))
        self._keep(draft)

    def split(self, request: Split | Mapping[str, Any]) -> "Journey":
        """The journey of those who leave. It has the same past, weather and way ahead."""
        asked, stay, leave = validated(Split, request), self._draft(), self._draft()
        leave.record.name = asked.name or f"{self.record.name[:180]} (split)"
        leave.record.fixed = len(self.record.moments) + 1
        # The prepared encounters stay with the others, so that the two groups do not meet the same ones.
        leave.record.met_before = [
            *self.record.met_before,
            *as_in_the_table(self.record.kept),
        ]
        leave.record.prepared, leave.record.inherited = [], 0
        changing.split(stay, leave, asked)
        leave.commit()
        self._keep(stay)
        return Journey(self._world, leave.record)

    def undo(self, request: Undo | Fields = None) -> None:
        """Doing the same again gives the same pre-rolled dice."""
        moments, first = self.record.moments, validated(Undo, request or {}).moment
        if first is None:
            first = next(number for number, moment in enumerate(moments) if moment.turn == moments[-1].turn)
        if first >= len(moments):
            raise OverlandError("invalid_request", f"The log ends at moment {len(moments) - 1}.")
        if first < self.record.fixed:
            began = "start" if self.record.fixed == 1 else "split"
            raise OverlandError(
                "conflict", f"Nothing can be undone from before the {began}. Delete the journey instead."
            )
        self.record = self.record.model_copy(update={"moments": moments[:first]})

    def _draft(self) -> Draft:
        return Draft(self._world, self.record)

    def _keep(self, draft: Draft) -> None:
        draft.commit()
        self.record = draft.record


def _enough(draft: Draft, until: str) -> Enough:
    def is_news(line: Line) -> bool:
        return bool(line.found or (line.check and line.check.encounter))

    def enough(happened: set[int], lines: list[Line]) -> bool:
        # What a step's own dice add to it, such as an hour lost, is part of that step.
        has_stepped = not happened.isdisjoint((engine.MOVED, engine.WANDERED)) and not draft.pause.owed
        return {
            "step": draft.state.unsure or (has_stepped and not draft.is_there),
            "encounter": draft.state.unsure or any(map(is_news, lines)),
            "camp": engine.CAMPED in happened,
            "arrival": False,
        }[until]

    return enough

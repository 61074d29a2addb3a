"""Weather and encounters rolled ahead for each route, day by day."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from overland.costs.calendar import DAY, HOUR, Conditions, clock_text
from overland.costs.request import Limits, PriceRequest
from overland.costs.world import Map
from overland.errors import OverlandError
from overland.limits import LIMITS, require_within
from overland.maps import geometry
from overland.maps.atlas import NONE
from overland.maps.edge_class import EdgeClass
from overland.models import validated
from overland.names import fold
from overland.play.odds import counts_of, day_of
from overland.play.procedure import Due, Playbook
from overland.play.reply import Rolled, Sheet, SheetCheck, SheetDay, SheetRoute, SheetWeather
from overland.play.request import PrepRequest, seed_or_new
from overland.play.rolling import Dealer, Dice, Key, keys_of, resolve, roll_weather, rolled_forecast
from overland.play.routes import Chosen, for_the_session, plan_fields
from overland.routes.describing.landmarks import compass, landmarks_of
from overland.routes.describing.sentences import distance_unit
from overland.routes.planner import priced
from overland.rules.modifiers import Facts
from overland.rules.rulebook import Check
from overland.travel.timeline import Roll
from overland.words import number, spoken

_MOST_CHECKS = 20_000


def prep(world: Map, request: PrepRequest | Mapping[str, Any]) -> Sheet:
    """A session's dice, rolled ahead. All the routes share one weather, and each is timed under it.

    >>> from overland.costs.world import load_map
    >>> sheet = prep(load_map("three-roads"), {"from": "Enclave Sentius", "to": "Phoenix", "seed": 1})
    >>> {route.name: len(route.days) for route in sheet.routes}
    {'Congress': 9, 'Interstate 10': 11, 'Highway 60': 12}
    """
    return prepared(world, validated(PrepRequest, request))[0]


def prepared(world: Map, request: PrepRequest) -> tuple[Sheet, list[Chosen]]:
    """With each route as it goes under the sheet's weather."""
    if not request.clock:
        raise OverlandError("invalid_request", "A sheet goes day by day. Leave out clock: false.")
    (offered, plan), seed = for_the_session(world, request), seed_or_new(request.seed)
    warnings, ruleset = list(plan.warnings), world.rules.ruleset
    days = [math.ceil(one.timeline.days / ruleset.procedure.prepared_share) for one in offered]
    advice = "Prepare the trip in parts, or for fewer routes."
    require_within(request.depart.day + max(days), LIMITS.forecast_days, "days of weather", advice)
    checks = sum(
        one.timeline.checks.total() * (count + request.more_days) / max(1, one.timeline.days)
        for one, count in zip(offered, days, strict=True)
    )
    require_within(checks, _MOST_CHECKS, "checks on one sheet", advice)
    routes, travelled, dealt = [], [], list[str]()
    for one, count in zip(offered, days, strict=True):
        last_day = min(request.depart.day + 3 * count + 10, LIMITS.forecast_days)
        try:
            timed, rolled_until = (
                _under(world, request, one, rolled_forecast(ruleset, seed, last_day, request.weather)),
                last_day,
            )
        except OverlandError as error:
            warnings.append(
                f"{one.route.name} is shown as planned. Under the rolled weather it fails: {error}"
            )
            timed, rolled_until = _under(world, request, one, request.weather), 0
        dealer = Dealer(world.rules, seed, elsewhere=dealt)
        writer = _Writer(timed, request, seed, dealer, rolled_until)
        on_the_way = writer.days_on_the_way()
        spare = range(len(on_the_way), max(count, len(on_the_way)) + request.more_days)
        # Spare days do not count against later routes, so that asking for more changes nothing.
        dealt += dealer.used
        routes.append(
            SheetRoute(
                **one.heading,
                rumour=one.route.rumour,
                rolled=timed.route.totals,
                arrives=writer.calendar.text(writer.calendar.depart + timed.timeline.hours * HOUR),
                supplies=timed.route.supplies,
                odds=counts_of(one.timeline),
                days=on_the_way + [writer.spare_day(window) for window in spare],
            )
        )
        travelled.append(timed)
    sheet = Sheet(
        title=title_of(offered[0]),
        map=world.name,
        seed=seed,
        assumes=plan.assumes,
        reminders=ruleset.procedure.reminders,
        routes=routes,
        warnings=warnings,
    )
    return sheet, travelled


def title_of(chosen: Chosen) -> str:
    trip = chosen.timeline.trip
    return f"{trip.areas.label(trip.origin)} to {trip.areas.label(trip.legs[-1].to)}"


def _under(world: Map, request: PrepRequest, chosen: Chosen, weather: list[str | list[str]]) -> Chosen:
    """Slow weather may break a limit or use up the rations: the party goes on all the same."""
    party = request.party.model_copy(update={"rations": None})
    fields = plan_fields(
        request, route=chosen.route.id, weather=weather, party=party, limits=Limits(), steps=True
    )
    found = priced(world, PriceRequest(**fields))
    return Chosen(found.plan.routes[0].model_copy(update={"name": chosen.route.name}), found.timelines[0])


class _Writer:
    def __init__(
        self, timed: Chosen, request: PrepRequest, seed: int, dealer: Dealer, rolled_until: int
    ) -> None:
        self.route, self.line, self.trip = timed.route, timed.timeline, timed.timeline.trip
        self.known, self.seed, self.dealer, self.rolled_until = request.weather, seed, dealer, rolled_until
        self.calendar, self.cost_model, self.atlas = (
            self.trip.calendar,
            self.trip.cost_model,
            self.trip.world.atlas,
        )
        self.book = Playbook(self.cost_model)
        self.rolls: dict[int, list[tuple[Roll, Key]]] = defaultdict(list)
        for roll, key in keys_of(self.line):
            self.rolls[roll.window].append((roll, key))

    def days_on_the_way(self) -> list[SheetDay]:
        days, length = [], self.trip.clock.window + 1
        for window, planned in enumerate((self.route.itinerary or [])[: self.line.days]):
            ended = [move.node for move in self.line.moves if move.end // length == window]
            names = dict.fromkeys(self.trip.graph.node_places.get(node) for node in ended)
            days.append(
                SheetDay(
                    day=day_of(self.line, window),
                    spare=False,
                    weather=self.weather(window, False),
                    progress=" ".join("Camp." if it.kind == "camp" else it.text for it in planned.entries),
                    tests=self.tests(window),
                    notes=[
                        f"{name}: {note}" for name in names if name and (note := self.atlas.places[name].note)
                    ],
                    checks=[self.rolled(roll, key, False) for roll, key in self.rolls[window]],
                )
            )
        return days

    def spare_day(self, window: int) -> SheetDay:
        """The checks of the last full day, rolled afresh in this day's weather."""
        last = self.line.days - 1
        counts = [len(self.rolls[day]) for day in range(last + 1)]
        usual = [day for day, count in enumerate(counts) if count * len(counts) >= sum(counts)]
        model, checks = max(usual, default=0), []
        for roll, key in self.rolls[model]:
            hours = roll.hours + 24 * (window - model)
            now = roll.conditions._replace(weather=self.spell(self.calendar.depart + hours * HOUR, True).name)
            if check := self.check_in(roll, now):
                again = roll._replace(hours=hours, window=window, check=check, conditions=now)
                checks.append(self.rolled(again, (*key, "spare", window - last), True))
        weather = self.weather(window, True)
        return SheetDay(
            day=day_of(self.line, window),
            spare=True,
            weather=weather,
            progress="",
            tests=[],
            notes=[],
            checks=checks,
        )

    def pace_of(self, roll: Roll) -> str | None:
        is_held = roll.check.trigger != "slot" or self.trip.clock.daily_pace
        return self.line.moves[max(0, roll.move)].pace if is_held and roll.check.trigger != "camp" else None

    def check_in(self, roll: Roll, now: Conditions) -> Check | None:
        trigger, pace = roll.check.trigger, self.pace_of(roll)
        if trigger in ("camp", "slot") or pace is None:
            return self.cost_model.standing_check(trigger, roll.edge_class, pace, now)
        quote = self.cost_model.quote(roll.edge_class, pace, now)
        due = (*quote.checks, quote.interval) if trigger in ("enter", "interval") else ()
        return next((check for check in due if check and check.trigger == trigger), None)

    def spell(self, minute: float, is_spare: bool) -> SheetWeather:
        """The weather that holds at this moment."""
        ruleset, changes = self.trip.ruleset, self.calendar.weather_changes
        day, time = divmod(math.floor(minute + 1e-6), DAY)
        day, part = divmod(max(0, day * len(changes) + sum(at <= time for at in changes) - 1), len(changes))
        name, die = roll_weather(ruleset, self.seed, day + 1, part)
        if day < len(self.known) or not (is_spare or day < self.rolled_until):
            return SheetWeather(
                name=self.calendar.at(minute + 1e-6).weather, starts=clock_text(changes[part]), die=None
            )
        return SheetWeather(name=name, starts=clock_text(changes[part]), die=die)

    def weather(self, window: int, is_spare: bool) -> list[SheetWeather]:
        """Each spell from the window's opening until the camp."""
        opens, changes = self.calendar.opens(window), self.calendar.weather_changes
        later = sorted(after for at in changes if 0 < (after := (at - opens) % DAY) <= self.calendar.length)
        has_weather = len(self.trip.ruleset.weather) > 1
        return [self.spell(opens + after, is_spare) for after in (0, *later)] if has_weather else []

    def tests(self, window: int) -> list[str]:
        today = [stint for stint in self.line.stints if stint.window == window]
        nights = {stint.move.conditions.light == "night" for stint in today}
        hours = Fraction(sum(stint.end - stint.start for stint in today), self.trip.tables.ticks_per_hour)
        day = {"hours_moved": hours, "moved_by_day": False in nights, "moved_by_night": True in nights}
        counted, once = Counter[str](), list[Due]()
        for stint in today:
            facts = self.cost_model.facts(stint.move.edge_class, stint.move.pace, stint.move.conditions)
            once += self.book.events("day", facts | day)
            starts = stint.start == stint.move.start and stint.move.edge_class.stay is None
            for due in self.book.events("step", facts) if starts else ():
                if due.name in self.book.counts_tests:
                    continue
                counted[f"x {due.prompt}" if due.prompt else due.text] += (
                    1 if due.prompt else round(due.count)
                )
        for camp in (camp for camp in self.line.camps if camp.window == window):
            now = self.calendar.at(self.calendar.opens(window) + self.calendar.length)
            once += self.book.events("camp", self.cost_model.facts(camp.edge_class, None, now))
        prompts = (
            due.prompt or f"Exhaustion +{due.exhaustion}" for due in once if due.prompt or due.exhaustion
        )
        return [*(f"{count} {text}" for text, count in counted.items() if count), *dict.fromkeys(prompts)]

    def rolled(self, roll: Roll, key: Key, is_spare: bool) -> SheetCheck:
        facts = self.cost_model.facts(roll.edge_class, self.pace_of(roll), roll.conditions)
        faction = facts["faction"] and self.atlas.faction_name(facts["faction"])
        result = self.dealer.deal(resolve(self.cost_model.rules, roll.check, self.seed, key), faction)
        return SheetCheck(
            **dict(result)
            | {"entries": [], "distance": self.distance(key, facts) if result.encounter else None},
            time=clock_text(self.calendar.depart + roll.hours * HOUR),
            slot=roll.slot,
            trigger=roll.check.trigger,
            at=None if is_spare else self.trip.areas.position(roll.node),
            place="" if is_spare else self.place(roll.node),
            terrain=self.terrain(roll.node, roll.edge_class),
            faction=faction,
            light=roll.conditions.light,
            weather=facts["weather"],
            dc=roll.check.dc,
            dc_arithmetic=roll.check.dc_arithmetic,
            follow_up=self.follow_up(result, roll.check, key, faction),
        )

    def distance(self, key: Key, facts: Facts) -> str | None:
        if (rule := self.book.procedure.distance) is None:
            return None
        dice = Dice(self.seed, "distance", *key)
        total = sum(dice.roll(rule.die) for _ in range(rule.dice))
        return f"{number(total * rule.times * self.book.distance_scale(facts))} {rule.unit}"

    def follow_up(self, result: Rolled, check: Check, key: Key, faction: str | None) -> str | None:
        if not result.lost or not self.book.procedure.lost:
            return None
        if lure := self.book.lure(check):
            comes = self.dealer.deal(resolve(self.cost_model.rules, lure, self.seed, (*key, "lure")), faction)
            return f"To lead the watch off ({comes.label}): {comes.entry or 'your choice'}"
        if (grid := self.atlas.file.grid) is None:
            return None
        face = Dice(self.seed, "heading", *key).roll(sides := len(geometry.headings(grid)))
        (x, y), (to_x, to_y) = (
            geometry.centre(grid, *at) for at in ((1, 1), geometry.neighbour(grid, 1, 1, face - 1))
        )
        return f"If they fail the test, they go {compass(to_x - x, to_y - y)} (d{sides}: {face})"

    def place(self, node: int) -> str:
        graph = self.trip.graph
        if node in graph.along and graph.tile[node] == NONE:
            chain, behind = graph.along[node]
            lengths = [
                Fraction(graph.edge_classes[ground].length) for ground in graph.kind[chain.edges].tolist()
            ]
            unit = distance_unit(self.trip)
            if unit == "segments":
                return f"{chain.name}, {behind} of {len(lengths)} {unit}"
            return f"{chain.name}, {number(sum(lengths[:behind]), 1)} of {number(sum(lengths), 1)} {unit}"
        road = None if node in graph.node_places else landmarks_of(graph, self.atlas).roads.get(node)
        return f"{self.trip.areas.label(node)} {road or ''}".strip()

    def terrain(self, node: int, edge_class: EdgeClass) -> str:
        """In the GM's own words, where the map has them."""
        tile, ruled = self.trip.graph.tile.item(node), edge_class.terrain
        own = self.atlas.terrain_names[self.atlas.terrain.item(tile)] if tile != NONE else ruled
        return spoken(own if fold(self.atlas.counts_as(own)) == fold(ruled) else ruled)

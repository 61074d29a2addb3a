"""One route's days on a sheet, from a timeline that was played with dice."""

from collections import Counter, defaultdict
from fractions import Fraction

from overland.costs.days.calendar import DAY, HOUR, Conditions, clock_text, day_of
from overland.maps.atlas import NONE
from overland.maps.edge_class import EdgeClass
from overland.names import fold
from overland.play.reply import Die, Rolled, SheetCheck, SheetDay, SheetEvent, SheetWeather
from overland.play.rolling import Dealer, resolve
from overland.play.storms import is_stormy, storm_choice
from overland.play.telling import distance_at, event_text, rolled_at, slot_of, veer_text
from overland.routes.describing.distances import distance_unit
from overland.routes.describing.landmarks import landmarks_of
from overland.routes.reply import ItineraryDay
from overland.rules.rulebook import Check
from overland.travel.engine import state
from overland.travel.stage import played
from overland.travel.timeline import Entry, Roll, Timeline, roll_of
from overland.words import number, spoken


class DayWriter:
    def __init__(self, line: Timeline, dealer: Dealer) -> None:
        self.line, self.trip, self.stage, self.dealer = line, line.trip, line.stage, dealer
        self.calendar, self.cost_model, self.atlas = (
            self.trip.calendar,
            self.trip.cost_model,
            self.trip.world.atlas,
        )
        self.entries: dict[int, list[Entry]] = defaultdict(list)
        for entry in line.entries:
            self.entries[entry.day].append(entry)

    def day_on_the_way(self, window: int, planned: ItineraryDay) -> SheetDay:
        checks, events, reached = list[SheetCheck](), list[SheetEvent](), dict[str | None, None]()
        storm, camp = self.storm(window), "A day of rest." if self.calendar.is_for_rest(window) else "Camp."
        for entry in self.entries[window]:
            text = ""
            if storm and entry.time >= storm[0] and entry.what != state.DAY_BEGAN and entry.step >= storm[1]:
                when = self.time(storm[0] / self.stage.minute, window)
                events.append(SheetEvent(time=when, text=storm[2], after=len(checks)))
                storm = None
            if entry.what == state.CHECKED:
                checks.append(
                    self.check(
                        entry, roll_of(self.stage, entry), rolled_at(self.trip, self.stage, entry), False
                    )
                )
            elif entry.what == state.MOVED:
                reached[self.trip.graph.node_places.get(entry.to)] = None
            elif entry.what in (state.TRIED, state.VEERED):
                text = (
                    event_text(self.stage, entry)
                    if entry.what == state.TRIED
                    else veer_text(self.trip, entry)
                )
            if (
                text
                and (
                    entry.what == state.VEERED
                    or self.stage.tables.dues[entry.row].event.per in ("check", "lost")
                )
                and checks
            ):
                checks[-1].follow_up = f"{checks[-1].follow_up or ''} {text}".strip()
            elif text:
                test = self.stage.tables.dues[entry.row].prompt if entry.what == state.TRIED else None
                if test or not events or events[-1].text != text:
                    when = self.time(entry.time / self.stage.minute, window)
                    events.append(SheetEvent(time=when, text=text, after=len(checks), test=test))
        return SheetDay(
            day=planned.day,
            date=planned.date,
            spare=False,
            weather=self.weather(window, self.entries[window]),
            progress=" ".join(camp if it.kind == "camp" else it.text for it in planned.entries),
            tests=self.tests(window),
            notes=[f"{name}: {note}" for name in reached if name and (note := self.atlas.places[name].note)],
            checks=checks,
            events=events,
        )

    def storm(self, window: int) -> tuple[int, int, str] | None:
        """When and before which step a storm first gives the party a choice on this day, and the choice."""
        trip, stage = self.trip, self.stage
        for entry in self.entries[window]:
            shelters = entry.what == state.TRIED and stage.tables.dues[entry.row].event.then == "shelter"
            if (shelters or entry.what == state.MOVED) and is_stormy(trip, stage, entry):
                game, begins = stage.game(self.line.steps), entry.time if shelters else entry.began
                horizon, game.terms["horizon"] = game.terms["horizon"].item(), begins - 1
                played(game)
                game.terms["horizon"] = horizon
                text = storm_choice(trip, stage, game)
                return (begins, entry.step, text) if text else None
        return None

    def spare_day(self, window: int) -> SheetDay:
        """The checks of the last full day, rolled afresh in this day's weather."""
        days = [[it for it in self.entries[day] if it.what == state.CHECKED] for day in range(self.line.days)]
        model = max(
            (day for day, its in enumerate(days) if len(its) * len(days) >= sum(map(len, days))), default=0
        )
        checks = []
        for entry in days[model] if days else ():
            roll, minute = roll_of(self.stage, entry), entry.time / self.stage.minute + DAY * (window - model)
            now = roll.conditions._replace(weather=self.spell(minute, roll.edge_class.zones).name)
            if check := self.check_in(entry, roll.check.trigger, now):
                again = roll._replace(
                    hours=roll.hours + 24 * (window - model), window=window, check=check, conditions=now
                )
                entry = entry._replace(key=entry.key + window)
                checks.append(
                    self.check(
                        entry, again, resolve(self.cost_model.rules, check, entry.key, ("spare",)), True
                    )
                )
        day = self.calendar.day_of_window(window)
        return SheetDay(
            day=day,
            date=self.calendar.date_text(day),
            spare=True,
            weather=self.weather(window, self.line.entries),
            progress="",
            tests=[],
            notes=[],
            checks=checks,
        )

    def check_in(self, entry: Entry, trigger: str, now: Conditions) -> Check | None:
        edge_class, pace, *_ = self.stage.tables.cells[entry.cell]
        if trigger in ("camp", "slot"):
            return self.cost_model.standing_check(trigger, edge_class, pace, now)
        if pace is None or trigger not in ("enter", "interval"):
            return None
        quote = self.cost_model.quote(edge_class, pace, now)
        return next(
            (check for check in (*quote.checks, quote.interval) if check and check.trigger == trigger), None
        )

    def time(self, minute: float, window: int) -> str:
        is_that_day = day_of(minute) == self.calendar.day_of_window(window)
        return clock_text(minute) if is_that_day else self.calendar.text(minute)

    def spell(self, minute: float, zones: tuple[str, ...]) -> SheetWeather:
        """The weather that holds at this moment, on ground in these zones."""
        changes, number = self.calendar.weather_changes, max(0, self.calendar.spell_at(minute + 1e-6))
        name, sides, face = self.stage.skies.spell(number, zones)
        return SheetWeather(
            name=name,
            starts=clock_text(changes[number % len(changes)]),
            die=Die(sides=sides, face=face) if sides else None,
            zone=zones[-1] if zones else None,
        )

    def weather(self, window: int, entries: list[Entry]) -> list[SheetWeather]:
        """Each spell from the window's opening until the camp, wherever these entries find the party."""
        opens, changes = self.calendar.opens(window), self.calendar.weather_changes
        later = sorted(after for at in changes if 0 < (after := (at - opens) % DAY) <= self.calendar.length)
        regions = self.stage.regions_of(it.cell for it in entries if it.what in state.ON_THE_GROUND)
        spells = [self.spell(opens + after, zones) for zones in regions for after in (0, *later)]
        return [it for it in spells if self.trip.world.tells_weather(it.name)]

    def tests(self, window: int) -> list[str]:
        """An effect that only counts the tests of some event is left to that event."""
        dues = [self.stage.tables.dues[it.row] for it in self.entries[window] if it.what == state.TRIED]
        tested = [due.event.when for due in dues if due.prompt]
        each_step, once = Counter[str](), dict[str, None]()
        for due in dues:
            if due.event.per == "step" and (due.prompt or due.event.when not in tested):
                each_step[f"x {due.prompt}" if due.prompt else due.event.text] += (
                    1 if due.prompt else round(due.count)
                )
            elif due.prompt and due.event.per not in ("check", "lost"):
                once[due.prompt] = None
        return [*(f"{count} {text}" for text, count in each_step.items() if count), *once]

    def check(self, entry: Entry, roll: Roll, rolled: Rolled, is_spare: bool) -> SheetCheck:
        facts = self.cost_model.facts(
            roll.edge_class, self.stage.tables.cells[entry.cell].pace, roll.conditions
        )
        faction = facts["faction"] and self.atlas.faction_name(facts["faction"])
        distance = distance_at(self.stage, entry.key, facts) if rolled.encounter else None
        return SheetCheck(
            **dict(self.dealer.deal(rolled, faction)) | {"entries": [], "distance": distance},
            time=self.time(self.calendar.depart + roll.hours * HOUR, roll.window),
            slot=slot_of(self.stage, entry),
            trigger=roll.check.trigger,
            at=None if is_spare else self.trip.areas.position(roll.node),
            place="" if is_spare else self.place(roll.node),
            terrain=self.terrain((entry.to, entry.node), roll.edge_class),
            faction=faction,
            light=roll.conditions.light,
            weather=facts["weather"],
            dc=roll.check.dc,
            dc_arithmetic=roll.check.dc_arithmetic,
            follow_up=None,
        )

    def place(self, node: int) -> str:
        graph = self.trip.graph
        if node in graph.along and graph.tile[node] == NONE:
            chain, behind = graph.along[node]
            lengths = [Fraction(graph.edge_classes[kind].length) for kind in graph.kind[chain.edges].tolist()]
            unit = distance_unit(self.trip)
            if unit == "segments":
                return f"{chain.name}, {behind} of {len(lengths)} {unit}"
            return f"{chain.name}, {number(sum(lengths[:behind]), 1)} of {number(sum(lengths), 1)} {unit}"
        road = None if node in graph.node_places else landmarks_of(graph, self.atlas).roads.get(node)
        return f"{self.trip.areas.label(node)} {road or ''}".strip()

    def terrain(self, ends: tuple[int, int], edge_class: EdgeClass) -> str:
        """In the GM's own words, where the map has them. A check part-way may be for the tile ahead."""
        tiles, ruled = [self.trip.graph.tile.item(node) for node in ends], edge_class.terrain
        names = (self.atlas.terrain_names[self.atlas.terrain.item(tile)] for tile in tiles if tile != NONE)
        is_road = edge_class.road and ruled == self.trip.ruleset.measure.road_terrain
        fitting = (own for own in names if is_road or fold(self.atlas.counts_as(own)) == fold(ruled))
        return spoken(next(fitting, ruled))

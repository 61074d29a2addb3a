"""Rules applied to edge classes: what one party pays and rolls for each kind of step."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from overland.costs.days.calendar import DAY, Conditions
from overland.costs.transport.means import Means, barred, is_let_in, transport_facts
from overland.costs.transport.timetables import leaving
from overland.maps.edge_class import EdgeClass
from overland.maps.schema import Faction
from overland.names import fold, pick
from overland.rules.modifiers import Facts
from overland.rules.rulebook import Check, Rulebook, Step, entry_facts
from overland.rules.schema.properties import Transport
from overland.words import spoken

_REMEMBERED = 60_000


class Overlay(NamedTuple):
    """What a closure does. With neither, it closes."""

    weather: str | None
    faction: str | None


class Quote(NamedTuple):
    step: Step
    checks: tuple[Check, ...] = ()
    """Due on making the step."""
    interval: Check | None = None
    """Due for each full interval that ends during it."""
    overtime: Fraction | None = None
    """Its hours at the speed that holds after the usual day's march, where that is another."""


class CostModel:
    def __init__(
        self,
        rules: Rulebook,
        factions: Mapping[str, Faction],
        means: tuple[Means, ...],
        own_stances: tuple[tuple[str, str], ...],
        overlays: tuple[Overlay, ...],
        shunned_weather: frozenset[str],
        slots_as_intervals: bool,
    ) -> None:
        party, stances = dict(means[0].party), dict(own_stances)
        self.rules, self.party, self._overlays, self.shunned = rules, party, overlays, shunned_weather
        ruleset = rules.ruleset
        self._interval_trigger = (
            "interval" if ruleset.checks.every_hours else "slot" if slots_as_intervals else None
        )
        self.means, self.transports = means, [rules.transport[it.name] for it in means]
        self._bases = [{**rules.settings, **dict(it.party)} for it in means]
        self.fixed = {
            key: fact
            for key, fact in self._bases[0].items()
            if all(it.get(key) == fact for it in self._bases)
        }
        """What holds on the whole trip."""
        self._usual_pace = next(name for name, pace in ruleset.paces.items() if pace.default)
        tables = {fold(name): name for name in ruleset.tables}
        self._factions: dict[str | None, Facts] = {
            key: {
                "faction": key,
                "stance": stances.get(key, faction.stance),
                "entrenchment": faction.entrenchment,
                "faction_table": tables.get(fold(faction.table or key)),
            }
            for key, faction in factions.items()
        }
        self._factions[None] = {"faction": None, "stance": None}
        self._paces: dict[str | None, Facts] = {
            name: {**entry_facts("pace", name, pace), "vehicle": pace.vehicle}
            for name, pace in ruleset.paces.items()
        }
        self._paces[None] = {}
        self._weather = {name: entry_facts("weather", name, entry) for name, entry in ruleset.weather.items()}
        self._class_facts = lru_cache(_REMEMBERED)(self._facts_of_class)
        self.quote = lru_cache(_REMEMBERED)(self._quote)
        self.standing_check = lru_cache(_REMEMBERED)(self._standing_check)
        self.rations = lru_cache(_REMEMBERED)(self._rations)

    def _facts_of_class(self, edge_class: EdgeClass) -> Facts:
        ruleset, base = self.rules.ruleset, self._bases[edge_class.transport]
        return {
            **base,
            **edge_class._asdict(),
            **entry_facts("terrain", edge_class.terrain, ruleset.terrain[edge_class.terrain]),
            "zone_table": edge_class.table and pick(edge_class.table, ruleset.tables, "encounter table"),
            "terrain.table": edge_class.terrain_table,
            "naturewalk": edge_class.terrain in base["party.naturewalk"],
            "pump": self.sells_fuel(edge_class),
            **transport_facts(self.means[edge_class.transport], self.transport_of(edge_class), edge_class),
        }

    def transport_of(self, edge_class: EdgeClass) -> Transport:
        return self.transports[edge_class.transport]

    def window_of(self, edge_class: EdgeClass) -> int:
        return self.means[edge_class.transport].window

    def sells_fuel(self, edge_class: EdgeClass) -> bool:
        is_hostile = edge_class.hostile_place or self._factions[edge_class.faction]["stance"] == "hostile"
        return edge_class.pump and (self.rules.ruleset.supplies.hostile_fuel or not is_hostile)

    def off_its_ground(self, edge_class: EdgeClass) -> str | None:
        """Why the step's transport can never make it."""
        return barred(self.means[edge_class.transport], self.transport_of(edge_class), edge_class)

    def local(self, edge_class: EdgeClass, conditions: Conditions) -> tuple[str, str | None, bool]:
        """The weather and the faction there and then, and whether it is closed."""
        weather, faction, is_closed = conditions.weather, edge_class.faction, False
        if conditions.zones:
            own = dict(conditions.zones)
            weather = next((own[zone] for zone in reversed(edge_class.zones) if zone in own), weather)
        if in_force := edge_class.closures & conditions.closures:
            for bit, overlay in enumerate(self._overlays):
                if in_force >> bit & 1:
                    weather, faction = overlay.weather or weather, overlay.faction or faction
                    is_closed |= not any(overlay)
        return weather, faction, is_closed or all(side & conditions.closures for side in edge_class.between)

    def is_closed(self, edge_class: EdgeClass, conditions: Conditions) -> bool:
        """By the request or by the season. A stay goes on all the same."""
        in_season = any(it in (conditions.season, conditions.month) for it in edge_class.closed)
        return edge_class.stay is None and (in_season or self.local(edge_class, conditions)[2])

    def facts(self, edge_class: EdgeClass, pace: str | None, conditions: Conditions) -> Facts:
        weather, faction, _ = self.local(edge_class, conditions)
        return {
            **self._class_facts(edge_class),
            **self._factions[faction],
            **self._paces[pace if self.transport_of(edge_class).paces else None],
            **self._weather[weather],
            "light": conditions.light,
            "season": conditions.season or None,
            "month": conditions.month or None,
        }

    def _quote(self, edge_class: EdgeClass, pace: str, conditions: Conditions) -> Quote:
        """A step, priced by the conditions at its start."""
        if why := self._ruled_out(edge_class, pace, conditions):
            return Quote(Step(why))
        rules, facts = self.rules, self.facts(edge_class, pace, conditions)
        if edge_class.stay is not None and edge_class.indoors:
            return Quote(Step(None, edge_class.stay))
        if edge_class.stay is not None:
            step = Step(None, edge_class.stay)
            due = (
                [self._check("noise", edge_class, facts)] * edge_class.noise
                if rules.ruleset.checks.noise
                else []
            )
        elif self.local(edge_class, conditions)[2]:
            return Quote(Step("it is closed"))
        elif times := [it for it in edge_class.closed if it in (conditions.season, conditions.month)]:
            return Quote(Step(f"it is closed in {times[0]}"))
        elif facts["weather"] in self.shunned:
            return Quote(Step(f"the party does not travel in {facts['weather'].replace('_', ' ')}"))
        elif (step := rules.step(facts)).forbidden:
            return Quote(step)
        else:
            due = [self._check("enter", edge_class, facts)] if rules.ruleset.checks.enter else []
            due += [self._check("place", edge_class, facts)] if edge_class.hostile_place else []
        interval = self._check(self._interval_trigger, edge_class, facts) if self._interval_trigger else None
        has_overtime = self.means[edge_class.transport].has_overtime and not edge_class.stay
        late = rules.step({**facts, "overtime": True}) if has_overtime else step
        overtime = late.hours if late.hours not in (0, step.hours) else None
        return Quote(step, tuple(check for check in due if check), interval, overtime)

    def _ruled_out(self, edge_class: EdgeClass, pace: str, conditions: Conditions) -> str | None:
        """What has no pace of its own is as quick at any, so that the day's pace never stands in its way."""
        means, transport = self.means[edge_class.transport], self.transport_of(edge_class)
        if transport.paces and pace not in transport.paces:
            return f"{spoken(pace)} pace is not for {spoken(means.name)}"
        if transport.paces and edge_class.paces is not None and pace not in edge_class.paces:
            return "that pace is not allowed on this leg"
        if edge_class.stay is not None:
            return None
        if edge_class.boarding is not None and conditions.unboardable >> edge_class.transport & 1:
            return self.off_its_ground(edge_class) or leaving(means.name, transport)
        if transport.speed and transport.ground is None and not is_let_in(means, edge_class):
            walking = self.facts(edge_class, None, conditions) | self._paces[self._usual_pace]
            del walking["transport.speed"]
            return self.off_its_ground(edge_class) or self.rules.step(walking).forbidden
        return self.off_its_ground(edge_class)

    def _check(self, trigger: str, edge_class: EdgeClass, facts: Facts) -> Check | None:
        made = self.transport_of(edge_class).checks
        return self.rules.check(trigger, facts) if made is None or trigger in made else None

    def _standing_check(
        self, trigger: str, edge_class: EdgeClass, pace: str | None, conditions: Conditions
    ) -> Check | None:
        """The check of a camp, which has no pace, or of a slot."""
        rolls_camps = self.rules.ruleset.checks.camp and self.window_of(edge_class) < DAY
        if edge_class.indoors or (trigger == "camp" and not rolls_camps):
            return None
        return self._check(trigger, edge_class, self.facts(_standing(edge_class), pace, conditions))

    def _rations(self, edge_class: EdgeClass | None, pace: str | None) -> Fraction:
        """What the party eats in a camp on this edge class, or in a day at this pace."""
        facts = self._bases[0] if edge_class is None else self._class_facts(_standing(edge_class))
        return Fraction(max(0, self.rules.evaluate("rations", {**facts, **self._paces[pace]}).value))


def _standing(edge_class: EdgeClass) -> EdgeClass:
    """A night on the last stretch before an inn is not a night at the inn."""
    return edge_class._replace(lodging=edge_class.indoors)

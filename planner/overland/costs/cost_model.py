"""Rules applied to edge classes: what one party pays and rolls for each kind of step."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from overland.costs.calendar import Conditions
from overland.maps.edge_class import EdgeClass
from overland.maps.schema import Faction
from overland.names import fold, pick
from overland.rules.modifiers import Facts
from overland.rules.rulebook import Check, Rulebook, Step, entry_facts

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
        party_facts: tuple[tuple[str, Any], ...],
        own_stances: tuple[tuple[str, str], ...],
        overlays: tuple[Overlay, ...],
        shunned_weather: frozenset[str],
        slots_as_intervals: bool,
        window_closes: bool,
        has_overtime: bool,
    ) -> None:
        party, stances = dict(party_facts), dict(own_stances)
        self.rules, self.party, self._overlays, self.shunned = rules, party, overlays, shunned_weather
        ruleset = rules.ruleset
        self._interval_trigger = (
            "interval" if ruleset.checks.every_hours else "slot" if slots_as_intervals else None
        )
        self._rolls_camps = ruleset.checks.camp and window_closes
        self._has_overtime = has_overtime
        self._base = {**rules.settings, **party}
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
        ruleset = self.rules.ruleset
        return {
            **self._base,
            **edge_class._asdict(),
            **entry_facts("terrain", edge_class.terrain, ruleset.terrain[edge_class.terrain]),
            "zone_table": edge_class.table and pick(edge_class.table, ruleset.tables, "encounter table"),
            "terrain.table": edge_class.terrain_table,
            "naturewalk": edge_class.terrain in self.party["party.naturewalk"],
        }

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

    def facts(self, edge_class: EdgeClass, pace: str | None, conditions: Conditions) -> Facts:
        weather, faction, _ = self.local(edge_class, conditions)
        return {
            **self._class_facts(edge_class),
            **self._factions[faction],
            **self._paces[pace],
            **self._weather[weather],
            "light": conditions.light,
            "season": conditions.season or None,
            "month": conditions.month or None,
        }

    def _quote(self, edge_class: EdgeClass, pace: str, conditions: Conditions) -> Quote:
        """A step, priced by the conditions at its start."""
        rules, facts = self.rules, self.facts(edge_class, pace, conditions)
        if edge_class.paces is not None and pace not in edge_class.paces:
            return Quote(Step("that pace is not allowed on this leg"))
        if edge_class.stay is not None and edge_class.indoors:
            return Quote(Step(None, edge_class.stay))
        if edge_class.stay is not None:
            step = Step(None, edge_class.stay)
            due = [rules.check("noise", facts)] * edge_class.noise if rules.ruleset.checks.noise else []
        elif self.local(edge_class, conditions)[2]:
            return Quote(Step("it is closed"))
        elif times := [it for it in edge_class.closed if it in (conditions.season, conditions.month)]:
            return Quote(Step(f"it is closed in {times[0]}"))
        elif facts["weather"] in self.shunned:
            return Quote(Step(f"the party does not travel in {facts['weather'].replace('_', ' ')}"))
        elif (step := rules.step(facts)).forbidden:
            return Quote(step)
        else:
            due = [rules.check("enter", facts)] if rules.ruleset.checks.enter else []
            due += [rules.check("place", facts)] if edge_class.hostile_place else []
        interval = rules.check(self._interval_trigger, facts) if self._interval_trigger else None
        late = rules.step({**facts, "overtime": True}) if self._has_overtime and not edge_class.stay else step
        overtime = late.hours if late.hours not in (0, step.hours) else None
        return Quote(step, tuple(check for check in due if check), interval, overtime)

    def _standing_check(
        self, trigger: str, edge_class: EdgeClass, pace: str | None, conditions: Conditions
    ) -> Check | None:
        """The check of a camp, which has no pace, or of a slot."""
        if edge_class.indoors or (trigger == "camp" and not self._rolls_camps):
            return None
        return self.rules.check(trigger, self.facts(_standing(edge_class), pace, conditions))

    def _rations(self, edge_class: EdgeClass | None, pace: str | None) -> Fraction:
        """What the party eats in a camp on this edge class, or in a day at this pace."""
        facts = self._base if edge_class is None else self._class_facts(_standing(edge_class))
        return max(Fraction(0), self.rules.evaluate("rations", {**facts, **self._paces[pace]}).value)


def _standing(edge_class: EdgeClass) -> EdgeClass:
    """A night on the last stretch before an inn is not a night at the inn."""
    return edge_class._replace(lodging=edge_class.indoors)

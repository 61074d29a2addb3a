"""A request's party, vehicle, paces and calendar, checked against the ruleset."""

from fractions import Fraction
from typing import NamedTuple

from overland.costs.cost_model import Overlay
from overland.costs.days.calendar import Calendar
from overland.costs.days.forecast import weather_named
from overland.costs.request import Travel, Vehicle
from overland.costs.supplies import Stores
from overland.costs.transport.chosen import Transports
from overland.costs.world import Map
from overland.errors import OverlandError, located
from overland.maps.edge_class import EdgeClass
from overland.names import fold, pick
from overland.rules.transport import TRAIN


class Reserve(NamedTuple):
    """A vehicle's fuel."""

    start: Fraction
    capacity: Fraction


class Profile:
    def __init__(self, world: Map, travel: Travel) -> None:
        self.world, self.travel, self.ruleset = world, travel, world.rules.ruleset
        ruleset = self.ruleset
        self.calendar = Calendar(ruleset, travel, world.atlas)
        self._transports = Transports(world.rules, travel)
        with located("party"):
            self.means = self._transports.means(self.calendar)
        with located("pace"):
            self.paces = self._transports.paces(travel.pace)
        self.drives = any(map(self._transports.burns_fuel, range(len(self.means))))
        self.burns_fuel, self.check_paces = self._transports.burns_fuel, self._transports.check_paces
        with located("stances"):
            self.stances = {self.faction(name): stance for name, stance in travel.stances.items()}
        with located("closures"):
            overlays = tuple(
                Overlay(
                    closure.weather and weather_named(closure.weather, ruleset),
                    closure.faction and self.faction(closure.faction),
                )
                for closure in travel.closures
            )
        with located("avoid", "weather"):
            shunned = frozenset(weather_named(name, ruleset) for name in travel.avoid.weather)
        without_slots = bool(ruleset.checks.slots) and not travel.clock
        self.cost_model = world.cost_model(
            self.means,
            tuple(self.stances.items()),
            overlays,
            shunned,
            without_slots,
        )
        with located("party"):
            self.stores = Stores(travel.party, self.cost_model, self.paces[0])
        with located("vehicle"):
            self.reserve = self._fuel() if self.drives else None

    def faction(self, name: str) -> str:
        atlas = self.world.atlas
        keys = {atlas.faction_name(key): key for key in atlas.file.factions}
        by_key = next((key for key in atlas.file.factions if fold(key) == fold(name)), None)
        return by_key or keys[pick(name, keys, "faction")]

    def leg_paces(self, wanted: str | list[str] | None) -> tuple[str, ...]:
        return self.paces if wanted is None else self._transports.paces(wanted)

    def transport_called(self, name: str) -> int:
        names = [means.name for means in self.means]
        return names.index(pick(name, names, "transport of this trip"))

    def transport_of(self, edge_class: EdgeClass) -> str:
        means = self.means[edge_class.transport]
        return TRAIN if edge_class.rail and means.takes_trains else means.name

    def has_paces(self, edge_class: EdgeClass) -> bool:
        return bool(self.cost_model.transport_of(edge_class).paces)

    def pace_of(self, edge_class: EdgeClass, pace: str) -> str:
        """A transport with a speed of its own has no pace, and gives its name instead."""
        return pace if self.has_paces(edge_class) else self.transport_of(edge_class)

    def _fuel(self) -> Reserve | None:
        vehicle = self.travel.vehicle or Vehicle()
        tank = self._transports.tank if vehicle.tank is None else vehicle.tank
        if tank is None:
            if vehicle.fuel is not None or vehicle.cans:
                raise OverlandError("invalid_request", "Give the tank too: how much fuel the vehicle holds.")
            return None
        capacity = tank + vehicle.cans * self.ruleset.supplies.can
        if vehicle.fuel is not None and vehicle.fuel > capacity:
            raise OverlandError(
                "invalid_request", f"The fuel is more than the {capacity} that there is room for."
            )
        return Reserve(Fraction(capacity if vehicle.fuel is None else vehicle.fuel), Fraction(capacity))

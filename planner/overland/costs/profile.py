"""A request's party, vehicle, paces and calendar, checked against the ruleset."""

from fractions import Fraction
from typing import Literal, NamedTuple

from overland.costs.calendar import Calendar
from overland.costs.cost_model import Overlay
from overland.costs.forecast import weather_named
from overland.costs.request import Travel
from overland.costs.supplies import Stores, carried
from overland.costs.world import Map
from overland.errors import OverlandError, located
from overland.names import either, fold, pick
from overland.rules.party import party_facts
from overland.rules.rulebook import entry_facts


class Reserve(NamedTuple):
    """What the search must not run out of."""

    of: Literal["fuel", "rations"]
    start: Fraction
    capacity: Fraction


class Profile:
    def __init__(self, world: Map, travel: Travel) -> None:
        self.world, self.travel, self.ruleset = world, travel, world.rules.ruleset
        ruleset = self.ruleset
        self.calendar = Calendar(ruleset, travel, world.atlas)
        with located("party"):
            party = party_facts(travel.party, ruleset)
        self._vehicle = None
        if travel.vehicle is not None and travel.vehicle.name is not None:
            name = pick(travel.vehicle.name, ruleset.vehicles, "vehicle")
            self._vehicle = ruleset.vehicles[name]
            party.update(entry_facts("vehicle", name, self._vehicle))
            party["vehicle.name"] = party.pop("vehicle")
        with located("pace"):
            self.paces = self._default_paces() if travel.pace is None else self._named_paces(travel.pace)
            self.drives = ruleset.paces[self.paces[0]].vehicle
            self.check_paces(self.paces)
        self.stances = {self.faction(name): stance for name, stance in travel.stances.items()}
        overlays = tuple(
            Overlay(
                closure.weather and weather_named(closure.weather, ruleset),
                closure.faction and self.faction(closure.faction),
            )
            for closure in travel.closures
        )
        shunned = frozenset(weather_named(name, ruleset) for name in travel.avoid.weather)
        without_slots = bool(ruleset.checks.slots) and not travel.clock
        self.cost_model = world.cost_model(
            tuple(party.items()),
            tuple(self.stances.items()),
            overlays,
            shunned,
            without_slots,
            self.calendar.has_camps,
            self.calendar.usual_march is not None and world.rules.reads("overtime"),
        )
        with located("party"):
            self.stores = Stores(travel.party, self.cost_model, self.paces[0])
        with located("vehicle"):
            self.reserve = self._fuel() if self.drives else self._rations(party["party.eaters"])

    def faction(self, name: str) -> str:
        atlas = self.world.atlas
        keys = {atlas.faction_name(key): key for key in atlas.file.factions}
        by_key = next((key for key in atlas.file.factions if fold(key) == fold(name)), None)
        return by_key or keys[pick(name, keys, "faction")]

    def leg_paces(self, wanted: str | list[str] | None) -> tuple[str, ...]:
        paces = self.paces if wanted is None else self._named_paces(wanted)
        self.check_paces(paces)
        return paces

    def check_paces(self, paces: tuple[str, ...]) -> None:
        if any(self.ruleset.paces[pace].vehicle != self.drives for pace in paces):
            raise OverlandError(
                "invalid_request", "Foot and vehicle paces do not mix. Plan each part by itself."
            )
        if self.travel.vehicle is not None and not self.drives:
            driven = [name for name, pace in self.ruleset.paces.items() if pace.vehicle]
            advice = (
                f"Choose {either(driven)}, or leave it out."
                if driven
                else "These rules have none: leave it out."
            )
            raise OverlandError("invalid_request", f"A vehicle needs a vehicle's pace. {advice}")
        allowed = self._vehicle and self._vehicle.paces
        if allowed and not set(paces) <= set(allowed):
            raise OverlandError("invalid_request", f"That vehicle goes only at {either(allowed)} pace.")

    def _named_paces(self, wanted: str | list[str]) -> tuple[str, ...]:
        names = {
            pick(name, self.ruleset.paces, "pace")
            for name in ([wanted] if isinstance(wanted, str) else wanted)
        }
        return tuple(name for name in self.ruleset.paces if name in names)

    def _default_paces(self) -> tuple[str, ...]:
        if self._vehicle and self._vehicle.paces:
            return self._named_paces(self._vehicle.paces)
        party, driving = self.travel.party, self.travel.vehicle is not None
        hungry = any(
            it in self.ruleset.supplies.rations for it in carried(self.ruleset, party.rations, party.supplies)
        )
        usual = {
            name: pace
            for name, pace in self.ruleset.paces.items()
            if pace.default or (hungry and pace.forages)
        }
        return tuple(name for name, pace in usual.items() if pace.vehicle == driving) or tuple(usual)

    def _fuel(self) -> Reserve | None:
        vehicle = self.travel.vehicle
        if vehicle is None:
            return None
        tank = self._vehicle.tank if vehicle.tank is None and self._vehicle else vehicle.tank
        if tank is None:
            if vehicle.fuel is not None or vehicle.cans:
                raise OverlandError("invalid_request", "Give the tank too: how much fuel the vehicle holds.")
            return None
        capacity = tank + vehicle.cans * self.ruleset.supplies.can
        if vehicle.fuel is not None and vehicle.fuel > capacity:
            raise OverlandError(
                "invalid_request", f"The fuel is more than the {capacity} that there is room for."
            )
        return Reserve(
            "fuel", Fraction(capacity if vehicle.fuel is None else vehicle.fuel), Fraction(capacity)
        )

    def _rations(self, eaten: Fraction) -> Reserve | None:
        """Rations bind the search only where it can do something about them."""
        counted = [it for it in self.stores.stocks if it.is_ration and it.start is not None]
        can_forage = any(pace.forages for pace in self.ruleset.paces.values())
        if not counted or not can_forage or not self.travel.clock:
            return None
        start = min(it.start or Fraction(0) for it in counted).limit_denominator(12)
        most = start + eaten * self.ruleset.supplies.spare_days
        return Reserve("rations", start, min([most, *(it.most for it in counted if it.most is not None)]))

"""The transports and paces that a request allows. If it names no transport, its pace implies one."""

from overland.costs.days.calendar import Calendar
from overland.costs.request import Travel
from overland.costs.supplies import carried
from overland.costs.transport.means import Means
from overland.errors import OverlandError, located
from overland.names import either, pick
from overland.rules.modifiers import Facts
from overland.rules.party import party_facts
from overland.rules.rulebook import Rulebook, entry_facts
from overland.rules.transport import FOOT, VEHICLE, burns_fuel
from overland.words import spoken


class Transports:
    def __init__(self, rules: Rulebook, travel: Travel) -> None:
        self._rules, self._ruleset, self._travel = rules, rules.ruleset, travel
        vehicle = travel.vehicle and travel.vehicle.name
        self._vehicle = vehicle and pick(vehicle, self._ruleset.vehicles, "vehicle")
        with located("transport"):
            named = [pick(name, rules.transport, "transport") for name in travel.transport or ()]
        with located("pace"):
            self.names = list(dict.fromkeys(named)) or [self._needed()]
        self._own = [rules.transport[self._model(name)] for name in self.names]
        self.tank = next((it.tank for it in self._own if it.tank), None)

    def _needed(self) -> str:
        paces, travel = self._ruleset.paces, self._travel
        usual = sorted(
            (it for it in paces.values() if it.default), key=lambda it: it.vehicle != bool(travel.vehicle)
        )
        drives = paces[self._named(travel.pace)[0]].vehicle if travel.pace else usual[0].vehicle
        return VEHICLE if drives or (self._vehicle and not travel.pace) else FOOT

    def _model(self, name: str) -> str:
        """The request's `vehicle.name` says which vehicle is meant."""
        return self._vehicle or name if name == VEHICLE else name

    def means(self, calendar: Calendar) -> tuple[Means, ...]:
        usual, reads_overtime = calendar.usual_march, self._rules.reads("overtime")
        return tuple(
            Means(
                name,
                window,
                tuple(self._party(name).items()),
                usual is not None and usual < window and reads_overtime and transport.hours is None,
                self._travel.transport is None,
            )
            for name, transport, window in zip(self.names, self._own, calendar.lengths, strict=True)
        )

    def _party(self, name: str) -> Facts:
        party, mounts, model = self._travel.party, self._ruleset.mounts, self._model(name)
        if not mounts.keys().isdisjoint(self.names):
            party = party.model_copy(update={"mount": name if name in mounts else "none"})
        facts = party_facts(party, self._ruleset)
        if model in self._ruleset.vehicles:
            facts |= entry_facts("vehicle", model, self._ruleset.vehicles[model])
            facts["vehicle.name"] = facts.pop("vehicle")
        return facts

    def burns_fuel(self, transport: int) -> bool:
        return burns_fuel(self._own[transport], self._ruleset)

    def paces(self, wanted: str | list[str] | None) -> tuple[str, ...]:
        """Those wanted, and the usual ones of each transport that has none of them."""
        named = self._named(wanted or [])
        self.check_paces(named)
        paced = [(name, it.paces) for name, it in zip(self.names, self._own, strict=True) if it.paces]
        used = {*named}.union(*(self._usual(*it) for it in paced if set(named).isdisjoint(it[1])))
        used = used or {next(name for name, pace in self._ruleset.paces.items() if pace.default)}
        return tuple(name for name in self._ruleset.paces if name in used)

    def _usual(self, name: str, own: list[str]) -> list[str]:
        vehicle, paces = self._ruleset.vehicles.get(self._model(name)), self._ruleset.paces
        if vehicle and vehicle.paces:
            return own
        party = self._travel.party
        counted = carried(self._ruleset, party.rations, party.supplies)
        is_hungry = not counted.keys().isdisjoint(self._ruleset.supplies.rations)
        return [it for it in own if paces[it].default or (is_hungry and paces[it].forages)] or own

    def _named(self, wanted: str | list[str]) -> tuple[str, ...]:
        names = {
            pick(it, self._ruleset.paces, "pace") for it in ([wanted] if isinstance(wanted, str) else wanted)
        }
        return tuple(name for name in self._ruleset.paces if name in names)

    def check_paces(self, paces: tuple[str, ...]) -> None:
        if problem := self._problem(paces):
            raise OverlandError("invalid_request", problem)

    def _problem(self, paces: tuple[str, ...]) -> str | None:
        known, is_implied = self._ruleset.paces, self._travel.transport is None
        if is_implied and any(known[pace].vehicle != (self.names == [VEHICLE]) for pace in paces):
            return f"Foot and vehicle paces do not mix, unless the transport is both {VEHICLE} and {FOOT}."
        if self._travel.vehicle is not None and not any(map(self.burns_fuel, range(len(self.names)))):
            driven = [name for name, pace in known.items() if pace.vehicle]
            advice = (
                f"Choose {either(driven)}, or leave it out."
                if driven
                else "These rules have none: leave it out."
            )
            if is_implied:
                return f"A vehicle needs a vehicle's pace. {advice}"
            return "None of that transport burns fuel. Add one that does, or leave the vehicle out."
        allowed = dict.fromkeys(pace for it in self._own for pace in it.paces or ())
        if allowed and not allowed.keys() >= set(paces):
            who = "That vehicle" if is_implied else f"Travel by {either(map(spoken, self.names))}"
            return f"{who} goes only at {either(allowed)} pace."
        return None

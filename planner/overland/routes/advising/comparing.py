"""One route against another, in words that can be read aloud."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from overland.costs.trip import Trip
from overland.names import either
from overland.routes.advising.weighing import HeldUp, Prospect
from overland.routes.describing.lengths import rough_days, roughly, time_between
from overland.routes.describing.naming import Called
from overland.routes.describing.variants import SAFER
from overland.routes.reply import Route
from overland.words import counted, land_of, number, starts_with_preposition, with_article

Topic = Literal["time", "dice", "deadline", "safety", "land", "fuel", "slight"]
_SHARES = {
    0.1: "a tenth of",
    0.2: "a fifth of",
    0.25: "a quarter of",
    1 / 3: "a third of",
    0.5: "half",
    2 / 3: "two thirds of",
    0.75: "three quarters of",
    2: "twice",
}
# Smaller differences than these are not worth a GM's breath.
_SHARE_OF_TIME, _SHARE_OF_RISK, _SHARE_OF_FUEL = 0.01, 0.15, 0.1
_RISK, _HOSTILES, _DAYS, _CHANCE = 0.02, 0.75, 0.4, 0.1
_NEARLY_CERTAIN = 0.9


class Difference(NamedTuple):
    topic: Topic
    is_gain: bool
    words: str
    """To follow the route's name: "saves a day"."""


class Speaker:
    """Without `knows_danger` it says nothing of encounters, or of getting lost."""

    def __init__(self, trip: Trip, knows_danger: bool = True) -> None:
        self._calendar, self.knows_danger = trip.calendar, knows_danger
        self._foes = {trip.world.atlas.faction_name(key) for key in trip.foes}

    def facts(self, own: Prospect, others: Sequence[Prospect] = ()) -> str:
        """Such as "7 days, about 4 hostile encounters, a 24% chance of surprise and no Raiders' land"."""
        route, lands = own.route, self.lands(own.route)
        parts = [route.takes, *(_dangers(route) if self.knows_danger else ())]
        if route.totals.fuel:
            parts.insert(1, f"{number(route.totals.fuel)} fuel")
        if lands:
            parts.append(self._time_in(lands))
        elif skirted := dict.fromkeys(name for other in others for name in self.lands(other.route)):
            parts.append(f"no {land_of(skirted)}" if len(skirted) == 1 else "no hostile land")
        return either(parts, "and")

    def lands(self, route: Route) -> dict[str, float]:
        """The hours in each hostile faction's land."""
        return {name: hours for name, hours in route.faction_hours.items() if name in self._foes and hours}

    def differences(self, own: Prospect, other: Prospect) -> list[Difference]:
        safety = self._safety(own, other) if self.knows_danger else ()
        found = [*self._time(own, other), *_dice(own, other), *safety, *self._land(own, other)]
        found += _fuel(own, other)
        # A route with nothing but gains would leave the GM asking why it is not the advice.
        if found and all(it.is_gain for it in found) and own.cost > other.cost and self.knows_danger:
            is_riskier = own.danger > other.danger
            found.append(
                Difference("slight", False, "is a little less safe" if is_riskier else "is a little slower")
            )
        is_safer = self.knows_danger and own.risk < SAFER * other.risk
        if found and is_safer and not any(it.is_gain or it.topic in ("safety", "land") for it in found):
            found.append(Difference("slight", False, "is only a little safer"))
        return found

    def verdict(self, differences: Sequence[Difference]) -> str:
        """What follows the route's name: its gains, but its costs."""
        gains, costs = ([it.words for it in differences if it.is_gain is side] for side in (True, False))
        if gains:
            return ", but ".join(either(side, "and") for side in (gains, costs) if side)
        if (
            costs
            and self.knows_danger
            and all(it.topic not in ("safety", "land", "slight") for it in differences)
        ):
            costs.append("is no safer")
        return either(costs, "and") if costs else "is much the same"

    def _time(self, own: Prospect, other: Prospect) -> Iterator[Difference]:
        sooner, later = sorted((own.route.totals.hours, other.route.totals.hours))
        if later - sooner > _SHARE_OF_TIME * later:
            gap, is_mostly_a_night = time_between(self._calendar, sooner, later)
            is_gain = own.route.totals.hours == sooner
            if is_mostly_a_night:
                yield Difference("time", is_gain, f"arrives {gap} {'sooner' if is_gain else 'later'}")
            else:
                yield Difference("time", is_gain, f"saves {gap}" if is_gain else f"takes {gap} longer")

    def _safety(self, own: Prospect, other: Prospect) -> Iterator[Difference]:
        change, more = own.risk - other.risk, own.hostile - other.hostile
        is_telling = abs(change) > max(_RISK, _SHARE_OF_RISK * max(own.risk, other.risk))
        if is_telling:
            words = _risk_beside(own.risk, other.risk)
            # The table has the risk of a trip that goes to plan.
            if own.lost + other.lost and words != _risk_beside(
                own.route.totals.risk, other.route.totals.risk
            ):
                words += " once lost days are counted"
            yield Difference("safety", change < 0, f"has {words}")
        is_many = abs(more) >= max(_HOSTILES, _SHARE_OF_RISK * max(own.hostile, other.hostile))
        if is_many and not (is_telling and change * more > 0):
            amount = counted(round(abs(more)), f"{'more' if more > 0 else 'fewer'} hostile encounter")
            yield Difference("safety", more < 0, f"has about {amount}")

    def _land(self, own: Prospect, other: Prospect) -> Iterator[Difference]:
        here, there = self.lands(own.route), self.lands(other.route)
        hours, other_hours = sum(here.values()), sum(there.values())
        if there and not here:
            yield Difference("land", True, f"keeps out of {land_of(there)}")
        elif hours > 1.5 * other_hours:
            yield Difference("land", False, f"spends {self._time_in(here)}")
        elif 1.5 * hours < other_hours:
            yield Difference("land", True, f"spends only {self._time_in(here)}")

    def _time_in(self, lands: dict[str, float]) -> str:
        return f"{roughly(self._calendar, sum(lands.values()))} in {land_of(lands)}"


def _in_a_sentence(route: Route) -> str:
    is_renamed = route.name != Called(route.way, route.variant).name
    return with_article(route.name) if is_renamed else Called(with_article(route.way), route.variant).name


def mentioned(route: Route) -> str:
    """Its name within a sentence: "Highway 60", but "the Salt Road" and "the way over the downs"."""
    name = _in_a_sentence(route)
    return f"the way {name}" if starts_with_preposition(name) else name


def told_to_take(route: Route) -> str:
    """One takes "Highway 60", but goes "over the downs"."""
    return f"{'Go' if starts_with_preposition(route.name) else 'Take'} {_in_a_sentence(route)}"


def opening(words: str) -> str:
    return words[:1].upper() + words[1:]


def chance_in_words(chance: float) -> str:
    said = min(99, max(1, round(chance * 100)))
    return f"{'an' if said in (8, 11, 18) or said // 10 == 8 else 'a'} {said}% chance"


def in_time(chance: float) -> str:
    if chance < 0.02:
        return "is in time only if nothing goes wrong"
    return (
        "is all but sure to be in time"
        if chance > 0.98
        else f"has {chance_in_words(chance)} of being in time"
    )


def held_up(risk: HeldUp) -> str:
    return f"has {chance_in_words(risk.chance)} of being held up for about {rough_days(risk.days)}"


def _dangers(route: Route) -> Iterator[str]:
    hostile, chance = route.expected.hostile, route.expected.chance_of_surprise
    if hostile < 0.5:
        yield "probably no hostile encounters" if hostile else "no hostile encounters"
    else:
        yield f"about {counted(max(1, round(hostile)), 'hostile encounter')}"
    if chance >= _NEARLY_CERTAIN:
        yield f"about {counted(round(route.totals.risk), 'surprise')}"
    elif chance >= 0.005:
        yield f"{chance_in_words(chance)} of surprise"


def _dice(own: Prospect, other: Prospect) -> Iterator[Difference]:
    if own.lost - other.lost >= _DAYS:
        yield Difference("dice", False, f"is likely to lose {rough_days(own.lost)} by getting lost")
    elif other.lost - own.lost >= _DAYS:
        yield Difference("dice", True, "is harder to get lost on")
    if own.held_up and not other.held_up:
        yield Difference("dice", False, held_up(own.held_up))
    elif other.held_up and not own.held_up and own.delayed is not None:
        yield Difference("dice", True, "is unlikely to be held up")
    elif (
        own.delayed is not None
        and other.delayed is not None
        and abs(more := own.delayed - other.delayed) >= _DAYS
    ):
        amount = f"{rough_days(abs(more))} {'more' if more > 0 else 'less'}"
        yield Difference("dice", more < 0, f"is likely to lose {amount} to weather and mishaps")
    if own.in_time is not None and other.in_time is not None and abs(own.in_time - other.in_time) >= _CHANCE:
        is_surer, words = own.in_time > other.in_time, in_time(own.in_time)
        yield Difference("deadline", is_surer, words if is_surer else words.replace("has ", "has only "))


def _fuel(own: Prospect, other: Prospect) -> Iterator[Difference]:
    fuel, other_fuel = own.route.totals.fuel, other.route.totals.fuel
    if abs(more := fuel - other_fuel) > _SHARE_OF_FUEL * max(fuel, other_fuel):
        yield Difference("fuel", more < 0, f"burns {number(abs(more))} {'more' if more > 0 else 'less'} fuel")


def _risk_beside(risk: float, base: float) -> str:
    if not risk or not base:
        return "some risk of surprise" if risk else "no risk of surprise"
    ratio = risk / base
    share = min(_SHARES, key=lambda share: abs(ratio / share - 1))
    if abs(ratio / share - 1) < 0.1:
        return f"{_SHARES[share]} the risk of surprise"
    if ratio > 2:
        times = round(ratio * 2) / 2 if ratio < 3 else round(ratio)
        return f"{_SHARES.get(times, f'{number(times)} times')} the risk of surprise"
    return f"{min(95, round(abs(ratio - 1) * 20) * 5)}% {'more' if ratio > 1 else 'less'} risk of surprise"

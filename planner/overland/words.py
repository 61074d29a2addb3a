"""Numbers and names as a GM would say them."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from overland.names import either


@lru_cache(maxsize=4096)
def number(value: float | Fraction, places: int = 2) -> str:
    text = f"{float(value):,.{places}f}"
    return text.rstrip("0").rstrip(".") if places else text


def counted(count: float | Fraction, thing: str) -> str:
    return f"{number(count)} {thing}{'s' * (count != 1)}"


@lru_cache(maxsize=4096)
def duration(hours: float) -> str:
    """Such as "45 min", "6 h 30 min" or "3 days 4 h"."""
    days, minutes = divmod(round(hours * 60), 1440) if hours >= 48 else (0, round(hours * 60))
    whole, minutes = (round(minutes / 60), 0) if days else divmod(minutes, 60)
    days, whole = (days + 1, 0) if days and whole == 24 else (days, whole)
    parts = [days and counted(days, "day"), whole and f"{whole} h", minutes and f"{minutes} min"]
    return " ".join(part for part in parts if part) or "0 h"


def spoken(key: str) -> str:
    """A ruleset's key, such as heavy_storm, in running text."""
    return key.replace("_", " ")


def by_transport(name: str) -> str:
    return "on foot" if name == "foot" else f"by {spoken(name)}"


def singular(plural: str) -> str:
    return plural.removesuffix("es") if plural.endswith("xes") else plural.removesuffix("s")


def land_of(factions: Iterable[str]) -> str:
    """Such as "Legion land" or "Raiders' land"."""
    names = [f"{name}'" if name.endswith("s") else name for name in factions]
    return f"{either(names, 'and')} land"


def by_zone(weather: dict[str | None, str]) -> str:
    """Such as "rain in Coast; clear elsewhere". None is the rest of the map."""
    told = [f"{text} in {zone}" for zone, text in weather.items() if zone]
    return "; ".join(
        [*told, *(f"{text}{' elsewhere' * bool(told)}" for zone, text in weather.items() if not zone)]
    )


def day_heading(day: int, date: str | None) -> str:
    return f"Day {day}, {date}" if date else f"Day {day}"

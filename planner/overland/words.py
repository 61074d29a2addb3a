"""Numbers and names as a GM would say them."""

import re
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from string import ascii_uppercase

from overland.names import either

NOTICING = {
    "full_awareness": "party sees first",
    "detected": "noticed",
    "unaware": "unnoticed",
    "ambushed": "they see first",
}
"""Each outcome of detection, in words that suit a pedlar as well as a foe."""
_WAYS = {"causeway", "highway", "line", "path", "road", "route", "track", "trail", "tunnel", "way"}
_PREPOSITIONS = {"across", "along", "around", "by", "down", "over", "past", "round", "through", "up", "via"}
_KINDS_OF_GROUND = {"difficult", "easy", "normal", "open", "rough", "urban"}
_PLURALS = (
    (r"(wol|el|dwar|cal|hal|thie|loa|lea|hoo)ves", r"\1f"),
    (r"(wi|kni)ves", r"\1fe"),
    (r"\b(zomb|pix|nix|brown|faer|kelp|selk|gen|cook|magp|p|t)ies", r"\1ie"),
    (r"ies", "y"),
    (r"\b(ax|battleax|handax|pickax|cach|avalanch)es", r"\1e"),
    (r"(x|ss|ch|sh|zz|hero|potato|mosquito)es", r"\1"),
    (r"(?<!\bo)(?<!speci)men", "man"),
    (r"\b(m|l)ice", r"\1ouse"),
    (r"eese", "oose"),
    (r"\b(ox|child)r?en", r"\1"),
    (r"\bpeople", "person"),
    (r"\bfeet", "foot"),
    (r"\bteeth", "tooth"),
    (r"(?<=\w\w)(?<![sui])(?<!chao)(?<!cyclop)s", ""),
)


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


@lru_cache(maxsize=4096)
def singular(plural: str) -> str:
    """A word that does not look like an English plural stays as it is."""
    for ending, one in _PLURALS:
        if found := re.search(f"{ending}$", plural, re.IGNORECASE):
            return plural[: found.start()] + found.expand(one)
    return plural


def starts_with_preposition(name: str) -> bool:
    return name.lower().partition(" ")[0] in _PREPOSITIONS


@lru_cache(maxsize=4096)
def with_article(way: str) -> str:
    """A way's name within a sentence: "Highway 60", but "the Salt Road" and "over the downs"."""
    first, last = way.lower().partition(" ")[0], way.lower().rpartition(" ")[2]
    if first in ("the", "your", *_PREPOSITIONS):
        return way[0].lower() + way[1:]
    return f"the {way}" if last in _WAYS else way


def as_ground(terrain: str) -> str:
    """One crosses "forest", but "rough ground"."""
    return f"{terrain} ground" if terrain.lower() in _KINDS_OF_GROUND else terrain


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


def letter_of(index: int) -> str:
    """What the page calls the route at this place in a list."""
    return ascii_uppercase[index] if index < len(ascii_uppercase) else str(index + 1)

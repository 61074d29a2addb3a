"""Distances as people write them, in the units of the map file."""

import re

from overland.importers.opening import refused
from overland.maps.schema import read_scale

_OTHER_UNITS = {
    "leagues?": (3, "miles"),
    "ft|feet|foot": (1 / 5280, "miles"),
    "yds?|yards?": (1 / 1760, "miles"),
    "met(er|re)s?": (0.001, "km"),
}


def scale_text(amount: float, unit: str) -> str:
    return f"{float(f'{amount:.4g}'):f}".rstrip("0").rstrip(".") + f" {unit}"


def in_known_unit(text: str) -> str:
    """Leagues, feet, yards and metres as miles or km. Anything else is left as it is."""
    found = re.fullmatch(r"(\d{1,6}(?:\.\d{1,6})?) ?([a-z]+)", text.lower())
    for words, (factor, unit) in _OTHER_UNITS.items():
        if found and re.fullmatch(words, found[2]):
            return scale_text(float(found[1]) * factor, unit)
    return text


def length_of(text: str, option: str) -> tuple[float, str]:
    """The amount that an option gives, and whether it is in miles, km or days."""
    if not (length := read_scale(in_known_unit(text))):
        raise refused(option, 'Give a distance such as "3 miles" or "5 km".')
    return length

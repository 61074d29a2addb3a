"""How each transport is drawn, going by what the rules say of it, and the stages of a drawn line."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal

from overland.costs.transport.listings import listings
from overland.maps.atlas import Atlas
from overland.names import fold
from overland.present.drawing.palette import is_water
from overland.rules.rulebook import Rulebook
from overland.rules.transport import ANYWHERE, FOOT, RAIL, RIVER, burns_fuel

Style = Literal["foot", "mount", "wheels", "rail", "water", "air"]
Styles = Mapping[str, Style]


@dataclass(frozen=True)
class DrawnStage:
    """A line goes by this transport from its point number `first` until the next stage."""

    transport: str
    style: Style
    first: int


@dataclass(frozen=True, eq=False)
class Sketch(Atlas):
    """The party's map. It is drawn without its rules, so it carries the styles that they give."""

    styles: Styles = field(default_factory=dict)


def style_of(name: str, rules: Rulebook) -> Style:
    transport = rules.transport[name]
    ground = set(transport.ground or ())
    if ANYWHERE in ground:
        return "air"
    if RAIL in ground:
        return "rail"
    if RIVER in ground or any(map(is_water, ground)):
        return "water"
    if name == FOOT:
        return "foot"
    is_driven = ground or transport.hours or transport.departs or burns_fuel(transport, rules.ruleset)
    return "wheels" if is_driven else "mount"


def styles_of(rules: Rulebook) -> dict[str, Style]:
    return {name: style_of(name, rules) for name in rules.transport}


def listed_on(atlas: Atlas, styles: Styles) -> dict[str, Style]:
    """Only those that its places and links name, since even a transport's name may be a secret."""
    listed = {name for _, name in listings(atlas.file.places, atlas.file.links)}
    return {name: style for name, style in styles.items() if fold(name) in listed}


def drawn_stages(transports: Iterable[str | None], styles: Styles, is_named: bool) -> list[DrawnStage]:
    """From the transport of each piece of a line. A trip that names none, and never changes, is plain."""
    runs = groupby(enumerate(transports), lambda piece: piece[1])
    stages = [DrawnStage(name, styles.get(name, "foot"), next(run)[0]) for name, run in runs if name]
    return stages if is_named or len(stages) > 1 else []

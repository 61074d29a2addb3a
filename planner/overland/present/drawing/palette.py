"""The colours of terrains and factions."""

import colorsys
import re
import zlib
from functools import lru_cache
from typing import Literal, NamedTuple

from overland.maps.atlas import IMPASSABLE, Atlas
from overland.names import fold

PAPER, INK, WHITE = "#fbf8f0", "#26221d", "#ffffff"
_FACTION_COLOURS = ("#b3262a", "#6a3fa0", "#1f6fb0", "#b36b00", "#1d7f6a", "#b0337f", "#55621a", "#4a4f63")

Symbol = Literal["peak", "hill", "tree", "reeds", "wave", "block", "dune", "cross"]


class Look(NamedTuple):
    colour: str
    symbol: Symbol | None = None
    relief: float = 0.0
    """How high it stands, for shading."""


# The first that matches holds, so "forested hills" are hills and "snowy forest" is forest.
_LOOKS = {
    "impass|wall|cliff|chasm|canyon|void|block": Look("#6b6059", "cross"),
    "mountain|peak|volcan|alp|crag": Look("#b39a86", "peak", 1.0),
    "hill|highland|rough|difficult|badland|broken": Look("#d3ba8c", "hill", 0.45),
    "swamp|marsh|wetland|bog|fen|moor|mire": Look("#9ab8a3", "reeds"),
    "wood|forest|jungle|tree|taiga|pine": Look("#93b57f", "tree", 0.2),
    "river|stream|ford": Look("#9cc6e0"),
    r"ocean|sea\b|water|lake|reservoir|marine|reef|shoal": Look("#86b4d6", "wave"),
    "urban|city|town|ruin|village|street": Look("#b5b0ad", "block"),
    "snow|ice|glacier|tundra": Look("#e9f0f2"),
    "sky|cloud": Look("#d9ebf7"),
    "desert|waste|sand|dune|beach|barren|salt": Look("#eedfb6", "dune"),
    "plain|grass|open|normal|field|farm|meadow|savann|steppe|heath": Look("#d6dca6"),
    "road|trail|track": Look("#d9c7a5"),
}


def terrain_look(atlas: Atlas, name: str) -> Look:
    """How a terrain is drawn: by the GM's colour, by its own name, or by the name that it counts as."""
    look = _family(atlas, name)
    if look is None:
        red, green, blue = colorsys.hls_to_rgb(zlib.crc32(fold(name).encode()) % 360 / 360, 0.74, 0.3)
        look = Look(hex_of((red * 255, green * 255, blue * 255)))
    for terrain, colour in atlas.file.colours.items():
        if fold(terrain) == fold(name):
            return look._replace(colour=colour.lower())
    alike = [other for other in dict.fromkeys(atlas.terrain_names[:60]) if _family(atlas, other) == look]
    rank = alike.index(name) if name in alike else 0
    shade = (WHITE if rank % 2 == 0 else INK, min(0.4, 0.11 * ((rank + 1) // 2) * (2 - rank % 2)))
    return look._replace(colour=mix(look.colour, *shade))


def terrain_colour(atlas: Atlas, name: str) -> str:
    """`#rrggbb` for a terrain, by its name in the legend or on a link."""
    return terrain_look(atlas, name).colour


def is_water(terrain: str) -> bool:
    look = _by_keyword(terrain)
    return look is not None and look.symbol == "wave"


def faction_colour(atlas: Atlas, key: str) -> str:
    factions = atlas.file.factions
    return factions[key].colour or _FACTION_COLOURS[list(factions).index(key) % len(_FACTION_COLOURS)]


def rgb_of(colour: str) -> tuple[int, ...]:
    return tuple(bytes.fromhex(colour[1:]))


def hex_of(rgb: tuple[float, ...]) -> str:
    return "#" + bytes(round(part) for part in rgb).hex()


def mix(colour: str, other: str, share: float) -> str:
    """`colour` with this share of `other`."""
    return hex_of(tuple(a + (b - a) * share for a, b in zip(rgb_of(colour), rgb_of(other), strict=True)))


def _family(atlas: Atlas, name: str) -> Look | None:
    own, ruled, barred = _by_keyword(name), _by_keyword(atlas.counts_as(name)), _by_keyword(IMPASSABLE)
    return ruled if own is None or (own == barred and ruled != barred) else own


@lru_cache(maxsize=1024)
def _by_keyword(name: str) -> Look | None:
    return next((look for words, look in _LOOKS.items() if re.search(rf"\b(?:{words})", fold(name))), None)

"""What a GM's word for a terrain or a line means, in any ruleset."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from overland.importers.models import PathKind
from overland.maps.atlas import IMPASSABLE
from overland.names import fold


@dataclass(frozen=True)
class Family:
    words: str
    """What GMs call it. A word that ends in * also stands for longer ones."""
    names: str
    """What rulesets call it, best first."""
    nearest: str = ""
    """The families to fall back on in a ruleset without it."""


# In a compound name the earlier family wins: the harder going, and land before the water beside it.
FAMILIES = {
    "barrier": Family(
        "impass* unpass* wall walls blocked collision* solid void chasm abyss unmapped", IMPASSABLE
    ),
    "deep": Family("kelp underwater seabed", "ocean sea water", "barrier"),
    "mountains": Family(
        "mountain* mount mt mtn mtns mts peak* volcan* alp alps alpine crag* summit* berg berge gebirge "
        "montagne* montana* sierra",
        "mountains mountain rough difficult",
        "hills badlands",
    ),
    "swamp": Family(
        "swamp* marsh marshes marshy marshland* bog bogs boggy fen fens mire* wetland* "
        "bayou* mangrove* morass quagmire mud* sumpf marais pantano*",
        "swamp wetlands wetland marsh rough difficult",
        "forest",
    ),
    "hills": Family(
        "hill* foothill* highland* upland* ridge* downs cliff* mesa* plateau* canyon* ravine* hugel "
        "colline* colina*",
        "hills hill highlands rough difficult",
        "plains",
    ),
    "forest": Family(
        "forest* wood woods wooded woodland* rainforest* jungle* tree trees fir firs pine pines taiga grove* "
        "thicket* evergreen* deciduous conifer* fung* mushroom* wald foret* bois bosque* selva",
        "forest woods woodland jungle rough difficult",
    ),
    "badlands": Family(
        "badland* broken lava rock rocks rocky scree rubble crater* rough difficult",
        "badlands wasteland desert rough difficult",
        "hills",
    ),
    "ice": Family(
        "glacier* ice icy snow* arctic frozen", "arctic snow ice tundra rough difficult", "badlands"
    ),
    "desert": Family(
        "desert* sand sands sandy dune* waste* barren* devastat* desolat* irradiated fallout salt ash arid "
        "dust cactus wuste desierto",
        "desert wasteland",
    ),
    "urban": Family(
        "urban city cities town towns village* suburb* ruin ruins settlement* building* brick* stadt ville "
        "ciudad",
        "urban city town",
    ),
    "sky": Family("sky cloud clouds", "sky air", "barrier"),
    "plains": Family(
        "plain* grass* prairie* steppe* savann* meadow* field* farm* pasture* cultivated crop* moor* "
        "heath heaths heathland* heather "
        "scrub* shrub* bush* brush* tundra flat* open clear normal lowland* valley* dirt soil oasis "
        "ebene wiese* plaine* llanura* pradera*",
        "plains plain grassland grasslands grass open clear normal",
    ),
    "river": Family(
        "river rivers riverbed stream streams creek creeks brook brooks ford canal canals fluss riviere* rio",
        "river rough difficult",
        "swamp",
    ),
    "water": Family(
        "water waters sea seas ocean oceans oceanic lake lakes marine bay gulf lagoon* reef* shoal* pond "
        "ponds loch meer mer lac lago mar",
        "ocean sea water lake",
        "barrier",
    ),
    "coast": Family(
        "coast* beach* shore* island* isle* lakeside lakeshore seaside seashore waterfront", "coast beach"
    ),
    "road": Family(
        "road roads highway* trail trails track tracks path paths street* cobble* paved bridge* causeway "
        "strasse weg camino",
        "road",
    ),
}
_SHORTHAND = {
    **dict.fromkeys((".", "p", "g"), "plains"),
    **dict.fromkeys(("^", "m"), "mountains"),
    **{"~": "water", "#": "barrier", "f": "forest", "h": "hills", "d": "desert", "u": "urban"},
}
_LINES: dict[PathKind, str] = {
    "rail": "rail rails railway* railroad* train",
    "river": FAMILIES["river"].words,
    "road": f"{FAMILIES['road'].words} route routes trade lane footpath*",
}


@lru_cache(maxsize=64)
def _pattern(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z])(?:{'|'.join(words.replace('*', '[a-z]*').split())})(?![a-z])")


def _spaced(name: str) -> str:
    return fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:200]))


@lru_cache(maxsize=4096)
def families_in(name: str) -> tuple[str, ...]:
    """The families that a name speaks of. In "Desert, Oasis" what comes before the comma decides."""
    for part in re.split(r"[,;(]", name[:200]):
        words = f"{fold(part)} {_spaced(part)}"
        found = tuple(key for key, family in FAMILIES.items() if _pattern(family.words).search(words))
        if found and found != ("road",):
            return found
    return ("road",) if line_kind(name) == "road" else ()


def likely_families(name: str) -> tuple[str, ...]:
    """As `families_in`, but also through an initial or a slip of the pen."""
    from rapidfuzz.distance import OSA

    if found := families_in(name):
        return found
    if fold(name) in _SHORTHAND:
        return (_SHORTHAND[fold(name)],)
    known = {word: key for key, family in reversed(FAMILIES.items()) for word in family.names.split()}
    # A letter more, less or out of order is a slip. A different letter, or a short word, is another word.
    word = fold(name)
    slips = (
        key
        for right, key in known.items()
        if len(word) > 4
        and word[0] == right[0]
        and OSA.distance(word, right) == 1
        and (len(word) != len(right) or sorted(word) == sorted(right))
    )
    return tuple(slips)[:1]


def is_land(families: tuple[str, ...]) -> bool:
    return bool(families) and families[0] != "barrier" and FAMILIES[families[0]].nearest != "barrier"


def line_kind(words: str) -> PathKind | None:
    return next((kind for kind, known in _LINES.items() if _pattern(known).search(_spaced(words))), None)


def lines_in(name: str) -> set[PathKind]:
    """The roads, rivers and railways that hide in a terrain's name, as in "Sandy Desert, Highway"."""
    words = re.sub(r"\b(no|off|without) \w+", "", _spaced(name))
    found = {kind for kind in ("rail", "river") if _pattern(_LINES[kind]).search(words)}
    if families_in(name)[:1] == ("river",):
        found.discard("river")
    is_road = _pattern(FAMILIES["road"].words).search(words) and "rail" not in found
    return {kind for kind in _LINES if kind in found or (kind == "road" and is_road)}


def ruleset_terrain(families: Iterable[str], terrains: Iterable[str]) -> tuple[str, bool]:
    """The terrain that suits these families, and whether it is of one of them or only the nearest."""
    families, known = list(families), {fold(name): name for name in (*terrains, IMPASSABLE)}
    # Water beside land may lose to it, but dry land must never become the sea for want of a better name.
    own = [key for key in families if key == families[0] or FAMILIES[key].nearest != "barrier"]
    if FAMILIES[families[0]].nearest == "barrier":
        own = own[:1]
    for key in (*own, *FAMILIES[families[0]].nearest.split(), "plains"):
        by_name = (known[name] for name in FAMILIES[key].names.split() if name in known)
        by_word = (name for name in known.values() if families_in(name)[:1] == (key,))
        if terrain := next(by_name, None) or next(by_word, None):
            return terrain, key in own
    return next(iter(known.values())), False

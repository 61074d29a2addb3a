"""The table from the GM's terrain names to the ruleset's."""

import re
from collections import Counter

import numpy as np

from overland.importers.draft import MOST_TERRAINS, Draft, counted, some
from overland.importers.models import ImportedTerrain
from overland.importers.terrain.words import likely_families, ruleset_terrain
from overland.limits import require_within
from overland.maps.atlas import IMPASSABLE
from overland.names import fold, pick

ALL_OTHERS = "*"
_CODE = re.compile(r"[\W\d_]*(\w{1,2})?[\W\d_]*")


def terrain_counts(draft: Draft) -> Counter[str]:
    """How many tiles, links and segments each of the GM's terrains has."""
    tiles = np.bincount(draft.terrain.ravel(), minlength=len(draft.names)).tolist()
    named = list(zip(draft.names, tiles, strict=True))
    for link in draft.links:
        named += [(name, 1) for name in link.get("segments") or [link.get("terrain")] if name]
    spellings: dict[str, str] = {}
    counts: Counter[str] = Counter()
    for name, count in named:
        counts[spellings.setdefault(fold(name), name)] += count
    require_within(len(counts), MOST_TERRAINS + 1, "different terrains", "Is this a map of terrain?")
    return counts


def terrain_table(draft: Draft, terrains: list[str]) -> list[ImportedTerrain]:
    """Each name with what it counts as, commonest first. What was not plain is noted in the draft."""
    house_rules = {fold(key): value for key, value in draft.settings.get("rules", {}).items()}
    added = house_rules["terrain"] if isinstance(house_rules.get("terrain"), dict) else {}
    counts, known = terrain_counts(draft), [*terrains, *added, IMPASSABLE]
    same = {fold(name): name for name in known}
    stated = {fold(own): ruled for own, ruled in draft.counts_as.items()}
    given = {own: same[fold(ruled)] for own, ruled in stated.items() if fold(ruled) in same}
    given |= {own: "" for own, ruled in stated.items() if not ruled}
    others = None
    for own, ruled in draft.options.terrain.items():
        ruled = pick(ruled, known, "terrain in the ruleset")
        if own == ALL_OTHERS and own not in counts:
            others = ruled
        else:
            given[fold(pick(own, counts, f"terrain in {draft.label}"))] = ruled

    def entry(name: str) -> dict[str, str]:
        if fold(name) in given and (given[fold(name)] or not others):
            return {"counts_as": given[fold(name)], "how": "given" if given[fold(name)] else "unfilled"}
        if fold(name) in same:
            return {"counts_as": same[fold(name)], "how": "same"}
        hint = draft.hints.get(name)
        families = likely_families(stated.get(fold(name)) or name) if hint is None else hint.split()
        if families:
            terrain, is_own = ruleset_terrain(families, terrains)
            return {"counts_as": terrain, "how": "guessed" if is_own else "nearest"}
        if spelt := [terrain for key, terrain in same.items() if key in fold(name).split()]:
            return {"counts_as": spelt[0], "how": "guessed"}
        if others:
            return {"counts_as": others, "how": "given"}
        if hint is not None or _CODE.fullmatch(name):
            return {"counts_as": "", "how": "unfilled"}
        return {"counts_as": ruleset_terrain(["plains"], terrains)[0], "how": "assumed"}

    table = [
        ImportedTerrain.model_validate(
            {
                "name": name,
                "count": count,
                "colour": draft.colours.get(name),
                "picture": draft.pictures.get(name),
                **entry(name),
            }
        )
        for name, count in counts.most_common()
        if name
    ]
    _note_doubts(draft, table)
    return table


def _note_doubts(draft: Draft, table: list[ImportedTerrain]) -> None:
    if guessed := [row for row in table if row.how in ("guessed", "nearest")]:
        draft.note(
            "guessed",
            f"The ruleset's terrain for {counted(len(guessed), 'name')}, as in the table.",
            "terrain",
        )
    if assumed := [row for row in table if row.how == "assumed"]:
        names = some(f'"{row.name}"' for row in assumed)
        text = f"Terrain whose name does not say what ground it is counts as {assumed[0].counts_as}: {names}."
        draft.note("assumed", text, "terrain")
    if unfilled := [row.name for row in table if row.how == "unfilled"]:
        draft.note(
            "left_out",
            f"The file does not say what ground these are: {some(unfilled, 12)}. Before you plan, fill in "
            f"{counted(len(unfilled), 'legend entry', 'legend entries')} under [terrains] in the map file.",
            "terrain",
        )

"""Factions and zones that a sheet paints by name."""

import numpy as np
from numpy.typing import NDArray

from overland.importers.draft import Draft, tidy
from overland.importers.spreadsheet.columns import is_no
from overland.importers.symbols import Symbols
from overland.limits import require_within
from overland.names import fold

_MOST = 1_000


def faction_key(text: str, draft: Draft) -> str:
    """The faction with this symbol or name, which is added if it is new."""
    name = tidy(text)
    if name in draft.factions:
        return name
    for key, faction in draft.factions.items():
        if name == faction.get("symbol") or fold(name) in (fold(key), fold(faction.get("name") or key)):
            return key
    require_within(len(draft.factions) + 1, _MOST, "factions", "Merge some.")
    draft.factions[name] = {"stance": draft.options.stance or "hostile"}
    if not draft.options.stance:
        draft.note_one("assumed", "Hostile factions", name, "stance")
    return name


def paint_factions(codes: NDArray[np.int32], texts: list[str], draft: Draft, hidden: bool) -> None:
    require_within(len(texts), 10 * _MOST, "factions", "Merge some.")
    symbols = Symbols([".", *(faction.get("symbol", ".") for faction in draft.factions.values())])
    marks = []
    for text in texts:
        is_symbol = text != "." and text in symbols.taken
        if not tidy(text) or (is_no(text) and text not in draft.factions and not is_symbol):
            marks.append(".")
            continue
        faction = draft.factions[key := faction_key(text, draft)]
        faction["symbol"] = faction.get("symbol") or symbols.new(key)
        faction["hidden"] = faction.get("hidden") or hidden
        marks.append(faction["symbol"])
    if set(marks) != {"."}:
        _paint("factions", np.array(marks)[codes], draft)


def paint_zones(codes: NDArray[np.int32], texts: list[str], draft: Draft, hidden: bool) -> None:
    require_within(len(texts), _MOST, "zones", "Merge some.")
    symbols = Symbols([".", *(zone.get("symbol", ".") for zone in draft.zones)])
    marks = []
    for name in map(tidy, texts):
        by_symbol = [zone for zone in draft.zones if name == zone.get("symbol")]
        found = by_symbol or [
            zone for zone in draft.zones if name and fold(name) == fold(zone.get("name", ""))
        ]
        if not found and is_no(name):
            marks.append(".")
            continue
        if not found:
            draft.zones += (found := [{"name": name}])
        found[0]["symbol"] = found[0].get("symbol") or symbols.new(name)
        found[0]["hidden"] = found[0].get("hidden") or hidden
        marks.append(found[0]["symbol"])
    _paint("zones", np.array(marks)[codes], draft)


def _paint(layer: str, marks: NDArray[np.str_], draft: Draft) -> None:
    """A second sheet adds to the first."""
    draft.layers[layer] = np.where(marks == ".", draft.layers.get(layer, "."), marks)

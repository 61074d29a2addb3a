"""Tiled's XML files, in the shape of its JSON ones."""

from typing import Any
from xml.etree.ElementTree import Element

from overland.importers.draft import Entry

_LAYERS = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}


def is_shown(thing: Entry) -> bool:
    return bool(thing.get("visible", True)) and float(thing.get("opacity", 1)) > 0


def from_xml(root: Element) -> Entry:
    """A map, a tileset or a template. Numbers stay as text."""
    if root.tag == "tileset":
        return _tileset(root)
    tilesets = [_tileset(tileset) for tileset in root.iterfind("tileset")]
    if root.tag == "template":
        return {"object": _object(root.findall("object")[0]), "tileset": next(iter(tilesets), None)}
    return {
        **_common(root),
        "infinite": root.get("infinite") == "1",
        "tilesets": tilesets,
        "layers": _layers(root),
    }


def _common(element: Element) -> Entry:
    properties = [
        {"name": found.get("name"), "value": found.get("value", found.text)}
        for found in element.iterfind("properties/property")
    ]
    visible = {"visible": element.get("visible") != "0"} if "visible" in element.attrib else {}
    return {**element.attrib, **visible, "properties": properties}


def _layers(parent: Element) -> list[Entry]:
    layers = []
    for element in parent:
        if element.tag not in _LAYERS:
            continue
        layer = {**_common(element), "type": _LAYERS[element.tag], "layers": _layers(element)}
        layer["objects"] = [_object(found) for found in element.iterfind("object")]
        if (data := element.find("data")) is not None:
            layer |= {**data.attrib, "data": _data(data, data)}
            layer["chunks"] = [
                {**chunk.attrib, "data": _data(chunk, data)} for chunk in data.iterfind("chunk")
            ]
        layers.append(layer)
    return layers


def _data(holder: Element, data: Element) -> Any:
    if data.get("encoding") == "base64":
        return holder.text or ""
    if data.get("encoding") == "csv":
        return (holder.text or "").replace(",", " ").split()
    return [tile.get("gid", 0) for tile in holder.iterfind("tile")]


def _object(element: Element) -> Entry:
    found = _common(element)
    for shape in ("polyline", "polygon"):
        if (line := element.find(shape)) is not None:
            pairs = line.attrib["points"].split()
            found[shape] = [dict(zip("xy", pair.split(","), strict=True)) for pair in pairs]
    if text := element.findtext("text"):
        found["text"] = {"text": text}
    return found


def _tileset(element: Element) -> Entry:
    tiles = []
    for tile in element.iterfind("tile"):
        image = tile.find("image")
        corners = [corner or -1 for corner in tile.get("terrain", "").split(",")]
        tiles.append(
            {**_common(tile), "terrain": corners, "image": "" if image is None else image.get("source")}
        )
    wangsets = [
        {
            "colors": [colour.attrib for colour in wangset.iterfind("wangcolor")],
            "wangtiles": [
                {"tileid": tile.attrib["tileid"], "wangid": tile.attrib["wangid"].split(",")}
                for tile in wangset.iterfind("wangtile")
            ],
        }
        for wangset in element.iterfind("wangsets/wangset")
    ]
    terrains = [terrain.attrib for terrain in element.iterfind("terraintypes/terrain")]
    parts: Entry = {"tiles": tiles, "wangsets": wangsets, "terrains": terrains}
    offset = next((found.attrib for found in element.iterfind("tileoffset")), {})
    if (image := element.find("image")) is not None:
        parts |= {"image": image.get("source"), "imagewidth": image.get("width", 0)}
    return {**element.attrib, **parts, "type": "tileset", "tileoffset": offset}

// What each edit does to a map file.

import { Refusal } from "../lib/api.js";
import { fold } from "../lib/words.js";

const NONE = ".";
const SYMBOLS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789!$%&*+-/:;<=>?@^_~";

export function freeSymbol(name, taken) {
  const symbol = [...name.replace(/[^a-z]/gi, ""), ...SYMBOLS].find((one) => !taken.includes(one));
  if (!symbol)
    throw new Refusal("Every character is taken. Give this one a character of its own in the map file.");
  return symbol;
}

function paintLayer(file, { grid }, layer, tiles, symbol) {
  const lines = (file.layers[layer] ?? "").split("\n").map((line) => [...line.replace(/\s/g, "")]);
  const given = lines.filter((row) => row.length);
  const rows = given.length ? given : Array.from({ length: grid.height }, () => Array(grid.width).fill(NONE));
  for (const [x, y] of tiles) rows[y][x] = symbol;
  file.layers[layer] = rows.map((row) => row.join("")).join("\n");
}

export function paintTerrain(file, scene, tiles, name) {
  const known = Object.keys(file.legend).find((key) => fold(file.legend[key]) === fold(name));
  const symbol = known ?? freeSymbol(name, Object.keys(file.legend));
  file.legend[symbol] ??= name;
  paintLayer(file, scene, "terrain", tiles, symbol);
}

/** With no key, the land is cleared. */
export function paintFaction(file, scene, tiles, key) {
  const faction = file.factions[key];
  if (faction)
    faction.symbol ??= freeSymbol(
      key.toUpperCase(),
      Object.values(file.factions).map(({ symbol }) => symbol),
    );
  paintLayer(file, scene, "factions", tiles, faction?.symbol ?? NONE);
}

export function paintRoad(file, scene, tiles) {
  paintLayer(file, scene, "roads", tiles, "=");
}

/** Takes roads and railways off some tiles. A named one keeps its name on each side of the gap. */
export function cutRoads(file, scene, tiles) {
  const cut = new Set(tiles.map(String));
  if (file.layers.roads) paintLayer(file, scene, "roads", tiles, NONE);
  file.paths = file.paths.flatMap((path, index) => {
    const whole = scene.paths[index].tiles;
    if (path.kind === "river" || !whole.some((tile) => cut.has(String(tile)))) return [path];
    const pieces = [[]];
    for (const tile of whole) {
      if (cut.has(String(tile))) pieces.push([]);
      else pieces.at(-1).push(tile);
    }
    return pieces.filter((piece) => piece.length).map((piece) => ({ ...path, tiles: piece }));
  });
}

const names = (name) => (spot) => typeof spot === "string" && fold(spot) === fold(name);

export function renamePlace(file, before, after) {
  const renamed = (spot) => (names(before)(spot) ? after : spot);
  for (const way of [...file.links, ...file.routes]) {
    Object.assign(
      way,
      { from: renamed(way.from), to: renamed(way.to) },
      way.via && { via: way.via.map(renamed) },
    );
  }
}

/** Its links go with it, and so do the named routes that start or end there. */
export function removePlace(file, name) {
  const isIt = names(name);
  const stays = (way) => !isIt(way.from) && !isIt(way.to);
  file.places = file.places.filter((place) => !isIt(place.name));
  file.links = file.links.filter(stays);
  file.routes = file.routes
    .filter(stays)
    .map((route) => ({ ...route, via: route.via?.filter((spot) => !isIt(spot)) }));
}

/** Without a grid, places that were laid out for the GM are pinned first, or all would shift. */
export function putPlace(file, scene, place, { tile, point }) {
  for (const other of scene.grid ? [] : file.places) other.position ??= scene.place(other.name)?.point;
  const rounded = point.map((value) => Number(value.toPrecision(5)));
  Object.assign(place, tile ? { at: tile, position: null } : { at: null, position: rounded });
}
